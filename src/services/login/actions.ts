import * as Effect from "effect/Effect"
import { invalid, InvalidInput, Unauthorized } from "../../domain/errors.ts"
import { explain } from "../../domain/explain.ts"
import type { RemoteLaunch } from "../../domain/launch.ts"
import type { FinishLogin, ServerRef } from "../../domain/requests.ts"
import { loginReason } from "../../domain/reasons/login.ts"
import { Resolver } from "../desired/resolver.ts"
import type { UpstreamSpec } from "../desired/server.ts"
import { Logins } from "../ports/logins.ts"
import { type BoundServer, statusOf, upstreamOf } from "../projects/snapshot.ts"
import { Refusals } from "../upstreams/refusals.ts"
import { PendingLogins } from "./pending-logins.ts"
import { serverOf, pick, snapshotOf } from "../projects/lookup.ts"
import { testServer } from "../running/testing.ts"

const asRemote = ({
  server,
  launch,
}: UpstreamSpec): Effect.Effect<{ server: string; launch: RemoteLaunch }, InvalidInput> =>
  launch.kind === "remote" ? Effect.succeed({ server, launch }) : invalid(loginReason("notRemote", server))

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
  if (bound.upstream) yield* bound.upstream.followCredentials
  return yield* testServer(bound)
})

export const cancelLogin = Effect.fnUntraced(function* (ref: ServerRef) {
  const { server, launch } = yield* remoteOf(yield* serverOf(ref))
  yield* (yield* PendingLogins).cancel(server, launch)
})

export const logout = Effect.fnUntraced(function* (ref: ServerRef) {
  const snapshot = yield* snapshotOf(ref)
  const bound = yield* pick(snapshot, ref)
  const isOff = statusOf(bound).state === "disabled"
  const { server, launch } = isOff ? yield* remoteIfOn(bound, snapshot.root) : yield* remoteOf(bound)
  const { upstream } = bound
  const outcome = yield* (yield* Logins).logout(server, launch)
  if (!outcome.hadLogin) return outcome
  // So that every process shows at once that it needs a login, and no session of the old one stays open.
  const refusals = yield* Refusals
  const loggedOut = new Unauthorized({ server, canLogIn: true, detail: "logged out" })
  yield* refusals.record(yield* refusals.credentialsOf(server, launch), loggedOut)
  if (upstream) yield* Effect.andThen(upstream.followCredentials, upstream.stop())
  return outcome
})
