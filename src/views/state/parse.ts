import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { exactly, type keepingDigits } from "../../domain/arguments.ts"
import { JsonObject } from "../../domain/catalog.ts"
import type { StringMap } from "../../domain/entry.ts"
import { invalid, type InvalidInput } from "../../domain/errors.ts"
import { numeralOf } from "../../domain/form-field.ts"
import { MAX_DELAY_MS } from "../../domain/limits.ts"
import { messageOf } from "../../domain/message.ts"
import { formReason } from "../../domain/reasons/form.ts"
import { isCredentialName } from "../../domain/secrets.ts"
import { json } from "../format.ts"

// From what a form holds to what the API takes.

export type Parsed<A> = Effect.Effect<A, InvalidInput>
export type Pair = readonly [key: string, value: string]

/** What is wrong with the field of this name. Its form shows that beside it. */
export const wrong = (field: string, en: string, zh: string): InvalidInput => invalid({ field, en, zh })

const inField = <A>(field: string, parsed: Parsed<A>): Parsed<A> =>
  Effect.mapError(parsed, ({ reason }) => invalid({ ...reason, field }))

/** A long number is refused, unless `reviver` keeps its digits. */
export const parseJson = (field: string, text: string, reviver?: typeof keepingDigits): Parsed<unknown> =>
  Effect.try({
    try: (): unknown => JSON.parse(text, reviver),
    catch: (error) =>
      wrong(field, `This is not valid JSON. ${messageOf(error)}`, `不是有效的 JSON。${messageOf(error)}`),
  }).pipe(Effect.flatMap((value) => inField(field, exactly(text, value))))

/** An empty text is an empty object. */
export const parseObject = (field: string, text: string, reviver?: typeof keepingDigits): Parsed<JsonObject> =>
  Effect.flatMap(parseJson(field, text.trim() || "{}", reviver), (value) =>
    Schema.is(JsonObject)(value) ? Effect.succeed(value) : wrong(field, "Give a JSON object.", "应为 JSON 对象。"),
  )

export const objectText = (value: object): string => (Object.keys(value).length ? json(value) : "")

export function parseNumber(field: string, text: string): Parsed<number> {
  const digits = numeralOf(text)
  return digits && Number.isFinite(Number(digits))
    ? inField(field, exactly(digits, Number(digits)))
    : invalid({ ...formReason("number"), field })
}

const MOST_SECONDS = Math.floor(MAX_DELAY_MS / 1000)

/** In milliseconds; nothing for an empty field. */
export function parseSeconds(field: string, text: string): Parsed<number | undefined> {
  if (!text.trim()) return Effect.undefined
  const ms = Math.round(Number(numeralOf(text)) * 1000)
  return ms >= 1 && ms <= MAX_DELAY_MS
    ? Effect.succeed(ms)
    : wrong(
        field,
        `Give the seconds: more than 0, and up to ${MOST_SECONDS}.`,
        `请填写秒数：大于 0，且不超过 ${MOST_SECONDS}。`,
      )
}

/** A key is often pasted with a space or a line break beside it. One of several lines, such as a PEM, stays whole. */
const asPasted = ([key, value]: Pair): Pair => [
  key.trim(),
  isCredentialName(key.trim()) && !value.trim().includes("\n") ? value.trim() : value,
]

/** Skips blank rows, and refuses rows that a map would silently lose. */
export function parsePairs(field: string, pairs: ReadonlyArray<Pair>): Parsed<StringMap> {
  const filled = pairs.map(asPasted).filter(([key, value]) => key || value)
  const keys = filled.map(([key]) => key)
  if (keys.includes("")) return wrong(field, "A value has no name.", "有一个值没有填写名称。")
  const repeated = keys.find((key, index) => keys.indexOf(key) !== index)
  if (repeated) return wrong(field, `${repeated} is given twice.`, `${repeated} 重复填写了。`)
  return Effect.succeed(Object.fromEntries(filled))
}
