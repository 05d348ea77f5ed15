import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import type { Launch, ProcessLaunch } from "../../../domain/launch.ts"
import { cacheFolder } from "../../../services/cache/cache-folder.ts"
import { Packages } from "../../../services/ports/packages.ts"
import type { makePackages } from "./packages.ts"

/** By the digest of each launch that has waited for an install, where to see how that fares. */
const installRecords = cacheFolder("installs", Schema.Struct({ package: Schema.String, jobFile: Schema.String }))
export type InstallRecords = Effect.Success<typeof installRecords>

const mayBeNpx = (launch: Launch): launch is ProcessLaunch =>
  launch.kind === "process" && /(?:^|[\\/])(?:npx|npm|cmd)(?:\.\w+)?$/i.test(launch.command)

type Needs = Effect.Services<ReturnType<typeof makePackages> | typeof installRecords>

/** The rest of this folder is loaded when a server needs it, so a boot with a warm cache never pays for it. */
export const layerPackages: Layer.Layer<Packages, never, Needs> = Layer.effect(
  Packages,
  Effect.gen(function* () {
    const services = yield* Effect.context<Needs>()
    const records = yield* installRecords
    const load = yield* Effect.promise(() => import("./packages.ts")).pipe(
      Effect.flatMap(({ makePackages }) => Effect.provideContext(makePackages(records), services)),
      Effect.cached,
      Effect.map(Effect.uninterruptible),
    )
    return Packages.of({
      start: ({ launch, ...request }, connect) =>
        mayBeNpx(launch) ? Effect.flatMap(load, ({ start }) => start(launch, request, connect)) : connect(launch),
      update: ({ launch, ...request }) =>
        mayBeNpx(launch) ? Effect.flatMap(load, ({ update }) => update(launch, request)) : Effect.undefined,
      underWay: Effect.flatMap(records.keys, (keys) =>
        keys.length > 0 ? Effect.flatMap(load, ({ underWay }) => underWay) : Effect.succeed(() => undefined),
      ),
    })
  }),
)
