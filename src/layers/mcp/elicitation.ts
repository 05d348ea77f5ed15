import { type ElicitResult, ProtocolError } from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Result from "effect/Result"
import * as Schedule from "effect/Schedule"
import type { JsonObject } from "../../domain/catalog.ts"
import { causedBy, Rejected } from "../../domain/errors.ts"
import { NEEDS_LINK } from "../../domain/explain.ts"
import type { ConnectRequest, Elicitation, ElicitationAnswer } from "../../services/ports/connector.ts"
import { type Operation, type RequestTracker, requestContext } from "./request-tracker.ts"

const WHILE_AMBIGUOUS = Schedule.spaced("50 millis").pipe(Schedule.upTo({ duration: "5 seconds" }))

const isOneSession = (calls: ReadonlyArray<Operation>): boolean =>
  new Set(calls.map(({ caller }) => caller?.sessionId)).size <= 1

/**
 * Puts a server's question to the caller whose request raised it. Before 2026, a question on a shared stream does not
 * name its request. The call that asks cannot end without an answer, so other sessions' calls are given time to end.
 */
async function ask(
  { open }: RequestTracker,
  question: Elicitation,
  withdrawn: AbortSignal,
  log: (line: string) => void,
): Promise<ElicitationAnswer> {
  const known = requestContext.getStore()?.operation
  const candidates = known && open.has(known) ? [known] : [...open].filter(({ during }) => during === "call")
  const stillOpen = Effect.sync(() => candidates.filter((call) => open.has(call)))
  const calls = await Effect.runPromise(Effect.repeat(stillOpen, { schedule: WHILE_AMBIGUOUS, until: isOneSession }))
  if (!isOneSession(calls)) {
    const why = "it could be about the calls of several sessions"
    log(`[switchboard] A question was declined: ${why}.`)
    await Effect.runPromise(
      Effect.forEach(calls, ({ caller }) => caller?.noteUnasked?.(question.server, why) ?? Effect.void),
    )
  }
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

/** Only a web address is shown as one to open. */
function linkIn({ url, message }: JsonObject): { readonly url: string; readonly message: string } | undefined {
  const parsed = Predicate.isString(url) ? URL.parse(url) : null
  if (!parsed || !/^https?:$/.test(parsed.protocol)) return undefined
  return { url: parsed.href, message: Predicate.isString(message) ? message : "" }
}

const defaultsOf = ({ properties }: JsonObject): JsonObject =>
  Record.filterMap(Predicate.isObject(properties) ? properties : {}, (field) =>
    Predicate.hasProperty(field, "default") ? Result.succeed(field.default) : Result.failVoid,
  )

/** Answers the parameters of an `elicitation/create`: a form, whose skipped fields take their defaults, or a link. */
export async function elicit(
  { server, onLog }: ConnectRequest,
  tracker: RequestTracker,
  params: JsonObject,
  withdrawn: AbortSignal,
): Promise<ElicitResult> {
  const { message, requestedSchema } = params
  if (!Predicate.isObject(requestedSchema)) {
    const link = linkIn(params)
    if (!link) onLog("[switchboard] A link was declined: it is no http or https address.")
    const answer = link && (await ask(tracker, { server, ...link, requestedSchema: {} }, withdrawn, onLog))
    return { action: answer?.action ?? "decline" }
  }
  const answer = await ask(tracker, { server, message: String(message), requestedSchema }, withdrawn, onLog)
  if (answer.action !== "accept") return { action: answer.action }
  return { action: "accept", content: Object.assign({}, defaultsOf(requestedSchema), answer.content) }
}

/**
 * Shows the user the links of a request that failed for want of them, and gives the error to report, which names
 * them. The request is not sent again: a tool can raise this error halfway through its work.
 */
export async function withLinksShown(
  request: ConnectRequest,
  tracker: RequestTracker,
  error: unknown,
  signal: AbortSignal,
): Promise<unknown> {
  if (!(error instanceof ProtocolError) || error.code !== NEEDS_LINK) return error
  const given = Predicate.hasProperty(error.data, "elicitations") ? error.data.elicitations : error.data
  const links = [given].flat().flatMap((each) => (Predicate.isObject(each) && linkIn(each)) || [])
  if (links.length === 0) return error
  const lines: Array<string> = []
  for (const link of links) {
    const { action } = await elicit(request, tracker, link, signal)
    lines.push(`${link.message} ${link.url}${action === "accept" ? " (the user says that this is done)" : ""}`.trim())
  }
  return causedBy(error, new Rejected({ code: error.code, detail: request.redact(lines.join("\n")) }))
}
