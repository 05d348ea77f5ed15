import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { JsonObject } from "./catalog.ts"
import { invalid, type InvalidInput } from "./errors.ts"
import { MASK } from "./secrets.ts"
import { callReason } from "./reasons/call.ts"

function typesOf(value: unknown): ReadonlyArray<string> {
  if (value === null) return ["null"]
  if (Array.isArray(value)) return ["array"]
  return Number.isInteger(value) ? ["integer", "number"] : [typeof value]
}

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
    if (value === null) return []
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
  const sent = new Set(numbersIn(value).map(Math.abs))
  const rounded = typed
    .replace(/"(?:[^"\\]|\\.)*"/g, "")
    .match(/(?<![\d.])\d{16,}(?![\d.])/g)
    ?.find((digits) => sent.has(Number(digits)) && String(Number(digits)) !== digits)
  if (!rounded) return Effect.succeed(value)
  return invalid(callReason("tooManyDigits", rounded))
}
