import { randomUUID } from "node:crypto"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { invalid, ServerError } from "../../domain/errors.ts"
import { instanceReason } from "../../domain/reasons/instance.ts"
import { Ticker } from "../background/ticker.ts"
import { cacheFolder } from "../cache/cache-folder.ts"
import { orAfter } from "../countdown.ts"
import { Environment } from "../ports/environment.ts"

const Order = Schema.Struct({ action: Schema.Literals(["stop", "restart"]), instances: Schema.Array(Schema.String) })
export type Order = typeof Order.Type

/** The host adds `taken` when it begins, and `done` with any `error` when it has finished. */
const Record = Schema.Struct({
  ...Order.fields,
  stage: Schema.Literals(["given", "taken", "done"]),
  error: Schema.optional(ServerError),
})

const TAKEN_WITHIN_MS = 5000

const make = Effect.gen(function* () {
  const { pid: ownPid, isRunning } = yield* Environment
  const ticker = yield* Ticker
  const folder = yield* cacheFolder("orders", Record)
  let seenStamp: string | undefined

  return {
    /** Has the host with this process id carry out the order, and waits for the outcome. */
    give: Effect.fnUntraced(function* (pid: number, order: Order) {
      const key = `${pid}-${randomUUID()}`
      const silent = invalid(instanceReason("hostSilent", pid))
      const passes = (...stages: ReadonlyArray<string>) =>
        ticker.until(Effect.map(folder.get(key), (record) => !stages.includes(record?.stage ?? "") || !isRunning(pid)))
      yield* Effect.acquireRelease(folder.set(key, { ...order, stage: "given" }), () => folder.remove(key))
      yield* passes("given").pipe(orAfter(TAKEN_WITHIN_MS, Effect.fail(silent)))
      yield* passes("taken")
      const record = yield* folder.get(key)
      if (record?.stage !== "done") return yield* silent
      if (record.error) return yield* record.error
    }, Effect.scoped),

    /** The new orders for this process, each with the way to report its outcome. */
    take: Effect.gen(function* () {
      const stamp = yield* folder.stamp
      const keys = stamp === seenStamp ? [] : yield* folder.keys
      seenStamp = stamp
      const orders: Array<Order & { finish(this: void, error?: ServerError): Effect.Effect<void> }> = []
      for (const key of keys.filter((each) => each.startsWith(`${ownPid}-`))) {
        const record = yield* folder.get(key)
        if (record?.stage !== "given") continue
        yield* folder.set(key, { ...record, stage: "taken" })
        orders.push({ ...record, finish: (error) => folder.set(key, { ...record, stage: "done", error }) })
      }
      return orders
    }),
    prune: folder.prune,
  }
})

/** How a command stops or restarts an instance that a host runs: through a file, which reaches headless hosts too. */
export class HostOrders extends Context.Service<HostOrders, Effect.Success<typeof make>>()("switchboard/HostOrders") {
  static readonly layer = Layer.effect(HostOrders, make)
}
