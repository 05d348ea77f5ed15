import { distance } from "fastest-levenshtein"

const MAX_SUGGESTIONS = 3
const MAX_LENGTH = 128

/** A name without its case and punctuation: `get_weather` and `getWeather` are one name. */
export const nameKey = (name: string): string => name.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase()

/** 0 for the same name, and 0.5 or more for one that is too far off to offer. */
function gap(wanted: string, name: string): number {
  const [short, long] = wanted.length < name.length ? [wanted, name] : [name, wanted]
  const edits = distance(short, long) / long.length
  // A dropped prefix and swapped letters or words take many edits, yet leave no doubt.
  const contained = short.length >= 3 && long.includes(short)
  const shuffled = short.length === long.length && short.split("").sort().join() === long.split("").sort().join()
  return contained || shuffled ? edits * 0.4 : edits
}

/** The names that `wanted` may have meant, nearest first. */
export function suggest(wanted: string, names: Iterable<string>): ReadonlyArray<string> {
  const target = nameKey(wanted.slice(0, MAX_LENGTH))
  return Array.from(new Set(names), (name) => ({ name, gap: gap(target, nameKey(name.slice(0, MAX_LENGTH))) }))
    .filter((near) => near.gap < 0.5)
    .sort((a, b) => a.gap - b.gap)
    .slice(0, MAX_SUGGESTIONS)
    .map((near) => near.name)
}
