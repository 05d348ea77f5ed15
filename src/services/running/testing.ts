import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { ServerError } from "../../domain/errors.ts"
import type { TestResult } from "../../domain/overview.ts"
import { Resolver } from "../desired/resolver.ts"
import type { Declared, UpstreamSpec } from "../desired/server.ts"
import { type BoundServer, toolsOf, upstreamOf } from "../projects/snapshot.ts"
import type { Upstream } from "../upstreams/upstream.ts"
import { Upstreams } from "../upstreams/upstreams.ts"

/** Held, so that an edit of the entry does not close it under the action. */
export const hold = Effect.fnUntraced(function* (bound: BoundServer) {
  return yield* (yield* Upstreams).acquire((yield* upstreamOf(bound)).spec)
})

export const testWith = Effect.fnUntraced(function* (
  bound: BoundServer,
  action: (upstream: Upstream) => Effect.Effect<void, ServerError>,
) {
  const began = yield* Clock.currentTimeMillis
  const outcome = yield* Effect.result(
    Effect.flatMap(
      Effect.mapError(hold(bound), ({ reason }) => reason),
      action,
    ),
  )
  const base = { name: bound.server.name, ms: (yield* Clock.currentTimeMillis) - began }
  const result: TestResult = Result.isFailure(outcome)
    ? { ...base, ok: false, tools: [], withheld: [], error: outcome.failure }
    : {
        ...base,
        ok: true,
        version: bound.upstream?.status().package?.version,
        tools: toolsOf(bound).allowed.map(({ tool }) => tool.name),
        withheld: bound.upstream?.tools.catalog()?.withheld ?? [],
        toolChanges: bound.upstream?.tools.changes(),
        skipped: bound.upstream?.tools.catalog()?.skipped,
      }
  return result
})

export const testServer = (bound: BoundServer) =>
  // A tool list that anyone may read proves nothing about credentials with which a call was refused.
  testWith(bound, ({ list, state }) =>
    Effect.andThen(list, (): Effect.Effect<void, ServerError> => state().refusal?.error ?? Effect.void),
  )

/** Binds an entry that is not the one in use, or is a draft and so in no file, for as long as the scope lasts. */
export const bindDeclared = Effect.fnUntraced(function* (declared: Declared, root: string, isDraft: boolean = false) {
  const upstreams = yield* Upstreams
  // What a draft lists must not become what the user has accepted of the saved entry.
  const apart = (spec: UpstreamSpec): UpstreamSpec =>
    isDraft && !upstreams.all().some((open) => open.spec.key === spec.key)
      ? { ...spec, key: `draft ${spec.key}`, reviewKey: undefined }
      : spec
  const spec = Result.map(yield* Effect.result((yield* Resolver).resolve(declared, root)), apart)
  const upstream = Result.isSuccess(spec) ? yield* upstreams.acquire(spec.success) : undefined
  return { server: { ...declared, spec, isTrusted: true }, upstream } satisfies BoundServer
})

export const testDeclared = (...entry: Parameters<typeof bindDeclared>) =>
  Effect.scoped(Effect.flatMap(bindDeclared(...entry), testServer))
