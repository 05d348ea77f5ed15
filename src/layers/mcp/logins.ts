import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import { Logins } from "../../services/ports/logins.ts"
import type { beginLogin } from "./oauth/login.ts"

type Needs = Exclude<Effect.Services<ReturnType<typeof beginLogin>>, Scope.Scope>

/** The SDK is loaded at the first login or logout. */
export const layerLogins: Layer.Layer<Logins, never, Needs> = Layer.effect(
  Logins,
  Effect.gen(function* () {
    const provide = Effect.provideContext(Context.omit(Scope.Scope)(yield* Effect.context<Needs>()))
    const login = Effect.promise(() => import("./oauth/login.ts"))
    const logout = Effect.promise(() => import("./oauth/logout.ts"))
    return Logins.of({
      begin: (server, launch) => provide(Effect.flatMap(login, (loaded) => loaded.beginLogin(server, launch))),
      logout: (server, launch) => provide(Effect.flatMap(logout, (loaded) => loaded.logout(server, launch))),
    })
  }),
)
