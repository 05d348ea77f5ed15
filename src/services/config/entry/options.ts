import { type Options, type Reconnect, Share } from "../../../domain/entry.ts"
import { MAX_DELAY_MS } from "../../../domain/limits.ts"
import type { Dialect } from "../dialect.ts"
import { type Fields, isFilled, isMapping, propertyOf } from "./fields.ts"
import { toolRulesOf } from "./tool-rules.ts"
import { amount, compact, flag, get, names, nested, oneOf, prose, type Reader, whole } from "./values.ts"

const delay = whole(1)
const delayOrNever = whole(0)
const count = whole(1, Number.MAX_SAFE_INTEGER)
const mode = oneOf("eager", "lazy")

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

/** What `timeout` limits. opencode 2 has one for each phase. */
function timeoutsOf(fields: Fields, { timeoutUnit, timeoutCoversStart }: Dialect): { call?: number; start?: number } {
  const phases = propertyOf(fields, "timeout")?.value
  if (isMapping(phases)) {
    const limit = (phase: string) => foreignLimit(nested(phases, "timeout"), phase, "ms")
    return { call: limit("execution") ?? limit("request"), start: limit("startup") }
  }
  const call = foreignLimit(fields, "timeout", timeoutUnit)
  return { call, start: timeoutCoversStart ? call : undefined }
}

export function optionsOf(fields: Fields, dialect: Dialect): Options {
  const timeouts = timeoutsOf(fields, dialect)
  return {
    description: get(fields, "description", prose),
    disabled: switchOf(fields, "disabled", true),
    enabled: switchOf(fields, "enabled", false),
    required: get(fields, "required", flag),
    mode: get(fields, "mode", mode),
    tools: toolRulesOf(fields),
    subagents: get(fields, "subagents", subagents),
    share: get(fields, "share", oneOf(...Share.literals)),
    notSecret: get(fields, "notsecret", names),
    roots: get(fields, "roots", flag),
    toolCallTimeoutMs:
      get(fields, "toolcalltimeoutms", delay) ?? foreignLimit(fields, "tooltimeoutsec", "s") ?? timeouts.call,
    startupTimeoutMs:
      get(fields, "startuptimeoutms", delay) ?? foreignLimit(fields, "startuptimeoutsec", "s") ?? timeouts.start,
    idleTimeoutMs: get(fields, "idletimeoutms", delayOrNever),
    reconnect: get(fields, "reconnect", reconnect),
    maxResultBytes: get(fields, "maxresultbytes", count),
    maxInstructionBytes: get(fields, "maxinstructionbytes", count),
  }
}
