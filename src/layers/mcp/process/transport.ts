import type { ChildProcessWithoutNullStreams } from "node:child_process"
import { stripVTControlCharacters } from "node:util"
import type { JSONRPCMessage } from "@modelcontextprotocol/client"
import { ConnectionLost, Exited, ProtocolFault } from "../../../domain/errors.ts"
import { LIMITS } from "../../../domain/limits.ts"
import type { ConnectRequest } from "../../../services/ports/connector.ts"
import type { ChannelTransport } from "../channel.ts"
import { excerpt, LOG_LINE_LENGTH, messageTooLarge } from "../failures.ts"
import { requestContext, type RequestTracker } from "../request-tracker.ts"
import { waitAtMost } from "../wait.ts"
import type * as Framing from "./framing.ts"
import { readLines } from "./lines.ts"

/** More than a log line holds, so that a secret at its end is still whole when it is redacted. */
const OUTPUT_LINE_BYTES = 16_384
const LAST_LINES = 10
/** A grandchild can hold the pipes open after the exit. */
const LAST_OUTPUT_MS = 200
/** A closed pipe is usually the first sign of an exit, whose code says more. */
const EXIT_AFTER_PIPE_MS = 1000

/** The SDK's framing over a child's pipes. Whatever else the child prints goes to its log. */
export class ProcessTransport implements ChannelTransport {
  readonly #child: ChildProcessWithoutNullStreams
  readonly #request: ConnectRequest
  readonly #unfinished: () => string
  readonly #lastLines: Array<string> = []
  #framing: typeof Framing | undefined
  #lastStray = ""
  #hasSpoken = false
  onmessage: ChannelTransport["onmessage"]
  onmalformed: ChannelTransport["onmalformed"]

  constructor(child: ChildProcessWithoutNullStreams, request: ConnectRequest, tracker: RequestTracker) {
    this.#child = child
    this.#request = request
    this.#unfinished = readLines(child.stdout, LIMITS.messageBytes, (line, cut) =>
      cut ? tracker.abort(messageTooLarge()) : this.#receive(line),
    )
    readLines(child.stderr, OUTPUT_LINE_BYTES, (line) => this.#log(line))

    const exited = new Promise((resolve) => child.once("exit", resolve))
    const drained = new Promise((resolve) => child.once("close", resolve))
    const pipeClosed = new Promise((resolve) => {
      child.stdout.once("close", resolve)
      child.stdin.on("error", resolve)
    })
    void Promise.race([exited, pipeClosed]).then(async () => {
      await waitAtMost(EXIT_AFTER_PIPE_MS, exited)
      await waitAtMost(LAST_OUTPUT_MS, drained)
      const { exitCode: code, signalCode: signal } = child
      tracker.abort(
        code === null && signal === null
          ? new ConnectionLost({ detail: "the server closed its standard input or output" })
          : new Exited({ code, signal, lastLines: this.#lastLines.map((line) => excerpt(line, request.redact)) }),
      )
    })
  }

  /** Until now nothing has been asked, so whatever the child prints is for the log. */
  async start(): Promise<void> {
    this.#framing = await import("./framing.ts")
  }

  async close(): Promise<void> {}

  /** A write that fails is not reported here: the exit that follows fails the operation, with its cause. */
  async send(message: JSONRPCMessage): Promise<void> {
    const { stdin } = this.#child
    if (!stdin.writable || !this.#framing) return
    const operation = requestContext.getStore()?.operation
    const line = this.#framing.serialize(message)
    if (operation) operation.deliveries++
    // Only a write that fails on the spot proves that nothing arrived.
    stdin.write(line)
    if (operation && stdin.errored) operation.deliveries--
  }

  strayText(): string | undefined {
    return excerpt(`${this.#lastStray} ${this.#unfinished()}`, this.#request.redact) || undefined
  }

  #receive(line: string): void {
    const message = this.#framing?.parse(line) ?? this.#afterBanner(line)
    if (message) {
      this.#hasSpoken = true
      return this.onmessage?.(message)
    }
    this.#lastStray = line
    this.#log(line)
    const id = this.#framing?.idAnswered(line)
    if (id === undefined) return
    const detail = `its answer is not valid JSON-RPC: ${excerpt(line, this.#request.redact)}`
    this.onmalformed?.(id, new ProtocolFault({ detail }))
  }

  /** A banner with no line break runs into the first answer. Later on, such a line could be a server's own trace. */
  #afterBanner(line: string): JSONRPCMessage | undefined {
    const start = this.#hasSpoken ? -1 : line.indexOf('{"')
    const message = start > 0 ? this.#framing?.parse(line.slice(start)) : undefined
    if (!message || "method" in message) return undefined
    this.#log(line.slice(0, start))
    return message
  }

  #log(output: string): void {
    const { redact, onLog } = this.#request
    const text = stripVTControlCharacters(output.slice(0, OUTPUT_LINE_BYTES)).trimEnd()
    const line = text.length > LOG_LINE_LENGTH ? `${redact(text).slice(0, LOG_LINE_LENGTH)}…` : text
    if (!line) return
    if (this.#lastLines.push(line) > LAST_LINES) this.#lastLines.shift()
    onLog(line)
  }
}
