import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Environment } from "../../services/ports/environment.ts"
import { Notifier } from "../../services/ports/notifier.ts"
import { localeOf } from "./locale.ts"

export const layerNotifier: Layer.Layer<Notifier, never, Environment> = Layer.effect(
  Notifier,
  Effect.gen(function* () {
    const { variables } = yield* Environment
    const told = new Set<string>()
    return Notifier.of({
      tell: (message, key = message.en) =>
        Effect.sync(() => {
          if (told.has(key)) return
          // With no listener, a stderr that is closed or full would end the host. Notices are in the status too.
          if (told.size === 0) process.stderr.on("error", () => {})
          told.add(key)
          // Text from files and servers must not steer the terminal.
          process.stderr.write(`mcp-switchboard: ${message[localeOf(variables)].replace(/\s*\p{Cc}+\s*/gu, " ")}\n`)
        }),
    })
  }),
)
