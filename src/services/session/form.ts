import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { JsonObject } from "../../domain/catalog.ts"
import { type Locale, type Localized, say } from "../../domain/localized.ts"
import type { Elicitation, ElicitationAnswer } from "../ports/connector.ts"

export interface Question {
  id: string
  header: string
  question: string
  detail?: string
  options?: Array<{ label: string }>
  multiSelect?: boolean
}

export interface Reply {
  readonly id: string
  readonly selected: ReadonlyArray<string>
  readonly custom?: string | undefined
}

/** Gives nothing where nobody answers. */
export type Ask = (questions: Array<Question>) => Effect.Effect<ReadonlyArray<Reply> | undefined>

type Value = string | number | boolean | Array<string>

interface Field {
  readonly name: string
  readonly schema: JsonObject
  readonly required: boolean
  /** By label. */
  readonly choices: ReadonlyMap<string, string | boolean> | undefined
}

const TRIES = 3
const YES_OR_NO: Record<Locale, ReadonlyMap<string, boolean>> = {
  en: new Map(Object.entries({ Yes: true, No: false })),
  zh: new Map(Object.entries({ 是: true, 否: false })),
}

const listOf = (value: unknown): ReadonlyArray<unknown> => (Array.isArray(value) ? value : [])
const textOf = (value: unknown): string | undefined => (Predicate.isString(value) ? value : undefined)

function choicesOf(schema: JsonObject, locale: Locale): Field["choices"] {
  if (schema["type"] === "boolean") return YES_OR_NO[locale]
  if (Predicate.isObject(schema["items"])) return choicesOf(schema["items"], locale)
  const titled = listOf(schema["oneOf"] ?? schema["anyOf"]).filter(Predicate.isObject)
  const pairs = [
    ...listOf(schema["enum"]).map((value, at) => [listOf(schema["enumNames"])[at] ?? value, value]),
    ...titled.map((choice) => [choice["title"] ?? choice["const"], choice["const"]]),
  ]
  return pairs.length > 0 ? new Map(pairs.map(([label, value]) => [String(label), String(value)])) : undefined
}

function questionOf({ server, message }: Elicitation, { name, schema, required, choices }: Field): Question {
  const notes = [
    message,
    textOf(schema["description"]),
    "default" in schema && `[${JSON.stringify(schema["default"])}]`,
  ]
  return {
    id: name,
    header: `MCP: ${server}`,
    question: `${textOf(schema["title"]) ?? name}${required ? " *" : ""}`,
    detail: notes.filter(Boolean).join("\n\n"),
    ...(choices && {
      options: [...choices.keys()].map((label) => ({ label })),
      multiSelect: schema["type"] === "array",
    }),
  }
}

/** The host is named apart, since a long address can hide it. */
function linkQuestion(url: string): Localized {
  const { host } = new URL(url)
  return say(
    `The server asks you to open a page on ${host}: ${url} If you trust it, open it in your browser. Have you finished there?`,
    `该服务请你打开 ${host} 上的页面：${url} 如果你信任它，请在浏览器中打开。是否已在那里完成操作？`,
  )
}

const inRange = (size: number, least: unknown, most: unknown): boolean =>
  size >= Number(least ?? -Infinity) && size <= Number(most ?? Infinity)

/** Nothing if the answer does not fit the field. */
function valueOf({ schema, choices }: Field, given: ReadonlyArray<string>): Value | undefined {
  const [text = ""] = given
  if (choices) {
    const picked = given.map(
      (label) => choices.get(label) ?? [...choices.values()].find((value) => String(value) === label),
    )
    if (picked.includes(undefined)) return undefined
    return schema["type"] === "array" ? picked.map(String) : picked[0]
  }
  if (schema["type"] === "string")
    return inRange(text.length, schema["minLength"], schema["maxLength"]) ? text : undefined
  const number = Number(text.normalize("NFKC"))
  const isOfType = schema["type"] === "integer" ? Number.isInteger(number) : Number.isFinite(number)
  return isOfType && inRange(number, schema["minimum"], schema["maximum"]) ? number : undefined
}

/** Puts a server's form or link to the user as questions, and asks again for answers that do not fit. */
export const fillForm = Effect.fnUntraced(function* (
  elicitation: Elicitation,
  locale: Locale,
  ask: Ask,
): Effect.fn.Return<ElicitationAnswer> {
  const { properties, required } = elicitation.requestedSchema
  let open = Object.entries(Predicate.isObject(properties) ? properties : {}).flatMap(([name, schema]): Array<Field> =>
    Predicate.isObject(schema)
      ? [{ name, schema, required: listOf(required).includes(name), choices: choicesOf(schema, locale) }]
      : [],
  )
  if (open.length === 0) {
    const options = [...YES_OR_NO[locale].keys()].map((label) => ({ label }))
    const { server, message, url } = elicitation
    const question =
      url === undefined ? { question: message } : { question: linkQuestion(url)[locale], detail: message }
    const replies = yield* ask([{ id: "confirm", header: `MCP: ${server}`, ...question, options }])
    return YES_OR_NO[locale].get(replies?.[0]?.selected[0] ?? "")
      ? { action: "accept", content: {} }
      : { action: "decline" }
  }
  const content = new Map<string, Value>()
  for (let tries = 0; open.length > 0; tries++) {
    const replies = tries < TRIES ? yield* ask(open.map((field) => questionOf(elicitation, field))) : undefined
    if (!replies) return { action: "decline" }
    const unfit: Array<Field> = []
    for (const field of open) {
      const { selected = [], custom = "" } = replies.find(({ id }) => id === field.name) ?? {}
      const given = [...selected, custom.trim()].filter(Boolean)
      const value = valueOf(field, given)
      // A skipped field takes the server's default. Skipping one that is needed is the user's way to decline.
      if (given.length === 0 && field.required && !("default" in field.schema)) return { action: "decline" }
      if (given.length > 0 && value === undefined) unfit.push(field)
      if (given.length > 0 && value !== undefined) content.set(field.name, value)
    }
    open = unfit
  }
  return { action: "accept", content: Object.fromEntries(content) }
})
