// Another process that holds one link, and takes orders over IPC: "close", "exit", "tell", or a number of parallel calls.
import { setTimeout as sleep } from "node:timers/promises"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Queue from "effect/Queue"
import { layerEnvironment } from "../../../src/layers/node/environment.ts"
import { layerFiles } from "../../../src/layers/node/files.ts"
import { Connector } from "../../../src/services/ports/connector.ts"
import { Notifier } from "../../../src/services/ports/notifier.ts"
import { callOf, mcpLayers, requestOf } from "./layers.ts"

const serve = Effect.gen(function* () {
  const link = yield* (yield* Connector).connect(requestOf(JSON.parse(process.argv[2])))
  const orders = yield* Queue.unbounded()
  process.on("message", (order) => Queue.offerUnsafe(orders, order))
  yield* link.callTool(callOf("who"))

  process.send("ready")
  for (let order = yield* Queue.take(orders); order !== "close"; order = yield* Queue.take(orders)) {
    if (order === "exit") process.exit()
    if (order === "tell") {
      for (const en of ["a", "b", "c"]) yield* Effect.andThen((yield* Notifier).tell({ en, zh: en }), Effect.sleep(20))
    }
    const calls = Array.from({ length: order }, () => link.callTool(callOf("who")))
    process.send((yield* Effect.all(calls, { concurrency: "unbounded" })).length)
  }
})

const layer = mcpLayers.pipe(Layer.provide(layerFiles), Layer.provide(layerEnvironment()))
await Effect.runPromise(Effect.provide(Effect.scoped(serve), layer))
const countTimers = () => process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length
// The wait for the child's last output ends when its pipes report closing, which can be a moment later.
for (let tries = 0; countTimers() > 0 && tries < 20; tries++) await sleep(25)
const timers = countTimers()
const exitHooks = process.__signal_exit_emitter__.listenerCount("exit")
process.send({ timers, exitHooks }, () => process.disconnect())
