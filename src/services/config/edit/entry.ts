import { isDeepStrictEqual } from "node:util"
import * as Result from "effect/Result"
import { RemoteConfig, StdioConfig } from "../../../domain/entry.ts"
import { configOf, type FileConfig } from "../entry/config.ts"
import { fieldsOf, isMapping, isRow, type Mapping, propertyOf, plainKey } from "../entry/fields.ts"
import { saysNo, saysYes } from "../entry/values.ts"
import { attempt } from "../refusal.ts"
import type { ServerList } from "../shape.ts"
import { draftOf } from "./reconcile.ts"

/** Unlike an assignment, this also sets `__proto__`. */
export function put(parent: Mapping, key: string, value: unknown): void {
  Object.defineProperty(parent, key, { value, writable: true, enumerable: true, configurable: true })
}

function drop(raw: Mapping, ...names: ReadonlyArray<string>): void {
  const fields = fieldsOf(raw)
  for (const { parent, key } of names.flatMap((name) => fields.get(name) ?? [])) delete parent[key]
}

/** Every field, with the other clients' keys that are read into it. */
const SOURCES: Record<string, ReadonlyArray<string>> = {
  ...Object.fromEntries(
    ["type", "docs", ...Object.keys({ ...StdioConfig.fields, ...RemoteConfig.fields })].map((field) => [field, []]),
  ),
  env: ["envvars"],
  headers: ["envhttpheaders", "bearertokenenvvar", "bearertoken"],
  oauth: ["auth", "scopes", "oauthresource"],
  tools: ["includetools", "excludetools", "defaulttoolsapprovalmode"],
  toolCallTimeoutMs: ["tooltimeoutsec"],
  startupTimeoutMs: ["startuptimeoutsec"],
}

const isSpelling = (written: unknown, value: unknown): boolean =>
  (typeof written === "number" || typeof written === "boolean") && String(written) === value

/** `wanted`, with the parts of `written` kept that already mean the same, or that we do not read. */
function merged(written: unknown, current: unknown, wanted: unknown): unknown {
  if (Array.isArray(written) && Array.isArray(wanted)) {
    const spellings = new Map(written.filter((item) => typeof item !== "object").map((item) => [String(item), item]))
    return wanted.map(
      (item, index) =>
        [written[index], spellings.get(item)].find((old) => old === item || isSpelling(old, item)) ?? item,
    )
  }
  if (!isMapping(written) || !isMapping(wanted)) return isSpelling(written, wanted) ? written : draftOf(wanted)
  const read = isMapping(current) ? current : written
  for (const key of Object.keys(read)) if (!Object.hasOwn(wanted, key)) delete written[key]
  for (const [key, value] of Object.entries(wanted)) {
    if (!isDeepStrictEqual(read[key], value)) put(written, key, merged(written[key], read[key], value))
  }
  return written
}

function typeWord(type: unknown, key: string, written: unknown): unknown {
  if (written === "local" || written === "remote") return type === "stdio" ? "local" : (type ?? "remote")
  return type === "http" && key === "transport" ? "streamable-http" : type
}

function setField(raw: Mapping, list: ServerList, field: string, current: Mapping, wanted: Mapping): void {
  const readsTimeout =
    field === "toolCallTimeoutMs" || (field === "startupTimeoutMs" && list.dialect?.timeoutCoversStart)
  drop(raw, ...(SOURCES[field] ?? []), ...(readsTimeout ? ["timeout"] : []))
  const fields = fieldsOf(raw)
  const line = propertyOf(fields, "command")
  if ((field === "command" || field === "args") && Array.isArray(line?.value) && wanted["command"]) {
    put(line.parent, line.key, merged(line.value, undefined, [wanted["command"], wanted["args"] ?? []].flat()))
    return drop(raw, "args")
  }
  // A whole line in `command` holds arguments too.
  if (field === "args" && line && wanted["command"]) put(line.parent, line.key, wanted["command"])
  const [property, ...repeats] = fields.get(plainKey(field)) ?? []
  for (const { parent, key } of repeats) delete parent[key]
  const parent = property?.parent ?? (isRow(raw) && field !== "disabled" ? raw.config : raw)
  // The DSH plugins, whose entries stand in lists, name the transport of every server.
  const saysTransport = field === "type" && Array.isArray(list.items) && !("transport" in parent)
  if (field === "type" && wanted[field] === "stdio" && !property && !saysTransport) return
  const key = property?.key ?? (saysTransport ? "transport" : field)
  const value = field === "type" ? typeWord(wanted[field], key, property?.value) : wanted[field]
  if (value === undefined) delete parent[key]
  else put(parent, key, merged(property?.value, current[field], value))
}

/** The rules that other clients keep in a list of their own. */
const RULE_LISTS = { allow: "includetools", deny: "excludetools" }

/** Changes each rule where it is written, so that another client's keys keep their place and their comments. */
function setRules(raw: Mapping, current: Mapping, wanted: Mapping): void {
  const fields = fieldsOf(raw)
  const done = { ...current }
  for (const [rule, source] of Object.entries(RULE_LISTS)) {
    const list = propertyOf(fields, source)
    if (!list || isDeepStrictEqual(current[rule], wanted[rule])) continue
    if (wanted[rule]) put(list.parent, list.key, merged(list.value, undefined, wanted[rule]))
    else drop(raw, source)
    done[rule] = wanted[rule]
  }
  const { parent = isRow(raw) ? raw.config : raw, key = "tools", value = {} } = propertyOf(fields, "tools") ?? {}
  const rules = merged(value, done, wanted)
  if (isMapping(rules) && Object.keys(rules).length === 0) delete parent[key]
  else put(parent, key, rules)
}

const withType = (config: FileConfig): Mapping => ({ ...("command" in config && { type: "stdio" }), ...config })

/** Changes the fields of `raw` that do not read as `config`. */
export function rewrite(raw: Mapping, list: ServerList, config: FileConfig): void {
  const wanted = withType(config)
  const fields = [...new Set([...Object.keys(wanted), ...Object.keys(SOURCES)])]
  const reread = () => attempt(() => withType(configOf(raw, { ...list.dialect, adjusts: true })))
  const [before, after] = [Result.getOrUndefined(reread())?.["tools"], wanted["tools"]]
  if (isMapping(before) && isMapping(after) && !isDeepStrictEqual(before, after)) setRules(raw, before, after)
  // One key can feed two fields, so a second pass fixes what the first disturbed. The third rewrites in our keys.
  for (const respell of [false, false, true]) {
    const read = reread()
    const current = Result.getOrElse(read, (): Mapping => ({}))
    const isBlank = Object.keys(raw).length === 0
    const differing = fields.filter(
      (field) => (Result.isFailure(read) && !isBlank) || !isDeepStrictEqual(current[field], wanted[field]),
    )
    if (differing.length === 0) return
    if (respell) drop(raw, ...differing.map(plainKey), ...(differing.includes("type") ? ["url"] : []))
    for (const field of respell ? new Set([...differing, "url"]) : differing)
      setField(raw, list, field, current, wanted)
  }
}

export function switchOff(raw: Mapping): void {
  const { parent = raw, key = "disabled", value } = fieldsOf(raw).get("disabled")?.[0] ?? {}
  if (!saysYes(value)) put(parent, key, true)
}

export function switchOn(raw: Mapping): void {
  const fields = fieldsOf(raw)
  for (const { parent, key, value } of fields.get("disabled") ?? []) if (!saysNo(value)) delete parent[key]
  for (const { parent, key, value } of fields.get("enabled") ?? []) if (!saysYes(value)) delete parent[key]
}
