import type { Options, ServerConfig } from "../../../domain/entry.ts"
import { fieldReason } from "../../../domain/reasons/field.ts"
import type { Dialect } from "../dialect.ts"
import { refuse } from "../refusal.ts"
import { type Fields, fieldsOf, isFilled, isMapping, propertyOf, plainKey } from "./fields.ts"
import { optionsOf } from "./options.ts"
import { remoteOf } from "./remote.ts"
import type { Slip } from "./slips.ts"
import { stdioOf } from "./stdio.ts"
import { compact, get, saysNo, saysYes, text } from "./values.ts"
import { withOwnVariables } from "./variables.ts"

/** What a config file can say of a server. */
export type FileConfig = ServerConfig | Options

type Kind = "stdio" | "http" | "sse" | "remote" | "docs"

const KINDS = new Map<string, Kind>([
  ["stdio", "stdio"],
  ["local", "stdio"],
  ["http", "http"],
  ["streamablehttp", "http"],
  ["httpstream", "http"],
  ["streamable", "http"],
  ["sse", "sse"],
  ["remote", "remote"],
  ["url", "remote"],
  ["docs", "docs"],
])

function kindOf(value: unknown, key: string): Kind {
  const word = text(value, key)
  const shown = /^[A-Za-z_ -]{1,20}$/.test(word) ? ` "${word}"` : ""
  return KINDS.get(plainKey(word)) ?? refuse(fieldReason("unknownTransport", key, shown))
}

function statedKind(fields: Fields): Kind | undefined {
  const properties = fields.get("type")?.filter(isFilled)
  if (!properties) return undefined
  const kinds = new Set(properties.map(({ value, key }) => kindOf(value, key)))
  if (kinds.has("http") || kinds.has("sse")) kinds.delete("remote")
  if (kinds.size > 1) refuse(fieldReason("disagree", "type", "transport"))
  return [...kinds][0]
}

function impliedKind(fields: Fields): Kind | undefined {
  if (propertyOf(fields, "command")) return "stdio"
  if (propertyOf(fields, "url")) return "remote"
  return propertyOf(fields, "docs") && "docs"
}

function targetOf(fields: Fields, dialect: Dialect): ServerConfig {
  const stated = statedKind(fields)
  if (!stated && propertyOf(fields, "command") && propertyOf(fields, "url")) refuse(fieldReason("commandAndUrl"))
  const kind = stated ?? impliedKind(fields)
  if (kind === "stdio") return stdioOf(fields)
  if (kind && kind !== "docs") return remoteOf(fields, kind === "remote" ? undefined : kind, dialect)
  const docs = get(fields, "docs", text)
  if (docs) return { docs }
  const isExtension = fields.has("settings") || propertyOf(fields, "source")?.value === "extension"
  return refuse(fieldReason(isExtension ? "fromExtension" : "noTarget"))
}

/** None of these is merged into another entry, so with any of them an entry has to be whole. */
const TARGET_FIELDS = ["type", "command", "args", "env", "envfile", "cwd", "url", "headers", "oauth", "docs"]

/** One entry, in any client's spelling. */
export function configOf(raw: unknown, dialect: Dialect = {}): FileConfig {
  if (!isMapping(raw)) refuse(fieldReason("notAnEntry"))
  const fields = fieldsOf(raw)
  const options = optionsOf(fields, dialect)
  if (options.disabled && !impliedKind(fields)) return compact({ ...options, disabled: true })
  if (dialect.adjusts && !TARGET_FIELDS.some((field) => fields.has(field))) return compact(options)
  const config = compact(Object.assign(targetOf(fields, dialect), options))
  return withOwnVariables(config, dialect)
}

/** Whether an entry that cannot be used was meant to be required, and is not switched off. */
export function isRequired(raw: unknown, slips: ReadonlyArray<Slip>): boolean {
  const fields = fieldsOf(isMapping(raw) ? raw : {})
  const value = (field: string): unknown => propertyOf(fields, field)?.value
  const asks = value("required") !== undefined && !saysNo(value("required"))
  const isOff = saysYes(value("disabled")) || saysNo(value("enabled"))
  return !isOff && (asks || slips.some(({ meant, stops }) => stops && meant === "required"))
}
