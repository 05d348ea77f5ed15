import type { Transport } from "@modelcontextprotocol/client"
import type * as Effect from "effect/Effect"
import type { Handshake } from "../../domain/catalog.ts"

/** What carries messages to one server: a process, or an HTTP client. Its scope closes it. */
export interface Channel {
  /** In the order to try them. */
  readonly handshakes: ReadonlyArray<Handshake>
  /** For the next attempt. A process gives the same transport every time, so that it is spawned once. */
  transport(handshake: Handshake): Transport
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
