import * as Effect from "effect/Effect"
import { invalid, InvalidInput, NotFound } from "../../domain/errors.ts"
import { explain } from "../../domain/explain.ts"
import type { RemoteLaunch } from "../../domain/launch.ts"
import type { FinishLogin, ServerRef, SetSecret } from "../../domain/requests.ts"
import { Resolver } from "../desired/resolver.ts"
import type { UpstreamSpec } from "../desired/server.ts"
import { Logins } from "../ports/logins.ts"
import { type BoundServer, statusOf, upstreamOf } from "../projects/snapshot.ts"
import { suggest } from "../search/suggest.ts"
import { PendingLogins } from "./pending-logins.ts"
import { Vault } from "../secrets/vault.ts"
import { serverOf, pick, snapshotOf } from "../projects/lookup.ts"
import { testServer } from "../running/actions.ts"

export const secrets = Effect.map(
  Vault.use(({ read }) => read),
  (contents) => Object.keys(contents.secrets).sort(),
)

export const setSecret = Effect.fnUntraced(function* ({ name, value }: SetSecret) {
  // Wider than a variable's name, for the ids of `${input:id}`.
  if (!/^[\p{L}\d_][\p{L}\d_. -]{0,127}(?<! )$/u.test(name)) {
    return yield* invalid(
      "A secret's name has only letters, digits, inner spaces, _, . and -.",
      "密钥名称只能包含字母、数字、中间的空格、_、. 和 -。",
    )
  }
  if (value === "") return yield* invalid("The value is empty.", "值为空。")
  yield* (yield* Vault).update((contents) =>
    Effect.succeed({ ...contents, secrets: { ...contents.secrets, [name]: value } }),
  )
})

export const removeSecret = ({ name }: { readonly name: string }) =>
  Vault.use(({ update }) =>
    update((contents) => {
      const { [name]: _removed, ...others } = contents.secrets
      if (Object.hasOwn(contents.secrets, name)) return Effect.succeed({ ...contents, secrets: others })
      return Effect.fail(
        new NotFound({ kind: "secret", wanted: name, suggestions: suggest(name, Object.keys(others)) }),
      )
    }),
  )

const asRemote = ({
  server,
  launch,
}: UpstreamSpec): Effect.Effect<{ server: string; launch: RemoteLaunch }, InvalidInput> =>
  launch.kind === "remote"
    ? Effect.succeed({ server, launch })
    : invalid(`${server} is a local program, so it has no login.`, `${server} 是本地程序，无需登录。`)

const remoteOf = (bound: BoundServer) => Effect.flatMap(upstreamOf(bound), ({ spec }) => asRemote(spec))

/** A server that is off has no upstream, but may still have a login. */
const remoteIfOn = ({ server }: BoundServer, root: string) =>
  Resolver.use(({ resolve }) => resolve(server, root)).pipe(
    Effect.mapError((error) => new InvalidInput({ reason: explain(error).cause })),
    Effect.flatMap(asRemote),
  )

export const beginLogin = Effect.fnUntraced(function* (ref: ServerRef) {
  const { server, launch } = yield* remoteOf(yield* serverOf(ref))
  return { url: yield* (yield* PendingLogins).begin(server, launch) }
})

export const finishLogin = Effect.fnUntraced(function* ({ redirect, ...ref }: FinishLogin) {
  const bound = yield* serverOf(ref)
  const { server, launch } = yield* remoteOf(bound)
  yield* (yield* PendingLogins).finish(server, launch, redirect)
  return yield* testServer(bound)
})

export const logout = Effect.fnUntraced(function* (ref: ServerRef) {
  const snapshot = yield* snapshotOf(ref)
  const bound = yield* pick(snapshot, ref)
  const isOff = statusOf(bound).state === "disabled"
  const { server, launch } = isOff ? yield* remoteIfOn(bound, snapshot.root) : yield* remoteOf(bound)
  const { upstream } = bound
  const outcome = yield* (yield* Logins).logout(server, launch)
  // So that its status says at once that it needs a login.
  if (outcome.hadLogin && upstream?.status().state === "connected") yield* Effect.ignore(upstream.restart)
  return outcome
})
