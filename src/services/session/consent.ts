import * as Effect from "effect/Effect"
import { isReadOnly, type JsonObject } from "../../domain/catalog.ts"
import { type CallRefused, refused } from "../../domain/errors.ts"
import { type Localized, say } from "../../domain/localized.ts"
import { consentReason } from "../../domain/reasons/consent.ts"
import type { Target } from "../projects/calls.ts"

/** The person behind an agent, as far as the host can reach them. */
export interface User {
  ask(question: Localized): Effect.Effect<"allowed" | "rejected" | "nobody">
  /** Whether they have switched the host's prompts off in the root session. */
  promptsOff(): boolean
}

const SHOWN_ARGUMENTS = 2000

/** Asks, and refuses unless the answer is yes. `remedy` is for the model, in a run where nobody can be asked. */
export const askUser = Effect.fnUntraced(function* (
  user: User,
  question: Localized,
  remedy: string,
): Effect.fn.Return<void, CallRefused> {
  const answer = yield* user.ask(question)
  if (answer === "allowed") return
  return yield* answer === "rejected"
    ? refused(consentReason("rejected"))
    : refused(consentReason("nobodyToAsk", remedy))
})

/** Gets the user's approval for a call, where the endpoint, a rule or the server's own mark asks for it. */
export function consent(
  { server, serverTool }: Target,
  args: JsonObject,
  user: User,
): Effect.Effect<void, CallRefused> {
  const { name } = serverTool.tool
  const ask = (why: Localized, remedy: string): Effect.Effect<void, CallRefused> => {
    const shown = JSON.stringify(args)
    const call = `${name} ${shown.slice(0, SHOWN_ARGUMENTS).toWellFormed()}${shown.length > SHOWN_ARGUMENTS ? "…" : ""}`
    return askUser(user, say(`${why.en}: ${call}`, `${why.zh}：${call}`), remedy)
  }
  if (server.endpoint?.confirm && !isReadOnly(serverTool.tool)) {
    const where = `${server.name} → ${server.endpoint.label}`
    return ask(
      consentReason("confirmEndpoint", where),
      `The endpoint ${where} is marked confirm; the user can make the call in the web interface.`,
    )
  }
  if (serverTool.ask === "rule") {
    return ask(consentReason("askRule", server.name), `The user can take ${name} out of tools.ask of ${server.name}.`)
  }
  if (serverTool.ask === undefined || user.promptsOff()) return Effect.void
  return ask(
    consentReason("destructive", server.name),
    `The server marks it destructive. To allow it, the user can add "${name}" to tools.approve of ${server.name}.`,
  )
}
