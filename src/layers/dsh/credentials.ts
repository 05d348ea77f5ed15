import type { CredentialRef } from "@deepseek-ai/dsh-credentials"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Background } from "../../services/background/background.ts"
import { HostCredentials } from "../../services/ports/credentials.ts"
import { credentialsFile } from "../node/credentials-file.ts"
import { Bridge } from "./bridge.ts"
import { Host } from "./host.ts"

const isReference = (name: string): name is CredentialRef => /^[A-Za-z_]\w*$/.test(name)

/** The host's credentials service. A host that has none, as from 0.2.1 in a headless run, uses the environment. */
export const layerHostCredentials = Layer.effect(
  HostCredentials,
  Effect.gen(function* () {
    const { ctx, booted, prefersStoredCredentials } = yield* Host
    const { register, report } = yield* Bridge
    const file = yield* credentialsFile(prefersStoredCredentials)
    /** Null for a name that could not be looked up. */
    const known = new Map<string, string | undefined | null>()
    let revision = 0

    // The service starts after we do. An answer before then would start a server with the wrong value, or none.
    const ready = yield* Deferred.make<void>()
    yield* register("credentials", () => {
      const fiber = ctx.inject(["credentials"], () => void Deferred.doneUnsafe(ready, Effect.void))
      return () => fiber.dispose()
    })
    yield* (yield* Background).fork("host credentials", Effect.andThen(booted, Deferred.succeed(ready, undefined)))

    function note(name: string, value: string | undefined | null): void {
      if (known.has(name) && known.get(name) !== value) revision++
      known.set(name, value)
    }

    const resolve = Effect.fnUntraced(function* (name: string) {
      if (!isReference(name)) return undefined
      yield* Deferred.await(ready)
      const asked = Effect.promise(async () => (await ctx.get("credentials")?.resolve(name))?.value)
      const value = yield* Effect.catchDefect(asked, (thrown) =>
        Effect.andThen(report("credentials", thrown), file.resolve(name)),
      ).pipe(Effect.tapError(() => Effect.sync(() => note(name, null))))
      note(name, value)
      return value
    })

    return HostCredentials.of({
      resolve,
      // The event that announces a change differs between hosts, so the names in use are asked for again.
      revision: Effect.gen(function* () {
        for (const name of known.keys()) yield* Effect.result(resolve(name))
        return revision
      }),
    })
  }),
)
