import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import type { JsonObject } from "./catalog.ts"
import { invalid, type InvalidInput } from "./errors.ts"
import { inexactNumbersIn, isExact } from "./numbers.ts"
import type { Reason } from "./reason.ts"
import { MASK } from "./secrets.ts"
import { callReason } from "./reasons/call.ts"

function typesOf(value: unknown): ReadonlyArray<string> {
  if (value === null) return ["null"]
  if (Array.isArray(value)) return ["array"]
  return Number.isInteger(value) ? ["integer", "number"] : [typeof value]
}

/** Digits that a double cannot hold, which so have to travel as text. */
export const isLongNumber = (value: unknown): value is string =>
  Predicate.isString(value) &&
  /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(value) &&
  (Math.abs(Number(value)) > Number.MAX_SAFE_INTEGER || !isExact(value))

const wantsNumber = (types: ReadonlyArray<unknown>): boolean =>
  !types.includes("string") && (types.includes("integer") || types.includes("number"))

/** The top-level arguments that plainly break a schema. Anything finer is for the server to judge. */
export function misfits({ properties, required }: JsonObject, args: JsonObject): ReadonlyArray<string> {
  const schemaOf = (name: string): JsonObject => {
    const schema = Predicate.isObject(properties) ? properties[name] : undefined
    return Predicate.isObject(schema) ? schema : {}
  }
  const missing = (Array.isArray(required) ? required : [])
    .filter(Predicate.isString)
    .filter((name) => !Object.hasOwn(args, name) && !("default" in schemaOf(name)))
  const wrong = Object.entries(args).flatMap(([name, value]) => {
    const { type, enum: choices } = schemaOf(name)
    const types = [type].flat().filter(Predicate.isString)
    if (value === null || (isLongNumber(value) && wantsNumber(types))) return []
    if (types.length > 0 && !typesOf(value).some((given) => types.includes(given)))
      return [`${name} must be of type ${types.join(" or ")}`]
    // A choice that is also a secret stands masked in the schema.
    const fits = (choice: unknown): boolean => choice === value || (Predicate.isString(choice) && choice.includes(MASK))
    const isChoice = !Array.isArray(choices) || Predicate.isObjectOrArray(value) || choices.some(fits)
    return isChoice ? [] : [`${name} must be one of ${JSON.stringify(choices)}`]
  })
  return [...missing.map((name) => `${name} is required`), ...wrong]
}

const numbersIn = (value: unknown): ReadonlyArray<number> =>
  Predicate.isObjectOrArray(value) ? Object.values(value).flatMap(numbersIn) : [value].filter(Predicate.isNumber)

/** Refuses what was read from `typed` if a long number lost digits on the way: it would name another order or message. */
export function exactly<A>(typed: string, value: A): Effect.Effect<A, InvalidInput> {
  const sent = new Set(numbersIn(value))
  const rounded = inexactNumbersIn(typed).find((literal) => sent.has(Number(literal)))
  if (!rounded) return Effect.succeed(value)
  return invalid(callReason("tooManyDigits", rounded))
}

/** A short number with an exponent, such as 1e30, was written so. Any other this large has lost digits by now. */
const wasRounded = (value: number): boolean =>
  Math.abs(value) > Number.MAX_SAFE_INTEGER && !/^-?\d(?:\.\d{1,13})?e/.test(String(value))

/** A schema and its alternatives. */
const variantsOf = (schema: unknown): ReadonlyArray<JsonObject> =>
  Predicate.isObject(schema)
    ? [schema, ...["anyOf", "oneOf", "allOf"].flatMap((keyword) => [schema[keyword]].flat().flatMap(variantsOf))]
    : []

/** Node 20 has no way to write a number that it cannot hold. */
const rawJson: unknown = Reflect.get(JSON, "rawJSON")

/** What `JSON.rawJSON` made has no prototype, unlike any parsed object. */
export const isRawNumber = (value: unknown): boolean =>
  Predicate.hasProperty(value, "rawJSON") && Object.getPrototypeOf(value) === null

/** For `JSON.parse`, where the typed text is at hand: keeps each digit of a long number. */
export function keepingDigits(
  _key: string,
  value: unknown,
  { source = "" }: { readonly source?: string } = {},
): unknown {
  const isLong = Predicate.isNumber(value) && source.length > 15
  return isLong && Predicate.isFunction(rawJson) ? rawJson(source) : value
}

/**
 * The arguments as they are to be sent. A long number has been rounded before it reaches us, so it is refused. Given
 * in quotes where the schema wants a number, it is sent as that number, digit for digit.
 */
export function exactArguments(inputSchema: JsonObject, args: JsonObject): Effect.Effect<JsonObject, InvalidInput> {
  const refusals: Array<Reason> = []
  function exact(value: unknown, schemas: ReadonlyArray<JsonObject>, place: string): unknown {
    if (Array.isArray(value)) {
      const items = schemas.flatMap((schema) => variantsOf(schema["items"]))
      return value.map((item, at) => exact(item, items, `${place}[${at}]`))
    }
    if (isRawNumber(value)) return value
    if (Predicate.isObject(value)) return exactFields(value, schemas, `${place}.`)
    if (Predicate.isNumber(value) && wasRounded(value)) refusals.push(callReason("roundedNumber", place))
    if (!isLongNumber(value) || !wantsNumber(schemas.flatMap(({ type }) => type))) return value
    return Predicate.isFunction(rawJson) ? rawJson(value) : refusals.push(callReason("needsNewerNode", place))
  }
  const exactFields = (object: JsonObject, schemas: ReadonlyArray<JsonObject>, prefix: string): JsonObject =>
    Record.map(object, (value, name) => {
      const own = schemas.flatMap(({ properties, additionalProperties }) =>
        variantsOf((Predicate.hasProperty(properties, name) ? properties[name] : undefined) ?? additionalProperties),
      )
      return exact(value, own, prefix + name)
    })
  const sent = exactFields(args, variantsOf(inputSchema), "")
  return refusals[0] ? invalid(refusals[0]) : Effect.succeed(sent)
}
