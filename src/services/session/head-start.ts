import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import { Background } from "../background/background.ts"
import type { ServerTool } from "../catalog/server-tools.ts"
import { McpMount } from "../ports/mount.ts"
import type { Continuity } from "./continuity.ts"
import type { VisibleServer } from "./visible-servers.ts"

/** In one turn, and from one message or search. */
const GUESSES_PER_TURN = 4
const GUESSES_AT_ONCE = 2

/** A guess that no call has confirmed stops at the end of the turn, or after this long. */
const GUESS_LASTS = "1 minute"

/** Starts the servers that a turn is likely to call while the model thinks, for as long as the turn's scope lasts. */
export const makeHeadStart = Effect.fnUntraced(function* (continuity: Continuity) {
  const { fork } = yield* Background
  const mounts = yield* McpMount
  const turn = yield* Effect.scope
  const guessed = new Set<string>()

  /** Nobody waits for a guess, and a failure to start shows in the server's status. */
  const prepare = ({ upstream }: VisibleServer): Effect.Effect<void, never, Scope.Scope> => {
    if (!upstream) return Effect.void
    const ready = Effect.all([upstream.anticipate(continuity.claimant(upstream)), mounts.prepare], {
      concurrency: 2,
    })
    return fork(upstream.spec.server, Effect.ignore(Effect.scoped(Effect.andThen(ready, Effect.sleep(GUESS_LASTS)))))
  }

  /** `likely` are tools, the likeliest first. */
  return (
    servers: ReadonlyArray<VisibleServer>,
    likely: ReadonlyArray<Pick<ServerTool, "server">>,
  ): Effect.Effect<void> => {
    const names = [...new Set(likely.map(({ server }) => server))].slice(0, GUESSES_AT_ONCE)
    const fresh = names.filter((name) => !guessed.has(name)).slice(0, GUESSES_PER_TURN - guessed.size)
    for (const name of fresh) guessed.add(name)
    const chosen = servers.filter(({ server }) => fresh.includes(server.name))
    return Scope.provide(Effect.forEach(chosen, prepare, { discard: true }), turn)
  }
})

export type HeadStart = Effect.Success<ReturnType<typeof makeHeadStart>>
