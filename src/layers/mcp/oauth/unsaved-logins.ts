import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import * as Latch from "effect/Latch"
import * as Result from "effect/Result"
import * as Schedule from "effect/Schedule"
import type { FileError } from "../../../domain/errors.ts"
import { explain } from "../../../domain/explain.ts"
import { loginReason } from "../../../domain/reasons/login.ts"
import { Background } from "../../../services/background/background.ts"
import { Incidents } from "../../../services/background/incidents.ts"
import type { LoginStore, StoredLogin } from "./stored-login.ts"

const RETRIES = Schedule.spaced("1 second")

interface Unsaved {
  readonly server: string
  readonly store: LoginStore
  /** What it was renewed from, in one step or more. The vault holds one of these, whose refresh token is used up. */
  readonly replaced: ReadonlyArray<StoredLogin>
  readonly login: StoredLogin
}

/**
 * Whether `stored` is still the login that was renewed. Another process may have dropped its used-up tokens, which
 * leaves the grant. A logout or a new login wins over ours.
 */
const isReplaced = (stored: StoredLogin, { replaced }: Unsaved): boolean =>
  replaced.some(({ tokens, grant }) =>
    stored.tokens
      ? Equal.equals(stored.tokens.access_token, tokens?.access_token)
      : Boolean(stored.grant) === Boolean(grant),
  )

const over = (stored: StoredLogin, unsaved: Unsaved | undefined): StoredLogin =>
  unsaved && isReplaced(stored, unsaved) ? unsaved.login : stored

export const makeUnsavedLogins = Effect.gen(function* () {
  const incidents = yield* Incidents
  const waiting = new Map<string, Unsaved>()
  const some = yield* Latch.make()

  const save = Effect.fnUntraced(function* (unsaved: Unsaved) {
    const { server, store } = unsaved
    const subject = `${server} login`
    const saved = yield* Effect.result(store.update((stored) => over(stored, unsaved)))
    if (Result.isFailure(saved)) {
      return yield* Effect.as(incidents.report(subject, loginReason("notSaved", explain(saved.failure).cause)), false)
    }
    if (waiting.get(store.key) === unsaved) waiting.delete(store.key)
    return yield* Effect.as(incidents.resolve(subject), true)
  })
  const saveAll = Effect.suspend(() => Effect.forEach([...waiting.values()], save))

  const retries = some
    .whenOpen(some.close)
    .pipe(
      Effect.andThen(Effect.repeat(saveAll, { schedule: RETRIES, until: () => waiting.size === 0 })),
      Effect.forever,
    )
  yield* Effect.addFinalizer(() => saveAll)
  yield* (yield* Background).fork("unsaved logins", retries, { restart: true })

  return {
    /** The login as it is in this process. */
    read: (store: LoginStore): Effect.Effect<StoredLogin, FileError> =>
      Effect.map(store.read, (stored) => over(stored, waiting.get(store.key))),

    /** Saves a renewed login now, or else keeps it and goes on trying. */
    keep: Effect.fnUntraced(function* (server: string, store: LoginStore, previous: StoredLogin, login: StoredLogin) {
      const earlier = waiting.get(store.key)
      const isChained = earlier && Equal.equals(earlier.login.tokens?.access_token, previous.tokens?.access_token)
      const unsaved = { server, store, login, replaced: isChained ? [...earlier.replaced, previous] : [previous] }
      if (!earlier && (yield* save(unsaved))) return
      waiting.set(store.key, unsaved)
      yield* some.open
    }),
  }
})

/** A refresh token may be good for one use, so its successor must outlast a vault that cannot be written just now. */
export class UnsavedLogins extends Context.Service<UnsavedLogins, Effect.Success<typeof makeUnsavedLogins>>()(
  "switchboard/UnsavedLogins",
) {}
