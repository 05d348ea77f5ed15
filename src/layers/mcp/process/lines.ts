import type { Readable } from "node:stream"

const NEWLINE = 10

/**
 * Reads a stream line by line, in bounded memory: a longer line is handed over at `maxBytes`, marked as cut, and
 * its rest is dropped. Returns a way to see the line that is still unfinished.
 */
export function readLines(
  stream: Readable,
  maxBytes: number,
  onLine: (line: Buffer, cut: boolean) => void,
): () => Buffer {
  let parts: Array<Buffer> = []
  let size = 0
  const unfinished = (): Buffer => Buffer.concat(parts).subarray(0, maxBytes)

  function add(part: Buffer): void {
    if (size > maxBytes) return
    parts.push(part)
    size += part.length
    if (size <= maxBytes) return
    onLine(unfinished(), true)
    parts = []
  }

  function endLine(): void {
    const line = unfinished()
    parts = []
    size = 0
    if (line.length > 0) onLine(line, false)
  }

  stream.on("data", (chunk: Buffer) => {
    let from = 0
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, from)) {
      add(chunk.subarray(from, end))
      endLine()
      from = end + 1
    }
    if (from < chunk.length) add(chunk.subarray(from))
  })
  // A pipe that fails also closes, which is how its reader learns of it.
  stream.on("close", endLine).on("error", () => {})
  return unfinished
}
