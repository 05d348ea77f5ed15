import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import { Role } from "../../domain/settings.ts"
import { Background } from "../../services/background/background.ts"
import { Connector } from "../../services/ports/connector.ts"
import type { connect } from "./connect.ts"
import { makeUnsavedLogins, UnsavedLogins } from "./oauth/unsaved-logins.ts"
import { endOrphans } from "./process/orphans.ts"

type Needs = Exclude<Effect.Services<ReturnType<typeof connect>>, Scope.Scope | UnsavedLogins>

/** The SDK is loaded after the first request, so a boot with a warm cache never pays for it. */
export const layerConnector: Layer.Layer<Connector, never, Needs> = Layer.effect(
  Connector,
  Effect.gen(function* () {
    const outer = Context.omit(Scope.Scope)(yield* Effect.context<Needs>())
    const services = Context.add(outer, UnsavedLogins, yield* makeUnsavedLogins)
    const load = Effect.promise(() => import("./connect.ts"))
    if ((yield* Role) === "host") yield* (yield* Background).fork("orphaned processes", endOrphans)
    return Connector.of({
      prepare: Effect.flatMap(load, ({ loadSdk }) => loadSdk),
      connect: (request) => Effect.flatMap(load, ({ connect }) => Effect.provide(connect(request), services)),
    })
  }),
)
