import { type Options, type Reconnect, Share, type ToolRules } from "../../../domain/entry.ts"
import { MAX_DELAY_MS } from "../../../domain/limits.ts"
import { fieldReason } from "../../../domain/reasons/field.ts"
import type { Dialect } from "../dialect.ts"
import { refuse } from "../refusal.ts"
import { type Fields, isFilled, isMapping, propertyOf, plainKey } from "./fields.ts"
import { amount, compact, flag, get, names, nested, oneOf, prose, type Reader, whole } from "./values.ts"

const delay = whole(1)
const delayOrNever = whole(0)
const count = whole(1, Number.MAX_SAFE_INTEGER)
const mode = oneOf("eager", "lazy")

const RULES = ["allow", "deny", "ask", "approve", "pin"]

const toolRules: Reader<ToolRules | undefined> = (value, key) => {
  // A list of objects is another client's cache of the server's tools.
  if (Array.isArray(value) && value.some(isMapping)) return undefined
  if (!isMapping(value)) return names(value, key).includes("*") ? undefined : { allow: names(value, key) }
  // A misspelt rule would leave open the tools that it was meant to hide.
  const unknown = Object.keys(value).find((rule) => !RULES.includes(plainKey(rule)) && !isMapping(value[rule]))
  if (unknown !== undefined) refuse(fieldReason("unknownRule", `${key}.${unknown}`, RULES))
  const rules = nested(value, key)
  return compact(Object.fromEntries(RULES.map((rule) => [rule, get(rules, rule, names)])))
}

const listsTools: Reader<boolean> = (value) => typeof value === "string" || (Array.isArray(value) && value.length > 0)

function toolsOf(fields: Fields): ToolRules | undefined {
  const misplaced = ["allow", "deny", "ask"].find((rule) => get(fields, rule, listsTools))
  if (misplaced) refuse(fieldReason("misplacedRule", misplaced))
  const own = get(fields, "tools", toolRules)
  const allow = get(fields, "includetools", names)
  const deny = get(fields, "excludetools", names)
  return allow || deny?.length ? { ...compact({ allow, deny }), ...own } : own
}

const reconnect: Reader<Reconnect> = (value, key) => {
  if (typeof value !== "object") return { enabled: flag(value, key) }
  const fields = nested(value, key)
  return compact({
    enabled: get(fields, "enabled", flag),
    initialDelayMs: get(fields, "initialdelayms", delay),
    maxDelayMs: get(fields, "maxdelayms", delay),
    maxAttempts: get(fields, "maxattempts", count),
  })
}

const subagents: Reader<Options["subagents"]> = (value, key) =>
  Array.isArray(value) ? names(value, key) : flag(value, key)

/** Another client's limit, in milliseconds. Its 0 stands for the default. */
function foreignLimit(fields: Fields, field: string, unit: Dialect["timeoutUnit"]): number | undefined {
  const limit = get(fields, field, amount)
  if (!limit) return undefined
  const inSeconds = unit ? unit === "s" : limit < 1000
  return Math.min(Math.ceil(inSeconds ? limit * 1000 : limit), MAX_DELAY_MS)
}

/** Where a switch stands twice, as on a row and in its config, off wins. */
function switchOf(fields: Fields, field: string, off: boolean): boolean | undefined {
  if (!propertyOf(fields, field)) return undefined
  return fields.get(field)?.some((property) => isFilled(property) && flag(property.value, property.key) === off)
    ? off
    : !off
}

export function optionsOf(fields: Fields, dialect: Dialect): Options {
  const timeout = foreignLimit(fields, "timeout", dialect.timeoutUnit)
  return {
    description: get(fields, "description", prose),
    disabled: switchOf(fields, "disabled", true),
    enabled: switchOf(fields, "enabled", false),
    mode: get(fields, "mode", mode),
    tools: toolsOf(fields),
    subagents: get(fields, "subagents", subagents),
    share: get(fields, "share", oneOf(...Share.literals)),
    roots: get(fields, "roots", flag),
    toolCallTimeoutMs:
      get(fields, "toolcalltimeoutms", delay) ??
      foreignLimit(fields, "tooltimeoutsec", "s") ??
      (dialect.timeoutIsStartup ? undefined : timeout),
    startupTimeoutMs:
      get(fields, "startuptimeoutms", delay) ??
      foreignLimit(fields, "startuptimeoutsec", "s") ??
      (dialect.timeoutIsStartup ? timeout : undefined),
    idleTimeoutMs: get(fields, "idletimeoutms", delayOrNever),
    reconnect: get(fields, "reconnect", reconnect),
    maxResultBytes: get(fields, "maxresultbytes", count),
    maxInstructionBytes: get(fields, "maxinstructionbytes", count),
  }
}
