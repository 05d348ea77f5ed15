import { Worker } from "node:worker_threads"
import * as Effect from "effect/Effect"
import { libFile } from "../lib-file.ts"
import type { Reply, Request } from "./thread-side.ts"

type Methods<Api> = { readonly [Name in keyof Api]: (...args: never) => unknown }

export type Call<Api extends Methods<Api>> = <Name extends keyof Api & string>(
  method: Name,
  ...args: Parameters<Api[Name]>
) => Effect.Effect<Awaited<ReturnType<Api[Name]>>>

/** Runs a built file that calls `serve` in a thread of its own, until the scope closes. What it throws is a defect. */
export const startThread = Effect.fnUntraced(function* <Api extends Methods<Api>>(file: string, workerData?: unknown) {
  const worker = yield* Effect.acquireRelease(
    Effect.sync(() => new Worker(libFile(file), { workerData, execArgv: [] })),
    (started) => Effect.promise(() => started.terminate()),
  )
  const waiting = new Map<number, (reply: Reply<never>) => void>()
  let death: Error | undefined
  let calls = 0
  function die(error: Error): void {
    death ??= error
    for (const [id, answer] of waiting) answer({ id, error: death })
  }
  worker.on("message", (reply: Reply<never>) => waiting.get(reply.id)?.(reply))
  worker.on("error", die).on("exit", () => die(new Error(`${file} has ended.`)))
  worker.unref()

  const call: Call<Api> = (method, ...args) =>
    Effect.callback((resume) => {
      if (death) return resume(Effect.die(death))
      const id = ++calls
      waiting.set(id, (reply) => {
        waiting.delete(id)
        resume("error" in reply ? Effect.die(reply.error) : Effect.succeed(reply.value))
      })
      worker.postMessage({ id, method, args } satisfies Request<unknown>)
    })
  return call
})
