import { PROMPT_MARK } from "../../domain/grants.ts"
import type { HostApproval } from "../../views/conversation/approval-card.tsx"

// How the host's page holds an approval that waits for its answer.

interface Asked {
  readonly callId?: string | undefined
  readonly reason?: string | undefined
}

interface Waiting {
  readonly kind: string
  readonly key: string
  readonly sessionId: string
}

/** What the host hands to whoever may take over the composer. */
export interface ComposerProps {
  /** The first hosts list all that waits, as it came over the wire. */
  readonly interactions?: ReadonlyArray<
    Waiting & {
      readonly payload: Asked & { readonly approvalId?: string }
      respond(result: object): Promise<{ readonly accepted: boolean; readonly reason?: string }>
    }
  >
  /** Later ones give the one that is due. */
  readonly pendingInteraction?: (Waiting & Asked & Pick<HostApproval, "answer">) | undefined
}

export type KeyedApproval = HostApproval & Pick<Waiting, "key">

function dueIn({ interactions, pendingInteraction }: ComposerProps): ComposerProps["pendingInteraction"] {
  // A question goes first, as it does before the host's own card.
  const wait =
    interactions?.find(({ kind }) => kind === "question") ?? interactions?.find(({ kind }) => kind === "approval")
  if (!wait) return pendingInteraction
  const { kind, key, sessionId, payload } = wait
  async function answer(outcome: string): Promise<void> {
    const receipt = await wait?.respond({ ok: true, value: { sessionId, approvalId: payload.approvalId, outcome } })
    if (!receipt?.accepted) throw new Error(receipt?.reason)
  }
  return { ...payload, kind, key, sessionId, answer }
}

/** Null leaves the composer to the host, whose own card can still answer yes or no. */
export function ourApproval(props: ComposerProps): KeyedApproval | null {
  const due = dueIn(props)
  if (due?.kind !== "approval" || !due.callId || !due.reason?.startsWith(PROMPT_MARK)) return null
  const { key, sessionId, callId, reason } = due
  return { key, sessionId, callId, reason: reason.slice(PROMPT_MARK.length), answer: (outcome) => due.answer(outcome) }
}
