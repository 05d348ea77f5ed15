import fs from "node:fs"

const pause = new Int32Array(new SharedArrayBuffer(4))

/** Writes to the standard error of the process, from any thread. It waits for a slow reader, so nothing piles up. */
export function writeLog(bytes: Uint8Array): number {
  for (let written = 0; written < bytes.length;) {
    try {
      written += fs.writeSync(2, bytes, written)
    } catch (error) {
      // Any other failure means that stderr is gone, and with it the only place to report one.
      if (!(error instanceof Error && "code" in error && error.code === "EAGAIN")) break
      Atomics.wait(pause, 0, 0, 1)
    }
  }
  return bytes.length
}

export const log = (line: string): void => void writeLog(Buffer.from(`${line}\n`))
