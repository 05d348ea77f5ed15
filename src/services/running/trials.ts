import * as Effect from "effect/Effect"
import type { InProject } from "../../domain/requests.ts"
import type { AnswerQuestion, TrialRef, TryPrompt, TryResource, TryTool } from "../../domain/trial.ts"
import type { Caller, Link, RequestError } from "../ports/connector.ts"
import { Calls } from "../projects/calls.ts"
import { openProject, serverOf } from "../projects/lookup.ts"
import { Redactor } from "../secrets/redactor.ts"
import { call } from "./actions.ts"
import { OpenQuestions } from "./open-questions.ts"

const watched = Effect.fnUntraced(function* <A, E, R>(
  { trial }: TrialRef,
  send: (caller: Caller) => Effect.Effect<A, E, R>,
) {
  const { ask } = yield* OpenQuestions
  const { redactJson, maskKnown } = yield* Redactor
  const elicit: Caller["elicit"] = (question) =>
    ask(trial, { ...redactJson(question), message: maskKnown(question.message) })
  return maskKnown(yield* send({ elicit }))
})

const request = Effect.fnUntraced(function* <A>(
  ref: InProject & TrialRef & { readonly name: string },
  send: (link: Link, caller: Caller) => Effect.Effect<A, RequestError>,
) {
  const { server } = yield* serverOf(ref)
  const [project, calls] = [yield* openProject(ref), yield* Calls]
  return yield* watched(ref, (caller) => calls.request(project, server.name, (link) => send(link, caller)))
})

export const tool = (asked: typeof TryTool.Type) => watched(asked, (caller) => call({ ...asked, ...caller }))

export const resource = (asked: typeof TryResource.Type) =>
  request(asked, (link, caller) => link.readResource(asked.uri, caller))

export const prompt = (asked: typeof TryPrompt.Type) =>
  request(asked, (link, caller) => link.getPromptMessages(asked.prompt, asked.arguments ?? {}, caller))

export const questions = ({ trial }: TrialRef) => OpenQuestions.useSync(({ of }) => of(trial))

export const answer = (answered: AnswerQuestion) => OpenQuestions.use((open) => open.answer(answered))
