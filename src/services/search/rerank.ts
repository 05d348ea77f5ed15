import { actionOfName, actionsIn } from "./actions.ts"
import { type Concept, weightsOf } from "./query.ts"
import { termsOf } from "./text.ts"

/** The most that a score grows by, as a share of itself. */
const BOOST = { name: 0.4, group: 0.3 }
const UNASKED_CHANGE = 0.75
/** A group's name counts in full only if its words are together this rare: `kuzu` is a name, `search` hardly. */
const NAME_IDF = 5
const GENERIC_GROUP_WORD = /^(mcp|server|tool|\d+)$/

/** Favours a name that the concepts spell out, and disfavours one that would change data in a way not asked for. */
export function nameBoost(concepts: ReadonlyArray<Concept>): (name: string) => number {
  const asked = weightsOf(concepts)
  const actions = actionsIn(concepts)
  return (name) => {
    const terms = termsOf(name)
    const coverage = terms.reduce((sum, term) => sum + (asked.get(term) ?? 0) / terms.length, 0)
    const action = actionOfName(terms) ?? "read"
    return (1 + BOOST.name * coverage) * (action === "read" || actions.has(action) ? 1 : UNASKED_CHANGE)
  }
}

/** Favours a group that the request names, in whichever of its steps. */
export function groupBoost(group: string, typed: ReadonlySet<string>, idf: (term: string) => number): number {
  const terms = termsOf(group).filter((term) => !GENERIC_GROUP_WORD.test(term))
  const rarity = (some: ReadonlyArray<string>): number => some.reduce((sum, term) => sum + idf(term), 0)
  return 1 + (BOOST.group * rarity(terms.filter((term) => typed.has(term)))) / Math.max(NAME_IDF, rarity(terms))
}
