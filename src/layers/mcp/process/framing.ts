import type { JSONRPCMessage } from "@modelcontextprotocol/client"
import { pollIo } from "../../../services/countdown.ts"
import { isUnreadable, parseMessages } from "../messages/parse.ts"

export { serializeMessage as serialize } from "@modelcontextprotocol/client"

const MESSAGE_START = /\{\s*"(?:jsonrpc|id|result|error|method|params)"/g
const MOST_STARTS = 8
const LONGEST_TEXT = 2 ** 20
const SERVER_METHODS = /^(?:notifications\/(?!initialized|cancelled)|elicitation\/|roots\/)/

/** How long a message that follows text waits for the same message on a line of its own. */
const HOLD_MS = 200

const keyOf = (message: JSONRPCMessage): string =>
  `${"method" in message ? message.method : ""} ${"id" in message ? message.id : ""}`

/** A server's trace of what it received shows our own requests and replies. */
const isFromServer = (message: JSONRPCMessage): boolean =>
  "method" in message
    ? SERVER_METHODS.test(message.method)
    : !("result" in message && ("action" in message.result || "roots" in message.result))

const isReadable = (message: JSONRPCMessage): boolean => !("result" in message && isUnreadable(message.result))

/** The text before a message may hold JSON too, so several starts are tried. */
function messagesAfterText(line: Buffer): Array<{ readonly index: number; readonly message: JSONRPCMessage }> {
  const starts = [...line.toString("latin1", 0, LONGEST_TEXT).matchAll(MESSAGE_START)].filter(({ index }) => index > 0)
  return starts
    .slice(0, MOST_STARTS)
    .flatMap(({ index }) => parseMessages(line.subarray(index)).map(({ message }) => ({ index, message })))
}

/**
 * Finds the messages in a server's lines. Text printed with no line break runs into the message after it. But a line
 * such as `Sending {...}` may also be a trace, so a message after text counts only if no plain one takes its place.
 */
export class LineReader {
  readonly #onMessage: (message: JSONRPCMessage) => void
  readonly #held = new Map<string, { readonly message: JSONRPCMessage; readonly timer: NodeJS.Timeout }>()

  constructor(onMessage: (message: JSONRPCMessage) => void) {
    this.#onMessage = onMessage
  }

  /** Gives the part of the line that is for the log. */
  read(line: Buffer): Buffer | undefined {
    const whole = parseMessages(line).map(({ message }) => message)
    const embedded = whole.some(isReadable) ? [] : messagesAfterText(line)
    const found = embedded.find(({ message }) => isReadable(message)) ?? (whole.length > 0 ? undefined : embedded[0])
    if (found && isFromServer(found.message)) {
      this.#hold(found.message)
      return line.subarray(0, found.index)
    }
    if (found) return line
    for (const message of whole) this.#deliver(message)
    // An error that names no request reaches no caller.
    return whole.some((message) => "method" in message || message.id !== undefined) ? undefined : line
  }

  /** No further line will come. */
  flush(): void {
    for (const { message } of this.#held.values()) this.#deliver(message)
  }

  #hold(message: JSONRPCMessage): void {
    // A notification does no harm if it comes twice.
    if (!("id" in message)) return this.#onMessage(message)
    const key = keyOf(message)
    const expire = () => pollIo().then(() => this.#held.get(key)?.message === message && this.#deliver(message))
    this.#release(key)
    this.#held.set(key, { message, timer: setTimeout(expire, HOLD_MS) })
  }

  #release(key: string): void {
    clearTimeout(this.#held.get(key)?.timer)
    this.#held.delete(key)
  }

  #deliver(message: JSONRPCMessage): void {
    this.#release(keyOf(message))
    this.#onMessage(message)
  }
}
