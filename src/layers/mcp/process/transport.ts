import { isUtf8 } from "node:buffer"
import type { ChildProcessWithoutNullStreams } from "node:child_process"
import { stripVTControlCharacters } from "node:util"
import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client"
import { ConnectionLost, Exited } from "../../../domain/errors.ts"
import { LIMITS } from "../../../domain/limits.ts"
import type { ConnectRequest } from "../../../services/ports/connector.ts"
import { pollIo } from "../../../services/countdown.ts"
import { excerpt, LOG_LINE_LENGTH, messageTooLarge } from "../failures.ts"
import { requestContext, type RequestTracker } from "../request-tracker.ts"
import { waitAtMost } from "../wait.ts"
import type * as Framing from "./framing.ts"
import { LastOutput } from "./last-output.ts"
import { readLines } from "./lines.ts"

/** More than a log line holds, so that a secret at its end is still whole when it is redacted. */
const OUTPUT_LINE_BYTES = 16_384
/** A grandchild can hold the pipes open after the exit. */
const LAST_OUTPUT_MS = 200
/** A closed pipe is usually the first sign of an exit, whose code says more. */
const EXIT_AFTER_PIPE_MS = 1000

/** Output that is not UTF-8 is marked, and only its ASCII is kept. A long line may be cut within a character. */
function textOf(output: Buffer): string {
  const isText = output.length >= OUTPUT_LINE_BYTES || isUtf8(output)
  const text = isText
    ? output.toString("utf8", 0, OUTPUT_LINE_BYTES)
    : `${output.toString("latin1").replace(/[\x80-\xff]+/g, "?")} [not UTF-8]`
  return stripVTControlCharacters(text).trimEnd()
}

/** The SDK's framing over a child's pipes. Whatever else the child prints goes to its log. */
export class ProcessTransport implements Transport {
  readonly #child: ChildProcessWithoutNullStreams
  readonly #request: ConnectRequest
  readonly #unfinished: () => Buffer
  readonly #lastOutput = new LastOutput()
  #framing: typeof Framing | undefined
  #lastStray = ""
  #reader: Framing.LineReader | undefined
  onmessage: Transport["onmessage"]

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
      this.#reader?.flush()
      // Lets the last answers reach their callers.
      await pollIo()
      const { exitCode: code, signalCode: signal } = child
      tracker.abort(
        code === null && signal === null
          ? new ConnectionLost({ detail: "the server closed its standard input or output" })
          : new Exited({
              code,
              signal,
              lastLines: this.#lastOutput.lines().map((line) => excerpt(line, request.redact)),
            }),
      )
    })
  }

  /** Until now nothing has been asked, so whatever the child prints is for the log. */
  async start(): Promise<void> {
    this.#framing = await import("./framing.ts")
    this.#reader ??= new this.#framing.LineReader((message) => this.onmessage?.(message))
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
    return excerpt(`${this.#lastStray} ${textOf(this.#unfinished())}`, this.#request.redact) || undefined
  }

  #receive(line: Buffer): void {
    const stray = this.#reader ? this.#reader.read(line) : line
    if (stray) this.#lastStray = this.#log(stray) || this.#lastStray
  }

  /** Gives the line as it was logged. */
  #log(output: Buffer): string {
    const { redact, onLog } = this.#request
    const text = textOf(output)
    const line = text.length > LOG_LINE_LENGTH ? `${redact(text).slice(0, LOG_LINE_LENGTH)}…` : text
    if (!line) return line
    this.#lastOutput.add(line)
    onLog(line)
    return line
  }
}
