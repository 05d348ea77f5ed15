import { topK } from "./inverted-index.ts"
import { type Concept, isConfident } from "./query.ts"
import type { Candidate } from "./tool-index.ts"

const KEPT = 80
/** The most characters of descriptions that are scanned: for each tool, and for all together. */
const SCANNED = { each: 160, all: 400_000 }
const NAME_WEIGHT = 2
/** A shorter term would be found inside too many other words. */
const SEARCHABLE = /^(\w{3,}|\P{ASCII}{2,})$/u

/** Finds a word by its stem. Stemming may change the last letter (`query` to `queri`), so that is left off. */
const prefixOf = (term: string): string => (/^[a-z]{4,}[ei]$/.test(term) ? term.slice(0, -1) : term)

/** Each string to look for, with the concept that it stands for best. */
function needlesOf(concepts: ReadonlyArray<Concept>): ReadonlyMap<string, { concept: Concept; weight: number }> {
  const needles = concepts.flatMap((concept) =>
    concept.variants
      .filter(isConfident)
      .flatMap(({ terms, weight }) =>
        terms
          .filter((term) => SEARCHABLE.test(term))
          .map((term) => [prefixOf(term), { concept, weight: weight / terms.length }] as const),
      ),
  )
  return new Map(needles.sort(([, a], [, b]) => a.weight - b.weight))
}

/**
 * The tools most likely to match, found by one regular expression over names and the starts of descriptions. That
 * takes a small part of the time that tokenizing them all would.
 */
export function prefilter(tools: ReadonlyArray<Candidate>, concepts: ReadonlyArray<Concept>): ReadonlyArray<Candidate> {
  if (tools.length === 0) return []
  const needles = needlesOf(concepts)
  const pattern = new RegExp([...needles.keys()].sort((a, b) => b.length - a.length).join("|") || "$^", "g")
  const length = Math.min(SCANNED.each, SCANNED.all / tools.length)
  const matches = new Map<Concept, Map<number, number>>()
  tools.forEach(({ server, tool: { name, description } }, at) => {
    const text = `${name} ${server.name} ${description.trimStart().slice(0, length)}`.toLowerCase()
    for (const word of text.match(pattern) ?? []) {
      const needle = needles.get(word)
      if (!needle) continue
      const weights = matches.get(needle.concept) ?? new Map<number, number>()
      const weight = needle.weight * (text.indexOf(word) < name.length ? NAME_WEIGHT : 1)
      matches.set(needle.concept, weights.set(at, Math.max(weight, weights.get(at) ?? 0)))
    }
  })
  const scores = new Float32Array(tools.length)
  for (const weights of matches.values()) {
    const idf = Math.log(1 + tools.length / weights.size)
    for (const [at, weight] of weights) scores[at] = (scores[at] ?? 0) + weight * idf
  }
  return topK(scores, KEPT).flatMap((at) => tools[at] ?? [])
}
