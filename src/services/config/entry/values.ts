import { MAX_DELAY_MS } from "../../../domain/limits.ts"
import type { Reason } from "../../../domain/reason.ts"
import { fieldReason } from "../../../domain/reasons/field.ts"
import { refuse } from "../refusal.ts"
import { Tagged } from "../syntax/tree.ts"
import { type Fields, fieldsOf, isMapping, type Mapping, propertyOf } from "./fields.ts"

/** Reads one value, or refuses it by its key. */
export type Reader<A> = (value: unknown, key: string) => A

/** Refuses a value of the wrong type. A YAML tag is the likelier cause, so it is named instead. */
export const mismatch = (value: unknown, key: string, reason: Reason): never =>
  refuse(value instanceof Tagged ? fieldReason("yamlTag", key, value.tag) : reason)

export function get<A>(fields: Fields, field: string, reader: Reader<A>): A | undefined {
  const property = propertyOf(fields, field)
  return property && reader(property.value, property.key)
}

/** Drops the keys that have no value. */
export function compact<A extends object>(value: A): A {
  const result: Mapping = {}
  for (const key in value) if (value[key] !== undefined) result[key] = value[key]
  return result as A // oxlint-disable-line typescript/consistent-type-assertions -- only optional keys are dropped
}

/** `"C:\new\tools"` is valid JSON, but holds a line break and a tab. */
const ESCAPED_PATHS = [
  /^[A-Za-z]:(?:\\\P{Cc}*)?\p{Cc}/u,
  /[\b\f]/,
  /^(?:(?:[a-z]+ |-[\w-]+=)[A-Z]:|\.\.?|~|\$\{(?:workspaceFolder|userHome|CLAUDE_PROJECT_DIR)\})[\t\n\r]\w[^ ]*$/,
  /^[\w.-]+(?:[\t\r][\w-]+)+\.(?:[cm]?[jt]s|py|exe|cmd|bat|jar)$/,
]

/** A Chinese keyboard's quotes and commas are plain text to YAML. */
const FULL_WIDTH_SYNTAX = /^[“”‘’][!-~]*[“”‘’](?:，[ -~“”‘’，]*)?$|^-[\w-]+，/

export const prose: Reader<string> = (value, key) => {
  if (typeof value === "number" || typeof value === "boolean" || typeof value === "bigint") return String(value)
  return typeof value === "string" ? value : mismatch(value, key, fieldReason("notText", key))
}

export const text: Reader<string> = (raw, key) => {
  const value = prose(raw, key)
  if (FULL_WIDTH_SYNTAX.test(value)) refuse(fieldReason("fullWidth", key))
  if (/\p{Cc}/u.test(value) && ESCAPED_PATHS.some((form) => form.test(value))) refuse(fieldReason("escapedPath", key))
  return value
}

export const trimmed: Reader<string> = (value, key) => text(value, key).trim()

export const texts: Reader<ReadonlyArray<string>> = (value, key) =>
  Array.isArray(value)
    ? value.map((item, index) => text(item, `${key}[${index}]`))
    : mismatch(value, key, fieldReason("notList", key))

/** Tool names and scopes hold no comma or space, so one text can list several. */
export const names: Reader<ReadonlyArray<string>> = (value, key) =>
  typeof value === "string"
    ? texts(value.split(/[\s,，、]+/).filter(Boolean), key)
    : texts(value, key).flatMap((item) => item.trim().split(/\s*[，、]\s*/))

export const mapping: Reader<Mapping> = (value, key) => {
  if (Array.isArray(value) && value.length === 0) return {}
  return isMapping(value) ? value : mismatch(value, key, fieldReason("notObject", key))
}

export const nested: Reader<Fields> = (value, key) => fieldsOf(mapping(value, key))

/** A null value drops its key. */
export const textMap: Reader<Record<string, string>> = (value, key) =>
  Object.fromEntries(
    Object.entries(mapping(value, key))
      .filter(([, item]) => item !== null)
      .map(([name, item]) => [name, text(item, `${key}.${name.split(/[=:\s]/, 1)[0]}`)]),
  )

const says =
  (words: RegExp) =>
  (value: unknown): boolean =>
    (typeof value === "string" || typeof value === "number" || typeof value === "boolean") &&
    words.test(String(value).trim())
export const saysYes = says(/^(?:true|yes|on|1)$/i)
export const saysNo = says(/^(?:false|no|off|0)$/i)

export const flag: Reader<boolean> = (value, key) =>
  saysYes(value) || (saysNo(value) ? false : mismatch(value, key, fieldReason("notBoolean", key)))

const numberOf = (value: unknown): number =>
  typeof value === "number" || (typeof value === "string" && value.trim()) ? Number(value) : NaN

export const amount: Reader<number> = (value, key) =>
  numberOf(value) >= 0 ? numberOf(value) : mismatch(value, key, fieldReason("notAmount", key))

export const whole =
  (least: number, most: number = MAX_DELAY_MS): Reader<number> =>
  (value, key) => {
    const number = numberOf(value)
    if (Number.isInteger(number) && number >= least && number <= most) return number
    return mismatch(value, key, fieldReason("notInRange", key, least, most))
  }

export const oneOf =
  <const Word extends string>(...words: ReadonlyArray<Word>): Reader<Word> =>
  (value, key) =>
    words.find((word) => typeof value === "string" && word === value.trim().toLowerCase()) ??
    mismatch(value, key, fieldReason("notOneOf", key, words))
