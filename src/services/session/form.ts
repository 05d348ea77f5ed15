import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import { type Field, fieldsOf, rulesOf, type Value, valueOf } from "../../domain/form-field.ts"
import type { Locale } from "../../domain/localized.ts"
import { formReason } from "../../domain/reasons/form.ts"
import type { Elicitation, ElicitationAnswer } from "../ports/connector.ts"

/** All of it is plain text. */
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

/** Gives nothing where nobody can answer. */
export type Ask = (questions: Array<Question>) => Effect.Effect<ReadonlyArray<Reply> | "dismissed" | undefined>

/** A field that has no answer yet. */
interface Open extends Field {
  /** Why its last answer was refused. */
  readonly refusal?: string
  readonly wasSkipped?: boolean
}

const CONFIRMATION = { properties: { confirm: { type: "boolean" } }, required: ["confirm"] }

const textOf = (value: unknown): string | undefined => (Predicate.isString(value) ? value : undefined)

function questionOf({ server, message }: Elicitation, field: Open, locale: Locale): Question {
  const { name, schema, isNeeded, choices, refusal } = field
  const rules = rulesOf(field).map((rule) => rule[locale])
  return {
    id: name,
    header: `MCP: ${server}`,
    question: `${textOf(schema["title"]) ?? name}${isNeeded ? " *" : ""}`,
    detail: [refusal, message, textOf(schema["description"]), rules.join("\n")].filter(Boolean).join("\n\n"),
    ...(choices && {
      options: [...choices.keys()].map((label) => ({ label })),
      multiSelect: schema["type"] === "array",
    }),
  }
}

/** Asks until every answer fits. Only the user ends it sooner: by dismissing it, or by skipping a needed field twice. */
const collect = Effect.fnUntraced(function* (
  fields: ReadonlyArray<Field>,
  questionFor: (field: Open) => Question,
  locale: Locale,
  ask: Ask,
): Effect.fn.Return<ElicitationAnswer> {
  const content = new Map<string, Value>()
  let open: ReadonlyArray<Open> = fields
  while (open.length > 0) {
    const replies = yield* ask(open.map(questionFor))
    if (!replies) return { action: "decline" }
    if (replies === "dismissed") return { action: "cancel" }
    const again: Array<Open> = []
    for (const field of open) {
      const { selected = [], custom = "" } = replies.find(({ id }) => id === field.name) ?? {}
      const given = [...selected, custom.trim()].filter(Boolean)
      if (given.length === 0) {
        if (field.wasSkipped) return { action: "decline" }
        if (field.isNeeded) again.push({ ...field, refusal: formReason("needed")[locale], wasSkipped: true })
        continue
      }
      const value = valueOf(field, given)
      if (Result.isSuccess(value)) content.set(field.name, value.success)
      else {
        const refusal = `${formReason("notAccepted", given.join(", "))[locale]} ${value.failure[locale]}`
        again.push({ ...field, refusal, wasSkipped: false })
      }
    }
    open = again
  }
  return { action: "accept", content: Object.fromEntries(content) }
})

/** Puts a server's form or link to the user as questions. One with no fields is a yes or a no. */
export function fillForm(elicitation: Elicitation, locale: Locale, ask: Ask): Effect.Effect<ElicitationAnswer> {
  const { message, url, requestedSchema } = elicitation
  const fields = fieldsOf(requestedSchema, locale)
  if (fields.length > 0) return collect(fields, (field) => questionOf(elicitation, field, locale), locale, ask)

  const confirmation = (field: Open): Question => ({
    ...questionOf({ ...elicitation, message: url ? message : "" }, field, locale),
    question: url ? formReason("openLink", new URL(url).host, url)[locale] : message,
  })
  return Effect.map(collect(fieldsOf(CONFIRMATION, locale), confirmation, locale, ask), (answer) => {
    if (answer.action !== "accept") return answer
    return answer.content["confirm"] ? { action: "accept", content: {} } : { action: "decline" }
  })
}
