import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import { Background } from "../background/background.ts"
import type { ServerTool } from "../catalog/server-tools.ts"
import { Connector } from "../ports/connector.ts"
import { McpMount } from "../ports/mount.ts"
import type { Continuity } from "./continuity.ts"
import type { VisibleServer } from "./visible-servers.ts"

/** In one turn, and from one message or search. */
const GUESSES_PER_TURN = 4
const GUESSES_AT_ONCE = 2

/** A guess that no call has confirmed stops at the end of the turn, or after this long. */
const GUESS_LASTS = "1 minute"

/** With no guess there is no hurry, and a slow machine's request may not have left yet. */
const LOAD_CODE_AFTER = "200 millis"

/** The tools that a message, a search or earlier calls point at, the likeliest first. */
type Hint = ReadonlyArray<Pick<ServerTool, "server">>

/**
 * While the model thinks, starts the servers that a turn is likely to call, for as long as the turn's scope lasts. It
 * also loads the code that any call needs.
 */
export const makeHeadStart = Effect.fnUntraced(function* (continuity: Continuity) {
  const { fork } = yield* Background
  const loadCode = Effect.andThen((yield* Connector).prepare, (yield* McpMount).prepare)
  const turn = yield* Effect.scope
  const guessed = new Set<string>()

  /** Nobody waits for a guess, and a failure to start shows in the server's status. */
  const start = ({ upstream }: VisibleServer): Effect.Effect<void, never, Scope.Scope> => {
    if (!upstream) return Effect.void
    const held = Effect.andThen(upstream.anticipate(continuity.claimant(upstream)), Effect.sleep(GUESS_LASTS))
    return fork(upstream.spec.server, Effect.ignore(Effect.scoped(held)))
  }

  function guess(hint: Hint): ReadonlyArray<string> {
    const names = [...new Set(hint.map(({ server }) => server))].slice(0, GUESSES_AT_ONCE)
    const fresh = names.filter((name) => !guessed.has(name)).slice(0, GUESSES_PER_TURN - guessed.size)
    for (const name of fresh) guessed.add(name)
    return fresh
  }

  return Effect.fnUntraced(function* (servers: ReadonlyArray<VisibleServer>, hints: ReadonlyArray<Hint>) {
    const names = hints.flatMap(guess)
    const chosen = servers.filter(({ server }) => names.includes(server.name))
    yield* Scope.provide(Effect.forEach(chosen, start), turn)
    if (servers.some(({ upstream }) => upstream)) yield* Effect.delay(loadCode, LOAD_CODE_AFTER)
  })
})

export type HeadStart = Effect.Success<ReturnType<typeof makeHeadStart>>
