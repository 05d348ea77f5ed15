import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import type { JsonObject } from "./catalog.ts"
import type { Locale, Localized } from "./localized.ts"
import { isExact } from "./numbers.ts"
import { formReason } from "./reasons/form.ts"

// One field of a server's form: what it takes, and the value of what a person typed into it.

export type Value = string | number | boolean | Array<string>

export interface Field {
  readonly name: string
  readonly schema: JsonObject
  /** It is required, and has no default. */
  readonly isNeeded: boolean
  /** By label. */
  readonly choices: ReadonlyMap<string, string | boolean> | undefined
}

/** A value, or the rule that the answer breaks. */
type Reading<A> = Result.Result<A, Localized>

const YES_OR_NO: Record<Locale, ReadonlyMap<string, boolean>> = {
  en: new Map(Object.entries({ Yes: true, No: false })),
  zh: new Map(Object.entries({ 是: true, 否: false })),
}
const YES = /^(?:y|yes|true|ok|是|是的|对|好|好的|确认|确定|同意)$/
const NO = /^(?:n|no|false|否|不|不是|不要|不同意)$/

/** A comma groups thousands. `1,5` may mean one and a half, so it is no number. */
const NUMBER = /^[+-]?(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i
const DATE = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?$/
const DATE_TIME = /^(.+?)[T ]\s*([01]?\d|2[0-3]):([0-5]\d)(:[0-5]\d(?:\.\d+)?)?\s*(Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/i

const listOf = (value: unknown): ReadonlyArray<unknown> => (Array.isArray(value) ? value : [])

/** A Chinese keyboard types full-width digits and punctuation. */
const narrowed = (text: string): string => text.normalize("NFKC").replaceAll("。", ".").trim()

function choicesOf(schema: JsonObject, locale: Locale): Field["choices"] {
  if (schema["type"] === "boolean") return YES_OR_NO[locale]
  if (Predicate.isObject(schema["items"])) return choicesOf(schema["items"], locale)
  const titled = listOf(schema["oneOf"] ?? schema["anyOf"]).filter(Predicate.isObject)
  const pairs = [
    ...listOf(schema["enum"]).map((value, at) => [listOf(schema["enumNames"])[at] ?? value, value]),
    ...titled.map((choice) => [choice["title"] ?? choice["const"], choice["const"]]),
  ]
  const choices = new Map<string, string>()
  for (const [label = "", value = ""] of pairs.map((pair) => pair.map(String))) {
    choices.set(choices.has(label) ? `${label} (${value})` : label, value)
  }
  return choices.size > 0 ? choices : undefined
}

export const fieldsOf = ({ properties, required }: JsonObject, locale: Locale): ReadonlyArray<Field> =>
  Object.entries(Predicate.isObject(properties) ? properties : {}).flatMap(([name, schema]) => {
    if (!Predicate.isObject(schema)) return []
    const isNeeded = listOf(required).includes(name) && !("default" in schema)
    return [{ name, schema, isNeeded, choices: choicesOf(schema, locale) }]
  })

function dateOf(text: string): string | undefined {
  const [, year, month = "", day = ""] = DATE.exec(text) ?? []
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`
  // February 30 parses, as a day in March.
  return year && new Date(date).toJSON()?.startsWith(date) ? date : undefined
}

function dateTimeOf(text: string): string | undefined {
  const [, day = "", hour = "", minute, seconds = ":00", zone = ""] = DATE_TIME.exec(text) ?? []
  const date = dateOf(day)
  return date && `${date}T${hour.padStart(2, "0")}:${minute}${seconds}${zone.toUpperCase()}`
}

interface Format {
  readonly rule: Localized
  /** The text as the format spells it, if it is of that format. */
  read(text: string): string | undefined
}

const FORMATS = new Map<unknown, Format>([
  [
    "email",
    { rule: formReason("email"), read: (text) => /^[^\s@]+@[^\s@.]+(?:\.[^\s@.]+)+$/.exec(narrowed(text))?.[0] },
  ],
  ["uri", { rule: formReason("uri"), read: (text) => (URL.canParse(text) && !/\s/.test(text) ? text : undefined) }],
  ["date", { rule: formReason("date"), read: (text) => dateOf(narrowed(text)) }],
  ["date-time", { rule: formReason("dateTime"), read: (text) => dateTimeOf(narrowed(text)) }],
])

/** What a schema may bound: its two keywords, then the wording for both, the first alone and the second alone. */
const BOUNDS = {
  number: ["minimum", "maximum", "between", "atLeast", "atMost"],
  length: ["minLength", "maxLength", "lengthBetween", "lengthAtLeast", "lengthAtMost"],
  count: ["minItems", "maxItems", "countBetween", "countAtLeast", "countAtMost"],
} as const

interface Bound {
  readonly rule: Localized
  admits(size: number): boolean
}

const kindOf = ({ type }: JsonObject): keyof typeof BOUNDS =>
  type === "array" ? "count" : type === "number" || type === "integer" ? "number" : "length"

function boundOf(schema: JsonObject): Bound | undefined {
  const [lower, upper, between, atLeast, atMost] = BOUNDS[kindOf(schema)]
  const [least, most] = [schema[lower], schema[upper]]
  const admits = (size: number): boolean => size >= Number(least ?? -Infinity) && size <= Number(most ?? Infinity)
  if (!Predicate.isNumber(least))
    return Predicate.isNumber(most) ? { rule: formReason(atMost, most), admits } : undefined
  return { rule: Predicate.isNumber(most) ? formReason(between, least, most) : formReason(atLeast, least), admits }
}

/** What the user should know before answering. */
export function rulesOf({ schema, isNeeded, choices }: Field): ReadonlyArray<Localized> {
  const { type, format, pattern } = schema
  const labelOf = (value: unknown): string =>
    [...(choices ?? [])].find(([, each]) => each === value)?.[0] ?? String(value)
  return [
    !choices && (type === "integer" || type === "number") ? formReason(type) : FORMATS.get(format)?.rule,
    boundOf(schema)?.rule,
    // It is left for the server to check: a pattern from outside could keep the host busy for minutes.
    Predicate.isString(pattern) ? formReason("pattern", pattern) : undefined,
    "default" in schema ? formReason("hasDefault", [schema["default"]].flat().map(labelOf).join(", ")) : undefined,
    isNeeded || "default" in schema ? undefined : formReason("optional"),
  ].filter(Predicate.isNotUndefined)
}

/** By its label or its value. Case and width count only where they tell two choices apart. */
function choiceOf(choices: NonNullable<Field["choices"]>, given: string): string | boolean | undefined {
  const values = [...choices.values()]
  const loose = (text: string | boolean): string => narrowed(String(text)).toLowerCase()
  const typed = loose(given).replace(/[.!]$/, "")
  if (values.includes(true)) return YES.test(typed) ? true : NO.test(typed) ? false : undefined
  const alike = [...choices].filter((pair) => pair.map(loose).includes(loose(given)))
  return (
    choices.get(given) ?? values.find((value) => value === given) ?? (alike.length === 1 ? alike[0]?.[1] : undefined)
  )
}

/** A typed number as `Number` reads it, with every digit; nothing if it is no number. */
export const numeralOf = (given: string): string | undefined => NUMBER.exec(narrowed(given))?.[0].replaceAll(",", "")

function numberOf({ type }: JsonObject, given: string): Reading<number> {
  const numeral = numeralOf(given)
  const number = Number(numeral)
  if (numeral && (Math.abs(number) > Number.MAX_SAFE_INTEGER || !isExact(numeral)))
    return Result.fail(formReason("tooManyDigits"))
  if (type === "integer") return Number.isInteger(number) ? Result.succeed(number) : Result.fail(formReason("integer"))
  return Number.isFinite(number) ? Result.succeed(number) : Result.fail(formReason("number"))
}

function read({ schema, choices }: Field, given: ReadonlyArray<string>): Reading<Value> {
  const [text = ""] = given
  const kind = kindOf(schema)
  if (kind === "count") {
    const items = given.flatMap((each) => (choices?.has(each) ? [each] : each.split(/[,，、]/)))
    const picked = items.flatMap((item) => item.trim() || []).map((item) => (choices ? choiceOf(choices, item) : item))
    return picked.includes(undefined)
      ? Result.fail(formReason("notAChoice"))
      : Result.succeed([...new Set(picked.map(String))])
  }
  const chosen = choices ? choiceOf(choices, text) : text
  if (chosen === undefined) return Result.fail(formReason("notAChoice"))
  if (kind === "number") return numberOf(schema, String(chosen))
  const format = FORMATS.get(schema["format"])
  return format ? Result.fromNullishOr(format.read(String(chosen)), () => format.rule) : Result.succeed(chosen)
}

/** `given` is the chosen labels and the typed text. */
export function valueOf(field: Field, given: ReadonlyArray<string>): Reading<Value> {
  const bound = boundOf(field.schema)
  return Result.flatMap(read(field, given), (value) => {
    const size = Predicate.isNumber(value) || Predicate.isBoolean(value) ? Number(value) : Array.from(value).length
    return !bound || bound.admits(size) ? Result.succeed(value) : Result.fail(bound.rule)
  })
}
