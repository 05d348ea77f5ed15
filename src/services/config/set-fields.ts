import * as Result from "effect/Result"
import type { JsonObject } from "../../domain/catalog.ts"
import { DocsConfig, OAuthSettings, Reconnect, RemoteConfig, StdioConfig, ToolRules } from "../../domain/entry.ts"
import type { Reason } from "../../domain/reason.ts"
import { fieldReason } from "../../domain/reasons/field.ts"
import { suggest } from "../search/suggest.ts"
import { isMapping, type Mapping, plainKey } from "./entry/fields.ts"
import { saysNo, saysYes } from "./entry/values.ts"
import { attempt, refuse } from "./refusal.ts"

const TARGETS = { command: StdioConfig, url: RemoteConfig, docs: DocsConfig }
const NESTED = { tools: ToolRules, reconnect: Reconnect, oauth: OAuthSettings }

/** Every field by its path, apart from the names under `env` and `headers`. */
const PATHS = [
  ...new Set(Object.values(TARGETS).flatMap(({ fields }) => Object.keys(fields))),
  ...Object.entries(NESTED).flatMap(([field, { fields }]) => Object.keys(fields).map((key) => `${field}.${key}`)),
]

/** The field, and the key inside it, that a path such as `tools.deny` or `env.LOG.LEVEL` names. */
export function fieldAt(path: string): readonly [field: string, key?: string] | undefined {
  const [, map, name] = /^(env|headers)\.(.+)$/is.exec(path) ?? []
  if (map) return [map.toLowerCase(), name]
  const [field, key] = PATHS.find((each) => plainKey(each) === plainKey(path))?.split(".") ?? []
  return field === undefined ? undefined : [field, key]
}

function withValue(parent: Mapping, key: string, value: unknown, path: string): Mapping {
  if (value !== null) return { ...parent, [key]: value }
  if (!Object.hasOwn(parent, key)) refuse(fieldReason("notSet", path))
  const { [key]: _removed, ...rest } = parent
  return rest
}

function withField(config: Mapping, [path, value]: [string, unknown]): Mapping {
  const [field, key] = fieldAt(path) ?? refuse(fieldReason("noSuchField", path, suggest(path, PATHS)[0]))
  const isGlob = field === "subagents" && typeof value === "string" && !saysYes(value) && !saysNo(value)
  if (key === undefined) return withValue(config, field, isGlob ? value.split(/\s*,\s*/) : value, path)
  const inner = isMapping(config[field]) ? config[field] : {}
  const spelling = Object.keys(inner).find((each) => field === "headers" && each.toLowerCase() === key.toLowerCase())
  const changed = withValue(inner, spelling ?? key, value, path)
  return withValue(config, field, Object.keys(changed).length > 0 ? changed : null, path)
}

/** An entry with the fields at these paths set, or removed where the value is null. The values are checked when it is read. */
export function withFields(config: JsonObject, changes: JsonObject): Result.Result<JsonObject, Reason> {
  const changed = attempt(() => {
    const result = Object.entries(changes).reduce(withField, config)
    // The reader would pass over a field that belongs to another kind of server.
    const [target, schema] = Object.entries(TARGETS).find(([field]) => field in result) ?? []
    const stray = schema && Object.keys(result).find((field) => !(field in schema.fields))
    return target && stray ? refuse(fieldReason("notForTarget", stray, target)) : result
  })
  return Result.mapError(changed, ({ reason }) => reason)
}
