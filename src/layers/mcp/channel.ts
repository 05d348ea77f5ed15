import type { RequestId, Transport } from "@modelcontextprotocol/client"
import type * as Effect from "effect/Effect"
import type { Handshake } from "../../domain/catalog.ts"
import type { ServerError } from "../../domain/errors.ts"

export interface ChannelTransport extends Transport {
  /** A request has had an answer that the SDK cannot read, and will get no other. */
  onmalformed?: ((id: RequestId, reason: ServerError) => void) | undefined
}

/** What carries messages to one server: a process, or an HTTP client. Its scope closes it. */
export interface Channel {
  /** In the order to try them. */
  readonly handshakes: ReadonlyArray<Handshake>
  /** A process gives the same transport for every attempt, so that it is spawned once. */
  transport(handshake: Handshake): ChannelTransport
  /** What the server has printed in place of an answer. */
  strayText?(): string | undefined
  /** Called once a handshake has succeeded, on the transport that was asked for last. */
  connected?(): void
  hasSession(): boolean
  readonly memoryBytes: Effect.Effect<number | undefined>
}

export const LEGACY: Handshake = { era: "legacy", sse: false }
export const MODERN: Handshake = { era: "modern", sse: false }
export const SSE: Handshake = { era: "legacy", sse: true }
