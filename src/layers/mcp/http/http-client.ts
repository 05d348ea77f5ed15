import http from "node:http"
import https from "node:https"
import type { Readable } from "node:stream"
import * as Predicate from "effect/Predicate"
import manifest from "../../../../package.json" with { type: "json" }
import type { ServerError } from "../../../domain/errors.ts"
import { LIMITS } from "../../../domain/limits.ts"
import { pollIo } from "../../../services/countdown.ts"
import { messageTooLarge, type Redact } from "../failures.ts"
import { agentFor } from "./agent.ts"
import { ACCEPT_ENCODING, decoded } from "./encodings.ts"
import { networkFailure } from "./network-failure.ts"

export interface Observer {
  /** From now on the server may receive the request. */
  sent?(): void
  /** An event stream was dropped for its size. */
  overflowed?(reason: ServerError): void
}

/**
 * `fetch` on Node's own HTTP client. Unlike the global one it says when a request has left, bounds a message,
 * honours the proxy variables, sets no time limit of its own, and never follows a redirect.
 */
export class HttpClient {
  readonly #agents = new Map<string, Promise<http.Agent>>()
  readonly #redact: Redact
  readonly #keepAlive: boolean

  constructor(redact: Redact, keepAlive: boolean) {
    this.#redact = redact
    this.#keepAlive = keepAlive
  }

  /** Fails with a `ServerError`, or with the reason of an abort. */
  async fetch(address: string | URL, init: RequestInit = {}, observer: Observer = {}): Promise<Response> {
    const url = new URL(address)
    try {
      const agent = await this.#agent(url)
      // So that a kept socket which the server has closed is not reused.
      await pollIo()
      const incoming = await this.#send(agent, url, init, observer)
      const headers = new Headers()
      for (const [name, values = []] of Object.entries(incoming.headers)) {
        for (const value of [values].flat()) headers.append(name, value)
      }
      const { statusCode: status = 500 } = incoming
      const streams = status === 200 && /^text\/event-stream/i.test(headers.get("content-type") ?? "")
      const content = decoded(incoming, incoming.headers["content-encoding"])
      const body = streams
        ? eventStream(incoming, content, observer)
        : await wholeBody(content).finally(() => incoming.complete || incoming.destroy())
      return new Response(body, { status, headers })
    } catch (error) {
      throw init.signal?.aborted ? init.signal.reason : networkFailure(error, url, this.#redact)
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#agents.values()].map(async (agent) => (await agent).destroy()))
  }

  #agent(url: URL): Promise<http.Agent> {
    const agent = this.#agents.get(url.origin) ?? agentFor(url, this.#keepAlive)
    this.#agents.set(url.origin, agent)
    return agent
  }

  #send(agent: http.Agent, url: URL, init: RequestInit, observer: Observer): Promise<http.IncomingMessage> {
    const { method = "GET", signal, body } = init
    const headers = {
      "user-agent": `${manifest.name}/${manifest.version}`,
      "accept-encoding": ACCEPT_ENCODING,
      ...Object.fromEntries(new Headers(init.headers)),
    }
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted()
      const request = (url.protocol === "https:" ? https : http).request(url, { method, headers, agent }, resolve)
      // Destroyed without an error, which could be emitted on a socket with no listener and end the process.
      const abort = (): void => {
        request.destroy()
        reject(signal?.reason)
      }
      signal?.addEventListener("abort", abort)
      request.once("close", () => signal?.removeEventListener("abort", abort)).on("error", reject)
      request.once("socket", (socket) => {
        if (request.reusedSocket && (socket.readableEnded || !socket.writable)) {
          resolve(this.#send(agent, url, init, observer))
          request.destroy()
        } else if (Predicate.hasProperty(socket, "secureConnecting") && socket.secureConnecting) {
          socket.prependOnceListener("secureConnect", () => observer.sent?.())
        } else if (socket.connecting) {
          socket.prependOnceListener("connect", () => observer.sent?.())
        } else observer.sent?.()
      })
      request.end(body instanceof URLSearchParams ? body.toString() : (body ?? undefined))
    })
  }
}

async function wholeBody(incoming: AsyncIterable<Buffer>): Promise<Buffer<ArrayBuffer> | null> {
  const chunks: Array<Buffer> = []
  let size = 0
  for await (const chunk of incoming) {
    size += chunk.length
    if (size > LIMITS.messageBytes) throw messageTooLarge()
    chunks.push(chunk)
  }
  return size > 0 ? Buffer.concat(chunks) : null
}

function eventStream(
  incoming: Readable,
  content: AsyncIterable<Buffer>,
  observer: Observer,
): ReadableStream<Uint8Array> {
  const chunks: AsyncIterator<Buffer> = content[Symbol.asyncIterator]()
  let sinceLastEvent = 0
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next()
      if (done) return controller.close()
      sinceLastEvent = value.includes("\n\n") || value.includes("\n\r\n") ? 0 : sinceLastEvent + value.length
      if (sinceLastEvent <= LIMITS.messageBytes) return controller.enqueue(value)
      const reason = messageTooLarge()
      observer.overflowed?.(reason)
      incoming.destroy()
      throw reason
    },
    cancel: () => void incoming.destroy(),
  })
}
