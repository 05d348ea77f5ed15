import type { MaskConfig, ServerConfig } from "../../../domain/entry.ts"
import type { Reason } from "../../../domain/reason.ts"
import { fieldReason } from "../../../domain/reasons/field.ts"
import { mapFields, mapLiterals } from "../../../domain/variables.ts"
import type { Dialect } from "../dialect.ts"
import { refuse } from "../refusal.ts"
import { type Fields, fieldsOf, isFilled, isMapping, propertyOf, plainKey } from "./fields.ts"
import { optionsOf } from "./options.ts"
import { remoteOf } from "./remote.ts"
import { stdioOf } from "./stdio.ts"
import { compact, get, text } from "./values.ts"

/** What a config file can say of a server. */
export type FileConfig = ServerConfig | MaskConfig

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

const withBraces = (config: FileConfig): FileConfig =>
  mapFields(config, (value, { kind }) =>
    mapLiterals(value, (literal) => {
      const braced = literal.replace(/\$([A-Za-z_]\w*)/g, "${$1}")
      return kind === "env" ? braced.replace(/%([A-Za-z_]\w{2,})%/g, "${$1}") : braced
    }),
  )

/** One entry, in any client's spelling. */
export function configOf(raw: unknown, dialect: Dialect = {}): FileConfig {
  if (!isMapping(raw)) refuse(fieldReason("notAnEntry"))
  const fields = fieldsOf(raw)
  const options = optionsOf(fields, dialect)
  if (options.disabled && !impliedKind(fields)) return compact({ ...options, disabled: true })
  const config = compact(Object.assign(targetOf(fields, dialect), options))
  return dialect.shellVariables ? withBraces(config) : config
}

const HELPERS = ["headersHelper", "http_headers_helper"]
const FOREIGN_VARIABLE = /\{(file|command|config|workspaceFolder):/

/** A quick test of a file's text, so that most files skip `caveatOf` for each entry. */
export const mayHaveCaveats = (source: string): boolean =>
  FOREIGN_VARIABLE.test(source) || HELPERS.some((key) => source.includes(key))

/** What a usable entry asks for that only its own client can do. */
export function caveatOf(raw: unknown, config: FileConfig): Reason | undefined {
  const helper = isMapping(raw) && HELPERS.find((key) => raw[key])
  if (helper) return fieldReason("helperNotRun", helper)
  const kind = FOREIGN_VARIABLE.exec(JSON.stringify(config))?.[1]
  return kind ? fieldReason("foreignVariable", kind) : undefined
}
