import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import * as Predicate from "effect/Predicate"
import { isLongNumber, isRawNumber } from "../../domain/arguments.ts"
import type { JsonObject } from "../../domain/catalog.ts"
import { numeralOf } from "../../domain/form-field.ts"
import { type Parsed, parseJson, parseNumber } from "../state/parse.ts"
import { type Parameter, parameterOf } from "./parameters.ts"

// A call's arguments as a form holds them. Any JSON has such a form, so nothing is lost between the two.

export type Typed =
  /** As its parameter's own field takes it. A chosen option is its JSON, and an empty text is not sent. */
  | string
  /** What that field could not hold, such as `null` or a value of another type. */
  | { readonly json: string }
  | { readonly items: ReadonlyArray<Typed> }
  | Fields

export interface Fields {
  readonly fields: ReadonlyMap<string, Typed>
}

/** Past this, a required object waits to be added, or one that holds itself would never end. */
const OPENED_LEVELS = 4

/** The values to choose from; none if the value is typed. */
export const optionsOf = ({ choices, type }: Parameter): ReadonlyArray<unknown> =>
  choices.length === 0 && type === "boolean" ? [true, false] : choices

export const isNumeric = ({ type }: Parameter): boolean => /^(?:number|integer)(?: \| (?:number|integer))?$/.test(type)

/** An object's properties, and then the keys that were typed and that its schema lacks. */
export function withOthers(known: ReadonlyArray<Parameter>, keys: Iterable<string>): ReadonlyArray<Parameter> {
  const others = [...keys].filter((key) => !known.some(({ name }) => name === key))
  return [...known, ...others.map((key) => parameterOf(key, true, {}, false))]
}

export const blankFields = (properties: ReadonlyArray<Parameter>, depth: number = 0): Fields => ({
  fields: new Map(
    properties.map((each) => [each.name, each.required && depth < OPENED_LEVELS ? blankOf(each, depth + 1) : ""]),
  ),
})

/** An empty object with its fields, or a list with a first item. */
export function blankOf(parameter: Parameter, depth: number = 0): Typed {
  const [item, properties] = [parameter.item(), parameter.properties()]
  if (item) return { items: depth < OPENED_LEVELS ? [blankOf(item, depth + 1)] : [] }
  return properties.length > 0 ? blankFields(properties, depth) : ""
}

function readText(parameter: Parameter, text: string, path: string): Parsed<unknown> {
  const { type } = parameter
  if (type !== "string" && text.trim() === "") return Effect.undefined
  if (optionsOf(parameter).length) return text ? parseJson(path, text) : Effect.undefined
  if (type === "string") return Effect.succeed(text || undefined)
  // The host sends these digits as a number.
  if (isNumeric(parameter))
    return isLongNumber(numeralOf(text)) ? Effect.succeed(numeralOf(text)) : parseNumber(path, text)
  const mayBeText = type.split(" | ").some((member) => member === "string" || member === "any")
  return mayBeText ? Effect.orElseSucceed(parseJson(path, text), () => text) : parseJson(path, text)
}

/** What becomes of a field whose text does not parse. */
type Reading = (read: Parsed<unknown>, text: string) => Parsed<unknown>

function valueOf(parameter: Parameter, typed: Typed, path: string, reading: Reading): Parsed<unknown> {
  if (Predicate.isString(typed)) return reading(readText(parameter, typed, path), typed)
  if ("json" in typed) return reading(typed.json.trim() ? parseJson(path, typed.json) : Effect.undefined, typed.json)
  if ("fields" in typed) return objectOf(parameter.properties(), typed, `${path}.`, reading)
  const items = Effect.forEach(typed.items, (each, at) =>
    valueOf(parameter.item() ?? parameter, each, `${path}[${at}]`, reading),
  )
  return Effect.map(items, (values) => values.filter(Predicate.isNotUndefined))
}

function objectOf(
  known: ReadonlyArray<Parameter>,
  { fields }: Fields,
  prefix: string,
  reading: Reading,
): Parsed<JsonObject> {
  const entries = Effect.forEach(withOthers(known, fields.keys()), (each) =>
    Effect.map(
      valueOf(each, fields.get(each.name) ?? "", prefix + each.name, reading),
      (value) => [each.name, value] as const,
    ),
  )
  return Effect.map(entries, (pairs) => Object.fromEntries(pairs.filter(([, value]) => value !== undefined)))
}

/** An error names its field by a path that starts with `arguments`. */
export const argumentsOf = (parameters: ReadonlyArray<Parameter>, typed: Fields): Parsed<JsonObject> =>
  objectOf(parameters, typed, "arguments.", (read) => read)

/** For the JSON editor. A field that does not parse goes over as the text that it holds. */
export const draftArgumentsOf = (parameters: ReadonlyArray<Parameter>, typed: Fields): JsonObject =>
  Effect.runSync(objectOf(parameters, typed, "", (read, text) => Effect.orElseSucceed(read, () => text)))

function typedOf(parameter: Parameter, value: unknown): Typed {
  const [item, properties] = [parameter.item(), parameter.properties()]
  const json = JSON.stringify(value, null, 2)
  if (isRawNumber(value)) return isNumeric(parameter) && !optionsOf(parameter).length ? json : { json }
  if (item && Array.isArray(value)) return { items: value.map((each) => typedOf(item, each)) }
  if (properties.length > 0 && Predicate.isObject(value)) return fieldsOf(properties, value)
  const options = optionsOf(parameter)
  if (options.length) return options.some((option) => Equal.equals(option, value)) ? JSON.stringify(value) : { json }
  const text = Predicate.isString(value) ? value : json
  const readBack = Effect.runSync(Effect.orElseSucceed(readText(parameter, text, ""), () => undefined))
  return !item && properties.length === 0 && Equal.equals(readBack, value) ? text : { json }
}

export const fieldsOf = (known: ReadonlyArray<Parameter>, values: JsonObject): Fields => ({
  fields: new Map(
    withOthers(known, Object.keys(values)).map((each) => [
      each.name,
      Object.hasOwn(values, each.name) ? typedOf(each, values[each.name]) : "",
    ]),
  ),
})
