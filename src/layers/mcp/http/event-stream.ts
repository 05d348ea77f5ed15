import type { RequestId } from "@modelcontextprotocol/client"
import { createParser, type EventSourceMessage } from "eventsource-parser"
import { jsonOf, parseMessages } from "../messages/parse.ts"

/** Rewrites each event's message. The stream is read as Latin-1, which keeps its bytes for the test of their encoding. */
export function rewriteEvents(
  requestId: RequestId | undefined,
  log: (line: string) => void,
): TransformStream<Uint8Array, Uint8Array> {
  let parser: ReturnType<typeof createParser>
  return new TransformStream({
    start(controller) {
      const write = (text: string, encoding: BufferEncoding): void => controller.enqueue(Buffer.from(text, encoding))
      function onEvent({ id, event = "message", data }: EventSourceMessage): void {
        const idField = id === undefined ? "" : `id: ${id}\n`
        if (event !== "message")
          return write(`${idField}event: ${event}\ndata: ${data.replaceAll("\n", "\ndata: ")}\n\n`, "latin1")
        const bytes = Buffer.from(data, "latin1")
        const parsed = parseMessages(bytes, requestId)
        if (parsed.length === 0 && data.trim()) log(bytes.toString())
        for (const each of parsed.slice(0, -1)) write(`data: ${jsonOf(each).replaceAll("\n", " ")}\n\n`, "utf8")
        // An event with no message still gives the id to resume from.
        write(idField, "latin1")
        write(`data: ${parsed.slice(-1).map(jsonOf).join().replaceAll("\n", " ")}\n\n`, "utf8")
      }
      parser = createParser({ onEvent, onRetry: (ms) => write(`retry: ${ms}\n`, "latin1") })
    },
    transform: (chunk) => parser.feed(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString("latin1")),
    // Some servers leave out the blank line after their last event.
    flush: () => parser.feed("\n\n"),
  })
}
