import { Worker } from "node:worker_threads"
import type { SkippedDocument } from "../../domain/catalog.ts"
import { libFile } from "../../services/lib-file.ts"

export interface WorkerSettings {
  readonly cacheFolder: string
  readonly interrupt: Uint8Array
}

/** Loads a plugin, or calls the tool at a position in its list. */
export type PythonRequest =
  | { readonly folder: string; readonly id: string; readonly entry: string }
  | { readonly folder: string; readonly tool: number; readonly args: unknown }

const SIGINT = 2

/** How long an interrupted call may take to clean up before its thread is ended. */
const GRACE_MS = 300

/** Python on a thread of its own. It takes one request at a time, and is of no more use once it has `ended`. */
export class Interpreter {
  ended = false
  /** The documents that its plugins' indexes leave out. */
  skipped: ReadonlyArray<SkippedDocument> = []
  readonly ready: Promise<string>
  readonly #interrupt = new Uint8Array(new SharedArrayBuffer(1))
  readonly #worker: Worker
  #waiting: { resolve(reply: string): void; reject(error: unknown): void } | undefined

  constructor(cacheFolder: string) {
    const workerData: WorkerSettings = { cacheFolder, interrupt: this.#interrupt }
    this.#worker = new Worker(libFile("python-worker.js"), { workerData, stdout: true, execArgv: [] })
    this.#worker.stdout.pipe(process.stderr, { end: false })
    this.#worker.on("message", (message: string | Array<SkippedDocument>) => {
      if (Array.isArray(message)) this.skipped = message
      else this.#waiting?.resolve(message)
    })
    this.#worker.on("error", (error) => this.#fail(error instanceof Error ? error.message : JSON.stringify(error)))
    this.#worker.on("exit", () => this.#fail("it was ended"))
    this.ready = this.#reply()
    // A failed start is reported by `ask`, which awaits this. Until then it must not count as unhandled.
    this.ready.catch(() => {})
  }

  /** Fails with Python's own account of an exception. `signal` raises KeyboardInterrupt, and then ends the thread. */
  async ask<A>(request: PythonRequest, signal: AbortSignal): Promise<A> {
    await this.ready
    signal.throwIfAborted()
    let lastResort: NodeJS.Timeout | undefined
    const interrupt = (): void => {
      this.#interrupt[0] = SIGINT
      lastResort = setTimeout(() => void this.stop(), GRACE_MS)
    }
    this.#interrupt[0] = 0
    signal.addEventListener("abort", interrupt)
    try {
      const reply = this.#reply()
      this.#worker.postMessage(request)
      const answer: { value: A } | { error: string } = JSON.parse(await reply)
      if ("error" in answer) throw new Error(answer.error)
      return answer.value
    } finally {
      signal.removeEventListener("abort", interrupt)
      clearTimeout(lastResort)
    }
  }

  async stop(): Promise<void> {
    this.#fail("it was ended")
    await this.#worker.terminate()
  }

  #reply(): Promise<string> {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject }
      if (this.ended) this.#fail("it was ended")
    })
  }

  #fail(why: string): void {
    this.ended = true
    this.#waiting?.reject(new Error(`Python stopped: ${why}`))
  }
}
