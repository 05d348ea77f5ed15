import { useSignal } from "@preact/signals"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import type { VNode } from "preact"
import { useLayoutEffect } from "preact/hooks"
import { invalid } from "../../domain/errors.ts"
import { type Field, fieldsOf, rulesOf, valueOf } from "../../domain/form-field.ts"
import type { OpenQuestion, Reply } from "../../domain/trial.ts"
import { Button } from "../kit/button.tsx"
import { ChecksField, SelectField, TextField } from "../kit/fields.tsx"
import { Form } from "../kit/form.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { locale, pick, t } from "../locale.ts"
import { api, type Call } from "../state/api.ts"
import { type Binding, useAction } from "../state/hooks.ts"

// The user's own requests to a server, during which it may ask them something.

const ASK_EVERY = "300 millis"

function AnswerField({ field, value, onChange }: Binding<ReadonlyArray<string>> & { readonly field: Field }): VNode {
  const { name, schema, isNeeded, choices } = field
  const { title, description, type } = schema
  const hint = [description, rulesOf(field).map(pick).join(" ")].filter(Predicate.isString).filter(Boolean).join(" · ")
  const shared = { name, hint, label: Predicate.isString(title) ? title : name, required: isNeeded }
  const labels = [...(choices?.keys() ?? [])]
  if (choices && type === "array") return <ChecksField {...shared} choices={labels} value={value} onChange={onChange} />
  const one = { ...shared, value: value[0] ?? "", onChange: (text: string) => onChange([text]) }
  return choices ? (
    <SelectField {...one} choices={["", ...labels].map((label) => [label, label] as const)} />
  ) : (
    <TextField {...one} />
  )
}

function Question({ question, close }: { readonly question: OpenQuestion; readonly close: () => void }): VNode {
  const { id, message, url } = question
  const fields = fieldsOf(question.requestedSchema, locale.value)
  const answers = useSignal<ReadonlyMap<string, ReadonlyArray<string>>>(new Map())
  const action = useAction()
  const send = (reply: Reply): Call<void> => api.trials.answer({ payload: { id, reply } })
  const accept = Effect.fnUntraced(function* () {
    const content = []
    for (const field of fields) {
      const given = (answers.value.get(field.name) ?? []).map((text) => text.trim()).filter(Boolean)
      if (given.length === 0 && !field.isNeeded) continue
      const value = valueOf(field, given)
      if (Result.isFailure(value)) return yield* invalid({ ...value.failure, field: field.name })
      content.push([field.name, value.success] as const)
    }
    yield* send({ action: "accept", content: Object.fromEntries(content) })
  })
  // However the dialog closes, the server is not left waiting. After an answer, this does nothing.
  useLayoutEffect(() => () => void Effect.runFork(Effect.ignore(send({ action: "cancel" }))), [])
  return (
    <Form
      action={action}
      submit={accept}
      submitLabel={url ? t("I have finished", "已完成") : t("Answer", "回答")}
      onClose={close}
      extra={<Button onPress={() => action.run(send({ action: "decline" }), close)}>{t("Decline", "拒绝")}</Button>}
    >
      <p class="lines">{message}</p>
      {url && (
        <p>
          {t(`If you trust ${new URL(url).host}, open: `, `如果你信任 ${new URL(url).host}，请打开：`)}
          <a href={url} target="_blank" rel="noopener noreferrer">
            {url}
          </a>
        </p>
      )}
      {fields.map((field) => (
        <AnswerField
          field={field}
          value={answers.value.get(field.name) ?? []}
          onChange={(given) => (answers.value = new Map(answers.value).set(field.name, given))}
        />
      ))}
    </Form>
  )
}

/** Gives what runs a request as a trial. Each of the server's questions has a dialog for as long as it is open. */
export function useTrial(): <A>(send: (trial: string) => Call<A>) => Call<A> {
  const { openDialog } = useOverlays()
  return (send) =>
    Effect.suspend(() => {
      const trial = crypto.randomUUID()
      const dialogs = new Map<string, AbortController>()
      function show(questions: ReadonlyArray<OpenQuestion>): void {
        for (const [id, shown] of dialogs) if (!questions.some((open) => open.id === id)) shown.abort()
        for (const question of questions.filter(({ id }) => !dialogs.has(id))) {
          const title = t(`${question.server} asks`, `${question.server} 的提问`)
          const shown = new AbortController()
          dialogs.set(question.id, shown)
          openDialog(title, (close) => <Question question={question} close={close} />, shown.signal)
        }
      }
      // If the host is gone, the request itself says so.
      const follow = Effect.forever(
        Effect.delay(Effect.ignore(Effect.map(api.trials.questions({ query: { trial } }), show)), ASK_EVERY),
      )
      return Effect.ensuring(
        Effect.raceFirst(send(trial), follow),
        Effect.sync(() => show([])),
      )
    })
}
