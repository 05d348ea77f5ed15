import type { JSONRPCMessage, JSONRPCResponse, RequestId, Transport } from "@modelcontextprotocol/client"
import { ConnectionLost, invalid, ProtocolFault, type ServerError } from "../../domain/errors.ts"
import { serverReason } from "../../domain/reasons/server.ts"
import { excerpt, type Redact } from "./failures.ts"
import { isUnreadable, type Unreadable } from "./messages/parse.ts"
import { wrapResult } from "./messages/results.ts"
import { type Operation, requestContext, type RequestTracker } from "./request-tracker.ts"

interface PendingRequest {
  readonly method: string
  readonly operation: Operation
  readonly forget: () => void
}

const unreadableFailure = (answer: typeof Unreadable.Type, redact: Redact): ServerError =>
  answer.isUtf8
    ? new ProtocolFault({
        detail: `its answer is not valid JSON-RPC: ${excerpt(answer["switchboard/unreadable"], redact)}`,
      })
    : invalid(serverReason("notUtf8"))

/** Ties each request, and its answer, to its operation. Closing it leaves the inner transport to its channel. */
export class TrackedTransport implements Transport {
  readonly #inner: Transport
  readonly #tracker: RequestTracker
  readonly #redact: Redact
  readonly #pending = new Map<RequestId, PendingRequest>()
  readonly hasPerRequestStream: boolean
  onmessage: Transport["onmessage"]
  onclose: Transport["onclose"]

  constructor(inner: Transport, tracker: RequestTracker, redact: Redact) {
    this.#inner = inner
    this.#tracker = tracker
    this.#redact = redact
    this.hasPerRequestStream = inner.hasPerRequestStream === true
    inner.onmessage = (message) => this.#receive(message)
  }

  start(): Promise<void> {
    return this.#inner.start()
  }

  setProtocolVersion(version: string): void {
    this.#inner.setProtocolVersion?.(version)
  }

  async close(): Promise<void> {
    this.onclose?.()
  }

  send(message: JSONRPCMessage, options?: Parameters<Transport["send"]>[1]): Promise<void> {
    const { caller, operation } = requestContext.getStore() ?? {}
    // A notification or a reply carries the caller's headers, but does not count as a delivery of the call.
    if (!operation || !("method" in message && "id" in message)) {
      return requestContext.run({ caller, message }, () => this.#inner.send(message, options))
    }
    const { id, method } = message
    const forget = (): void => {
      this.#pending.delete(id)
      operation.signal.removeEventListener("abort", forget)
    }
    operation.requestIds.push(Number(id))
    this.#pending.set(id, { method, operation, forget })
    operation.signal.addEventListener("abort", forget)
    // The SDK would wait out the whole time limit for an answer whose stream has ended.
    const onRequestStreamEnd = (): void =>
      this.#pending.get(id)?.operation.fail(new ConnectionLost({ detail: "the response ended without an answer" }))
    // `initialize` is never aborted: only its answer names the session, which we must delete.
    if (method === "initialize")
      return requestContext.run({ message }, () => this.#inner.send(message, { onRequestStreamEnd }))
    const tied = { ...options, requestSignal: operation.signal, onRequestStreamEnd }
    return requestContext.run({ caller, operation, message }, () => this.#inner.send(message, tied))
  }

  #receive(message: JSONRPCMessage): void {
    if (!("method" in message)) return this.#answer(message)
    this.#tracker.received(undefined)
    // The SDK forgets a request's progress token at its answer, but a task goes on reporting under it.
    if (message.method === "notifications/progress") this.#tracker.progressed(Number(message.params?.["progressToken"]))
    else this.onmessage?.(message)
  }

  #answer(answer: JSONRPCResponse): void {
    const { id = NaN } = answer
    this.#tracker.received(Number(id))
    // Some servers send a numeric id back as text, which the SDK accepts.
    const pending = this.#pending.get(id) ?? this.#pending.get(Number(id))
    if (!pending) return this.onmessage?.(answer)
    const { method, operation, forget } = pending
    forget()
    const result = "result" in answer ? answer.result : undefined
    if (isUnreadable(result)) return operation.fail(unreadableFailure(result, this.#redact))
    const shown = result ? { ...answer, result: wrapResult(method, result, operation.showsTools) } : answer
    requestContext.run({ caller: operation.caller, operation }, () => this.onmessage?.(shown))
  }
}
