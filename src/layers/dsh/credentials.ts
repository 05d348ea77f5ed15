import type { Context } from "@deepseek-ai/cordis"
import type { CredentialRef } from "@deepseek-ai/dsh-credentials"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Background } from "../../services/background/background.ts"
import { Ticker } from "../../services/background/ticker.ts"
import { HostCredentials } from "../../services/ports/credentials.ts"

const isReference = (name: string): name is CredentialRef => /^[A-Za-z_]\w*$/.test(name)

export const layerHostCredentials = (ctx: Context): Layer.Layer<HostCredentials, never, Background | Ticker> =>
  Layer.effect(
    HostCredentials,
    Effect.gen(function* () {
      const known = new Map<string, string | undefined>()
      let revision = 0

      const resolve = Effect.fnUntraced(function* (name: string) {
        if (!isReference(name)) return undefined
        const found = yield* Effect.tryPromise(async () => ctx.get("credentials")?.resolve(name)).pipe(
          Effect.orElseSucceed(() => undefined),
        )
        if (known.has(name) && known.get(name) !== found?.value) revision++
        known.set(name, found?.value)
        return found?.value
      })

      // The event that announces a change differs between hosts, so the names in use are asked for again.
      const askAgain = Effect.suspend(() => Effect.forEach([...known.keys()], resolve))
      yield* (yield* Background).fork("host credentials", (yield* Ticker).every(askAgain, 400), { restart: true })
      return HostCredentials.of({ resolve, revision: Effect.sync(() => revision) })
    }),
  )
