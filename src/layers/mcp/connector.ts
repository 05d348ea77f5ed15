import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Role } from "../../domain/settings.ts"
import { Background } from "../../services/background/background.ts"
import { Incidents } from "../../services/background/incidents.ts"
import { Connector } from "../../services/ports/connector.ts"
import { Environment } from "../../services/ports/environment.ts"
import { Files } from "../../services/ports/files.ts"
import { Redactor } from "../../services/secrets/redactor.ts"
import { Vault } from "../../services/secrets/vault.ts"
import { endLeftovers } from "./process/leftovers.ts"

type Needs = Environment | Files | Vault | Redactor | Incidents | Background

/** The SDK is loaded at the first connect, so a boot with a warm cache never pays for it. */
export const layerConnector: Layer.Layer<Connector, never, Needs> = Layer.effect(
  Connector,
  Effect.gen(function* () {
    const services = Context.pick(
      Environment,
      Files,
      Vault,
      Redactor,
      Incidents,
      Background,
    )(yield* Effect.context<Needs>())
    if ((yield* Role) === "host") yield* (yield* Background).fork("leftover processes", endLeftovers)
    return Connector.of({
      connect: (request) =>
        Effect.promise(() => import("./connect.ts")).pipe(
          Effect.flatMap(({ connect }) => connect(request)),
          Effect.provide(services),
        ),
    })
  }),
)
