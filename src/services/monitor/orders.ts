import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { Background } from "../background/background.ts"
import { Ticker } from "../background/ticker.ts"
import { HostOrders } from "../status/host-orders.ts"
import { Upstreams } from "../upstreams/upstreams.ts"

const carryOut = Effect.gen(function* () {
  const { fork } = yield* Background
  const upstreams = yield* Upstreams
  for (const { action, instances, finish } of yield* (yield* HostOrders).take) {
    const owner = upstreams.all().find(({ state }) => state().instances.some(({ id }) => instances.includes(id)))
    const outcome = Effect.result(owner?.[action](instances) ?? Effect.void)
    yield* fork(
      "orders",
      Effect.flatMap(outcome, (result) => finish(Result.getOrUndefined(Result.flip(result)))),
    )
  }
})

/** Stops and restarts this host's instances as commands ask. */
export const followOrders = Ticker.use((ticker) => ticker.every(carryOut))
