import {
  isSpecType,
  type JSONRPCMessage,
  type RequestId,
  type Result,
  type Transport,
} from "@modelcontextprotocol/client"
import { ConnectionLost } from "../../domain/errors.ts"
import type { ChannelTransport } from "./channel.ts"
import { type Operation, requestContext, type RequestTracker } from "./request-tracker.ts"

/** Where a listing's tools wait while the SDK reads the result: it would reject them all for one bad tool. */
export const UNCHECKED_TOOLS = "switchboard/tools"

function withoutStrictFields({ method, operation }: PendingRequest, result: Result): Result {
  // A result that does not say otherwise is complete. The SDK would refuse it from a 2026 server.
  const complete = { resultType: "complete", ...result }
  const tools = operation.showsTools ? [result["tools"]].flat().filter(isSpecType.Tool) : []
  return method === "tools/list" ? { ...complete, tools, [UNCHECKED_TOOLS]: result["tools"] } : complete
}

interface PendingRequest {
  readonly method: string
  readonly operation: Operation
  readonly forget: () => void
}

/** Ties each request, and its answer, to its operation. Closing it leaves the inner transport to its channel. */
export class TrackedTransport implements Transport {
  readonly #inner: Transport
  readonly #tracker: RequestTracker
  readonly #pending = new Map<RequestId, PendingRequest>()
  readonly hasPerRequestStream: boolean
  onmessage: Transport["onmessage"]
  onclose: Transport["onclose"]

  constructor(inner: ChannelTransport, tracker: RequestTracker) {
    this.#inner = inner
    this.#tracker = tracker
    this.hasPerRequestStream = inner.hasPerRequestStream === true
    inner.onmessage = (message) => this.#receive(message)
    inner.onmalformed = (id, reason) => this.#pending.get(id)?.operation.fail(reason)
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
      return requestContext.run({ caller }, () => this.#inner.send(message, options))
    }
    const { id, method } = message
    const forget = (): void => {
      this.#pending.delete(id)
      operation.signal.removeEventListener("abort", forget)
    }
    operation.lastRequestId = Number(id)
    this.#pending.set(id, { method, operation, forget })
    operation.signal.addEventListener("abort", forget)
    // The SDK would wait out the whole time limit for an answer whose stream has ended.
    const onRequestStreamEnd = (): void =>
      this.#pending.get(id)?.operation.fail(new ConnectionLost({ detail: "the response ended without an answer" }))
    // `initialize` is never aborted: only its answer names the session, which we must delete.
    if (method === "initialize") return requestContext.run({}, () => this.#inner.send(message, { onRequestStreamEnd }))
    return this.#inner.send(message, { ...options, requestSignal: operation.signal, onRequestStreamEnd })
  }

  #receive(message: JSONRPCMessage): void {
    const id = "method" in message ? undefined : message.id
    this.#tracker.received(id === undefined ? undefined : Number(id))
    // Some servers send a numeric id back as text, which the SDK accepts.
    const pending = id === undefined ? undefined : (this.#pending.get(id) ?? this.#pending.get(Number(id)))
    if (!pending) return this.onmessage?.(message)
    const { operation, forget } = pending
    forget()
    const answer = "result" in message ? { ...message, result: withoutStrictFields(pending, message.result) } : message
    requestContext.run({ caller: operation.caller, operation }, () => this.onmessage?.(answer))
  }
}
