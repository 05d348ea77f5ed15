import { randomUUID } from "node:crypto"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { OpenPrompt, PromptRef } from "../../domain/grants.ts"
import type { ConversationGrant } from "./consent-grants.ts"

/** What the user is asked. */
export interface ApprovalPrompt extends Omit<OpenPrompt, "id"> {
  /** What a lasting answer would be about. */
  readonly subject?: {
    readonly root: string
    readonly server: string
    readonly tool: string
    readonly grant: Omit<ConversationGrant, "at">
  }
}

type Waiting = ApprovalPrompt & PromptRef & Pick<OpenPrompt, "id">

function make() {
  const waiting = new Set<Waiting>()
  return {
    /** Keeps the prompt on record while `ask` waits for the user. */
    during: <A>(ref: PromptRef, prompt: ApprovalPrompt, ask: Effect.Effect<A>): Effect.Effect<A> =>
      Effect.suspend(() => {
        const open = { ...prompt, ...ref, id: randomUUID() }
        waiting.add(open)
        return Effect.ensuring(
          ask,
          Effect.sync(() => waiting.delete(open)),
        )
      }),

    all: (): ReadonlyArray<Waiting> => [...waiting],
  }
}

/** The host's approvals take only a yes or a no. The page looks a prompt up here, to offer an answer that lasts. */
export class OpenPrompts extends Context.Service<OpenPrompts, ReturnType<typeof make>>()("switchboard/OpenPrompts") {
  static readonly layer = Layer.sync(OpenPrompts, make)
}
