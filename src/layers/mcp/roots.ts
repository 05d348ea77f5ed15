import path from "node:path"
import { pathToFileURL } from "node:url"
import type { Client, ListRootsResult } from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import type { Link } from "../../services/ports/connector.ts"
import { Countdown, orAfter } from "../../services/countdown.ts"

/** A server that wants its roots from the start asks soon after the handshake. Others ask during a call, or never. */
const ASKS_WITHIN_MS = 1000
const PROBE_MS = 2000
const ROUNDS = 3
const ROUND_PAUSE = "30 millis"
const LONGEST_WAIT_MS = 10_000

export const rootsOf = (folder: string): ListRootsResult => ({
  roots: [{ uri: pathToFileURL(folder).href, name: path.basename(folder) }],
})

/** The folder that is offered to one server as its root. */
export class Roots {
  readonly #folder: string
  readonly #asked = Latch.makeUnsafe()

  constructor(folder: string) {
    this.#folder = folder
  }

  serve(client: Client): void {
    client.setRequestHandler("roots/list", () => {
      this.#asked.openUnsafe()
      return rootsOf(this.#folder)
    })
  }

  /**
   * The protocol has no receipt for roots, and a server may check the folder on disk before it uses it. So we wait for
   * a few round trips, which take longer on a loaded machine, as that check does. A probe that fails here is left for
   * the next request to report.
   */
  taken(probe: Link["probe"]): Effect.Effect<void> {
    const roundTrip = Effect.ignore(probe(PROBE_MS))
    const settle = Effect.replicateEffect(Effect.delay(roundTrip, ROUND_PAUSE), ROUNDS, { discard: true })
    return Effect.gen({ self: this }, function* () {
      yield* Effect.raceFirst(this.#asked.await, Effect.andThen(roundTrip, new Countdown(ASKS_WITHIN_MS).expired))
      if (Latch.isOpen(this.#asked)) yield* settle
    }).pipe(orAfter(LONGEST_WAIT_MS, Effect.void))
  }
}
