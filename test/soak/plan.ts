import * as Effect from "effect/Effect"
import * as Random from "effect/Random"

export const SEED = process.env.SOAK_SEED ?? "1"

export const SIZE =
  import.meta.env.MODE === "short"
    ? { projects: 3, agents: 9, calls: 1600, kills: 1, conversations: 18, turns: 90 }
    : { projects: 10, agents: 50, calls: 20_000, kills: 10, conversations: 120, turns: 1200 }

export const range = (count) => Array.from({ length: count }, (_, index) => index)

/** Each name has its own sequence, so what one actor chooses does not depend on how the actors interleave. */
export function dice(name) {
  const generator = Effect.runSync(Random.withSeed(Random.Random, `${SEED}/${name}`))
  const below = (limit) => Math.floor(generator.nextDoubleUnsafe() * limit)
  return { below, pick: (items) => items[below(items.length)] }
}
