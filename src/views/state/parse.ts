import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { exactly } from "../../domain/arguments.ts"
import { JsonObject } from "../../domain/catalog.ts"
import type { StringMap } from "../../domain/entry.ts"
import { invalid, type InvalidInput } from "../../domain/errors.ts"
import { json } from "../format.ts"

// From what a form holds to what the API takes.

export type Parsed<A> = Effect.Effect<A, InvalidInput>
export type Pair = readonly [key: string, value: string]

export const parseJson = (label: string, text: string): Parsed<unknown> =>
  Effect.try({ try: (): unknown => JSON.parse(text), catch: String }).pipe(
    Effect.catch((why) => invalid({ en: `${label}: not valid JSON. ${why}`, zh: `${label}：不是有效的 JSON。${why}` })),
    Effect.flatMap((value) => exactly(text, value)),
  )

/** An empty text is an empty object. */
export const parseObject = (label: string, text: string): Parsed<JsonObject> =>
  Effect.flatMap(parseJson(label, text.trim() || "{}"), (value) =>
    Schema.is(JsonObject)(value)
      ? Effect.succeed(value)
      : invalid({ en: `${label}: expected a JSON object.`, zh: `${label}：应为 JSON 对象。` }),
  )

export const objectText = (value: object): string => (Object.keys(value).length ? json(value) : "")

export function parseNumber(label: string, text: string): Parsed<number> {
  const typed = text.normalize("NFKC")
  const value = Number(typed)
  return Number.isFinite(value)
    ? exactly(typed, value)
    : invalid({ en: `${label}: expected a number.`, zh: `${label}：应为数字。` })
}

/** Skips blank rows, and refuses rows that a map would silently lose. */
export function parsePairs(pairs: ReadonlyArray<Pair>): Parsed<StringMap> {
  const filled = pairs.map(([key, value]): Pair => [key.trim(), value]).filter(([key, value]) => key || value)
  const keys = filled.map(([key]) => key)
  if (keys.includes("")) return invalid({ en: "A value has no name.", zh: "有一个值没有填写名称。" })
  const repeated = keys.find((key, index) => keys.indexOf(key) !== index)
  if (repeated) return invalid({ en: `${repeated} is given twice.`, zh: `${repeated} 重复填写了。` })
  return Effect.succeed(Object.fromEntries(filled))
}
