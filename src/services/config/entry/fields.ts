import * as Predicate from "effect/Predicate"
import { Tagged } from "../syntax/tree.ts"

export type Mapping = Record<string, unknown>

export const isMapping = (value: unknown): value is Mapping => Predicate.isObject(value) && !(value instanceof Tagged)

/** `serverUrl`, `server_url` and `ServerURL` are one key. */
export const plainKey = (key: string): string => (/^[a-z]*$/.test(key) ? key : key.toLowerCase().replace(/[\s_-]/g, ""))

/** A key as it stands in the file. */
export interface Property {
  readonly parent: Mapping
  readonly key: string
  readonly value: unknown
}

/** Other clients' words for our fields. */
export const SYNONYMS = new Map(
  Object.entries({
    transport: "type",
    transportType: "type",
    serverUrl: "url",
    baseUrl: "url",
    httpUrl: "url",
    environment: "env",
    http_headers: "headers",
    workingDirectory: "cwd",
    isActive: "enabled",
    enabled_tools: "includetools",
    allowedTools: "includetools",
    disabledTools: "excludetools",
    blockedTools: "excludetools",
    scope: "scopes",
  }),
)
const FIELD_OF = new Map(Array.from(SYNONYMS, ([word, field]) => [plainKey(word), field]))

/** Some shapes keep an entry's fields one level down: a Cordis row, a `transport` object, Zed's older `command`. */
const NESTS = new Set(["config", "transport", "command"])

/** An entry's keys by their plain spelling, wherever its shape puts them. */
export type Fields = ReadonlyMap<string, ReadonlyArray<Property>>

export function fieldsOf(raw: Mapping): Fields {
  const fields = new Map<string, Array<Property>>()
  function collect(parent: Mapping, nest?: string): void {
    for (const key of Object.keys(parent)) {
      const value = parent[key]
      const plain = nest === "command" && key === "path" ? "command" : plainKey(key)
      if (NESTS.has(plain) && isMapping(value) && (plain !== "config" || isRow(parent))) collect(value, plain)
      else {
        const field = FIELD_OF.get(plain) ?? plain
        const property = { parent, key, value }
        if (!fields.get(field)?.push(property)) fields.set(field, [property])
      }
    }
  }
  collect(raw)
  return fields
}

/** A Cordis row holds the server under `config`, and nothing to run beside it. */
export const isRow = (raw: Mapping): raw is Mapping & { config: Mapping } =>
  isMapping(raw["config"]) && !("command" in raw || "url" in raw)

/** Forms write an empty text or null for what was not filled in. */
export const isFilled = ({ value }: Property): boolean => value !== null && value !== undefined && value !== ""

export const propertyOf = (fields: Fields, field: string): Property | undefined => fields.get(field)?.find(isFilled)
