import { AsyncLocalStorage } from "node:async_hooks"
import type { JSONRPCMessage, RequestOptions } from "@modelcontextprotocol/client"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import { ConnectionLost, type Rejected, type ServerError, TimedOut, Unanswered } from "../../domain/errors.ts"
import { MAX_DELAY_MS } from "../../domain/limits.ts"
import type { Caller, ConnectRequest, RequestError } from "../../services/ports/connector.ts"
import { Countdown } from "../../services/countdown.ts"
import { AbandonedCalls } from "./abandoned-calls.ts"
import type { Redact } from "./failures.ts"
import { waitAtMost } from "./wait.ts"

export interface OperationOptions {
  readonly during: TimedOut["during"]
  readonly limitMs: number
  readonly caller?: Caller
  /** Lets the SDK see the tools of a listing, which are otherwise kept from its validation. */
  readonly showsTools?: boolean
}

/** One thing that a caller waits for. It may take several requests: pages, or rounds of questions. */
export interface Operation extends OperationOptions {
  /** Aborted once nobody waits any more. Nothing is sent for the operation after that. */
  readonly signal: AbortSignal
  readonly countdown: Countdown
  /** How many of its requests the server may have processed. At zero it certainly did not run. */
  deliveries: number
  readonly requestIds: Array<number>
  fail(reason: ServerError | Rejected): void
}

/** Whom the message being sent or received concerns. The SDK cannot pass that from a call down to its transport. */
export const requestContext = new AsyncLocalStorage<{
  readonly caller?: Caller
  readonly operation?: Operation
  readonly message?: JSONRPCMessage
}>()

/** How long a lost connection stays open, so that requests under way can learn that they were not processed. */
const SETTLE_MS = 2000

/** The operations of one connection: their time limits, their cancellation, and whether each may have run. */
export class RequestTracker {
  readonly #request: ConnectRequest
  readonly #lost = Deferred.makeUnsafe<ServerError>()
  readonly #idle = Latch.makeUnsafe(true)
  #loss: ServerError | undefined

  readonly abandoned = new AbandonedCalls()
  readonly open = new Set<Operation>()
  readonly lost: Effect.Effect<ServerError> = Deferred.await(this.#lost)

  constructor(request: ConnectRequest) {
    this.#request = request
  }

  /** `classify` is passed in because it needs the SDK, and a server is started before that has loaded. */
  run<A>(
    options: OperationOptions,
    send: (options: RequestOptions, operation: Operation) => Promise<A>,
    classify: (error: unknown, redact: Redact) => ServerError | Rejected,
  ): Effect.Effect<A, RequestError> {
    const { server, redact } = this.#request
    const { during, limitMs, caller } = options
    return Effect.suspend(() => {
      if (this.#loss) return Effect.fail(new Unanswered({ server, mayHaveRun: false, reason: this.#loss }))
      const outcome = Deferred.makeUnsafe<A, RequestError>()
      const controller = new AbortController()
      const countdown = new Countdown(limitMs)
      const finish = (): boolean => {
        const wasOpen = this.open.delete(operation)
        if (this.open.size === 0) this.#idle.openUnsafe()
        return wasOpen
      }
      const cancel = (): void => {
        if (finish()) requestContext.run({ caller }, () => controller.abort("The client no longer waits for this"))
      }
      const abandon = (): void => {
        const { deliveries, requestIds } = operation
        if (this.open.has(operation) && during === "call" && deliveries > 0) this.abandoned.add(requestIds.at(-1) ?? 0)
        cancel()
      }
      const fail: Operation["fail"] = (reason) => {
        if (reason._tag === "TimedOut") abandon()
        else cancel()
        const mayHaveRun = operation.deliveries > 0
        const error = reason._tag === "Rejected" ? reason : new Unanswered({ server, mayHaveRun, reason })
        Deferred.doneUnsafe(outcome, Effect.fail(error))
      }
      const operation: Operation = {
        ...options,
        signal: controller.signal,
        countdown,
        deliveries: 0,
        requestIds: [],
        fail,
      }
      this.open.add(operation)
      this.#idle.closeUnsafe()
      // A handler makes the SDK ask for progress, with the request's id as the token. `progressed` takes the reports.
      const onprogress = during === "call" ? () => {} : undefined
      const sdkOptions = { signal: operation.signal, timeout: MAX_DELAY_MS, onprogress }
      requestContext.run({ caller, operation }, send, sdkOptions, operation).then(
        (value) => finish() && Deferred.doneUnsafe(outcome, Effect.succeed(value)),
        (error: unknown) => fail(classify(error, redact)),
      )
      const timeOut = Effect.map(countdown.expired, () => fail(new TimedOut({ during, limitMs })))
      return Deferred.await(outcome).pipe(
        Effect.raceFirst(Effect.andThen(timeOut, Effect.never)),
        Effect.ensuring(Effect.sync(abandon)),
      )
    })
  }

  isBusy(): boolean {
    return [...this.open].some(({ during }) => during === "call") || (this.abandoned.exist && !this.#loss)
  }

  /** Any message shows that the server is alive. `answeredId` is the request that it answers, if any. */
  received(answeredId: number | undefined): void {
    for (const { during, countdown } of this.open) if (during === "probe") countdown.restart()
    this.abandoned.silence.restart()
    if (answeredId !== undefined) this.abandoned.answered(answeredId)
    this.#request.onSignOfLife()
  }

  /** Restarts a call's time limit. Some servers make up a token, which is `NaN` here and can only mean a sole call. */
  progressed(token: number): void {
    const calls = [...this.open].filter(({ during }) => during === "call")
    const isSole = Number.isNaN(token) && calls.length === 1
    calls.find(({ requestIds }) => isSole || requestIds.includes(token))?.countdown.restart()
  }

  /** No new request can succeed. Those under way still get their own answers. */
  markLost(reason: ServerError): void {
    this.#loss ??= reason
    Deferred.doneUnsafe(this.#lost, Effect.succeed(reason))
  }

  /** No answer can arrive any more. */
  abort(reason: ServerError): void {
    const open = [...this.open]
    this.markLost(reason)
    for (const operation of open) operation.fail(reason)
  }

  async close(): Promise<void> {
    if (this.#loss) await waitAtMost(SETTLE_MS, Effect.runPromise(this.#idle.await))
    this.abort(this.#loss ?? new ConnectionLost({ detail: "the connection was closed" }))
  }
}
