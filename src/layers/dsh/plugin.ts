import path from "node:path"
import { fileURLToPath } from "node:url"
import type { Context as Cordis } from "@deepseek-ai/cordis"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { PluginSettings, Role, Settings } from "../../domain/settings.ts"
import { Background } from "../../services/background/background.ts"
import { ConnectionStore } from "../../services/connections/connection-store.ts"
import { Management } from "../../services/management/management.ts"
import { Projects } from "../../services/projects/projects.ts"
import { Refresher } from "../../services/projects/refresher.ts"
import { layerMonitor } from "../../services/monitor/monitor.ts"
import { layerStages, layerStores } from "../core.ts"
import { layerConnector } from "../mcp/connector.ts"
import { layerEnvironment } from "../node/environment.ts"
import { layerFiles } from "../node/files.ts"
import { bindAgents } from "./agents.ts"
import { Bridge } from "./bridge.ts"
import { offerCommand } from "./command.ts"
import { layerHostCredentials } from "./credentials.ts"
import { Host } from "./host.ts"
import { layerMcpMount } from "./mount.ts"
import { keepHostRecord } from "./record.ts"
import { serveApi } from "./web.ts"

/** On the process, because a reload may bring a fresh copy of this module, and is not a start. */
const STARTED = Symbol.for("dsh-mcp-switchboard/started")

function profileOf({ baseUrl }: Cordis): string | undefined {
  const folder = baseUrl?.startsWith("file:") ? path.resolve(fileURLToPath(baseUrl)) : ""
  return path.basename(path.dirname(folder)) === "profiles" ? path.basename(folder) : undefined
}

/** Boot has no use for `Management`, so it is loaded and built when first asked for. */
const lazyManagement = Effect.gen(function* () {
  const scope = yield* Effect.scope
  const build = Effect.promise(() => import("../management.ts")).pipe(
    Effect.flatMap(({ layerManagementOnNode }) => Layer.buildWithScope(layerManagementOnNode, scope)),
    Effect.map(Context.get(Management)),
  )
  const services = yield* Effect.context<Effect.Services<typeof build>>()
  const fiber = yield* Effect.cached(Effect.forkIn(Effect.provideContext(build, services), scope))
  return Effect.flatMap(fiber, Fiber.join)
})

const takeDefaultEndpoints = Effect.gen(function* () {
  const { takeDefaults, owesDefaults } = yield* ConnectionStore
  const hasStarted: unknown = Reflect.get(globalThis, STARTED)
  if (!(Predicate.isFunction(hasStarted) ? hasStarted() : hasStarted)) yield* takeDefaults
  Reflect.set(globalThis, STARTED, () => !owesDefaults())
})

const joinHost = Effect.gen(function* () {
  yield* takeDefaultEndpoints
  // New and eager servers start while the host goes on booting.
  yield* (yield* Background).fork("first project", (yield* Projects).open(undefined))
  const management = yield* lazyManagement
  yield* keepHostRecord
  yield* bindAgents(management)
  yield* serveApi(management)
  yield* offerCommand(management)
})

const layerPlugin = (ctx: Cordis, settings: PluginSettings): Layer.Layer<never> =>
  Layer.effectDiscard(joinHost).pipe(
    Layer.provide([layerMonitor, layerMcpMount, Refresher.layer]),
    Layer.provide(layerStages),
    Layer.provide([layerConnector, layerHostCredentials]),
    Layer.provide(Host.layer(ctx)),
    Layer.provide(Bridge.layer),
    Layer.provide(layerStores),
    Layer.provide(layerFiles),
    Layer.provide([
      layerEnvironment({ profile: profileOf(ctx) }),
      Layer.succeed(Settings, settings),
      Layer.succeed(Role, "host"),
    ]),
  )

/** A `config:` with nothing under it is null, and a config that is refused stops the host. */
export const Config = Schema.toStandardSchemaV1(Schema.NullishOr(PluginSettings))

export async function apply(ctx: Cordis, settings: PluginSettings | null | undefined): Promise<void> {
  const runtime = ManagedRuntime.make(layerPlugin(ctx, settings ?? Settings.defaultValue()))
  ctx.effect(() => () => runtime.dispose())
  await runtime.context()
}
