import * as Context from "effect/Context"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import { LoginFailed } from "../../domain/errors.ts"
import type { RemoteLaunch } from "../../domain/launch.ts"
import { loginReason } from "../../domain/reasons/login.ts"
import { Logins, type PendingLogin } from "../ports/logins.ts"
import { loginKey } from "../secrets/vault.ts"

const TIME_TO_SIGN_IN = "10 minutes"

/** For the browser to get its page from the callback. */
const LINGER = "2 seconds"

const make = Effect.gen(function* () {
  const logins = yield* Logins
  const outer = yield* Effect.scope
  const pending = new Map<
    string,
    { login: PendingLogin; scope: Scope.Closeable; done: Effect.Effect<void, LoginFailed> }
  >()

  function end(key: string): Effect.Effect<void> {
    const begun = pending.get(key)
    pending.delete(key)
    return begun ? Scope.close(begun.scope, Exit.void) : Effect.void
  }

  return {
    /** Closes the callback, so that the page which is open in the browser can no longer log in. */
    cancel: (server: string, launch: RemoteLaunch) => Effect.suspend(() => end(loginKey(server, launch.url))),

    /** Replaces an earlier login to the same server. Gives the address for the browser, if there is one. */
    begin: Effect.fnUntraced(function* (server: string, launch: RemoteLaunch) {
      const key = loginKey(server, launch.url)
      yield* end(key)
      const scope = yield* Scope.fork(outer)
      const login = yield* Effect.onError(Scope.provide(logins.begin(server, launch), scope), () =>
        Scope.close(scope, Exit.void),
      )

      const outcome = yield* Deferred.make<void, LoginFailed>()
      const unfinished = new LoginFailed({ server, reason: loginReason("tooSlow") })
      yield* Scope.addFinalizer(scope, Deferred.fail(outcome, unfinished))
      pending.set(key, { login, scope, done: Deferred.await(outcome) })
      yield* Effect.timeoutOrElse(login.done, { duration: TIME_TO_SIGN_IN, orElse: () => unfinished }).pipe(
        Deferred.into(outcome),
        Effect.andThen(Effect.delay(Scope.close(scope, Exit.void), LINGER)),
        Effect.forkIn(outer),
      )
      return login.url
    }),

    finish: Effect.fnUntraced(function* (server: string, launch: RemoteLaunch, redirect: string | undefined) {
      const begun = pending.get(loginKey(server, launch.url))
      if (!begun) return yield* new LoginFailed({ server, reason: loginReason("notBegun") })
      if (redirect) yield* begun.login.paste(redirect)
      yield* begun.done
    }),
  }
})

/** Logins between the request that begins one and the request that finishes it. */
export class PendingLogins extends Context.Service<PendingLogins, Effect.Success<typeof make>>()(
  "switchboard/PendingLogins",
) {
  static readonly layer = Layer.effect(PendingLogins, make)
}
