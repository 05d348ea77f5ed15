import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import type { Elicitation, ElicitationAnswer } from "../../services/ports/connector.ts"
import { type Operation, type RequestTracker, requestContext } from "./request-tracker.ts"

const WHILE_AMBIGUOUS = Schedule.spaced("50 millis").pipe(Schedule.upTo({ duration: "5 seconds" }))

const isOneSession = (calls: ReadonlyArray<Operation>): boolean =>
  new Set(calls.map(({ caller }) => caller?.sessionId)).size <= 1

/**
 * Puts a server's question to the caller whose request raised it. Before 2026, a question on a shared stream does not
 * name its request. The call that asks cannot end without an answer, so other sessions' calls are given time to end.
 */
export async function elicit(
  { open }: RequestTracker,
  question: Elicitation,
  withdrawn: AbortSignal,
  log: (line: string) => void,
): Promise<ElicitationAnswer> {
  const known = requestContext.getStore()?.operation
  const candidates = known && open.has(known) ? [known] : [...open].filter(({ during }) => during === "call")
  const stillOpen = Effect.sync(() => candidates.filter((call) => open.has(call)))
  const calls = await Effect.runPromise(Effect.repeat(stillOpen, { schedule: WHILE_AMBIGUOUS, until: isOneSession }))
  if (!isOneSession(calls))
    log("[switchboard] A question was declined: it could be about the calls of several sessions.")
  const asked = calls.findLast(({ caller }) => caller?.elicit)
  if (!asked?.caller?.elicit || !isOneSession(calls)) return { action: "decline" }
  const signal = AbortSignal.any([withdrawn, asked.signal])
  for (const { countdown } of calls) countdown.pauses++
  try {
    return await Effect.runPromise(asked.caller.elicit(question), { signal })
  } catch (error) {
    if (!signal.aborted) log(`[switchboard] A question could not be asked: ${String(error)}`)
    return { action: "cancel" }
  } finally {
    for (const { countdown } of calls) countdown.pauses--
  }
}
