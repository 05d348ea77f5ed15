import { parentPort } from "node:worker_threads"

export interface Request<Args> {
  readonly id: number
  readonly method: string
  readonly args: Args
}

export type Reply<A> = { readonly id: number } & ({ readonly value: A } | { readonly error: unknown })

/** Answers the calls of the thread that started this one with `startThread`. */
export function serve(api: Readonly<Record<string, (...args: ReadonlyArray<never>) => unknown>>): void {
  parentPort?.on("message", async ({ id, method, args }: Request<ReadonlyArray<never>>) => {
    try {
      parentPort?.postMessage({ id, value: await api[method]?.(...args) } satisfies Reply<unknown>)
    } catch (error) {
      parentPort?.postMessage({ id, error } satisfies Reply<unknown>)
    }
  })
}
