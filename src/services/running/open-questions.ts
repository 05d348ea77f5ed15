import { randomUUID } from "node:crypto"
import * as Context from "effect/Context"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { invalid } from "../../domain/errors.ts"
import { formReason } from "../../domain/reasons/form.ts"
import type { AnswerQuestion, OpenQuestion, Reply } from "../../domain/trial.ts"
import type { Elicitation } from "../ports/connector.ts"

interface Waiting {
  readonly trial: string
  readonly question: OpenQuestion
  readonly reply: Deferred.Deferred<Reply>
}

const make = Effect.sync(() => {
  const waiting = new Map<string, Waiting>()
  return {
    /** Holds the question until it is answered, or the server or the end of its request withdraws it. */
    ask: Effect.fnUntraced(function* (trial: string, elicitation: Elicitation) {
      const id = randomUUID()
      const reply = yield* Deferred.make<Reply>()
      waiting.set(id, { trial, question: { ...elicitation, id }, reply })
      return yield* Effect.ensuring(
        Deferred.await(reply),
        Effect.sync(() => waiting.delete(id)),
      )
    }),

    of: (trial: string): ReadonlyArray<OpenQuestion> =>
      [...waiting.values()].flatMap((each) => (each.trial === trial ? each.question : [])),

    answer: Effect.fnUntraced(function* ({ id, reply }: AnswerQuestion) {
      const found = waiting.get(id)
      if (!found && reply.action === "cancel") return
      if (!found) return yield* invalid(formReason("withdrawn"))
      waiting.delete(id)
      yield* Deferred.succeed(found.reply, reply)
    }),
  }
})

/** Servers' questions, between the trial that raised one and the request that answers it. */
export class OpenQuestions extends Context.Service<OpenQuestions, Effect.Success<typeof make>>()(
  "switchboard/OpenQuestions",
) {
  static readonly layer = Layer.effect(OpenQuestions, make)
}
