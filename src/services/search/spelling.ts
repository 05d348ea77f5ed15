import { groupsOf } from "./glossary.ts"
import type { Corpus, Variants } from "./query.ts"
import type { InvertedIndex } from "./inverted-index.ts"
import { stemOf } from "./text.ts"
import type { Vocabulary } from "./vocabulary.ts"

const WEIGHT = { typo: 0.7, longer: 0.4, split: 0.8 }
const MAX_GUESSES = 8
/** Looking for near words is the slow part of a search. */
const MAX_TYPOS = 6

const swapsOf = (word: string): ReadonlyArray<string> =>
  Array.from(word.slice(1), (letter, at) => word.slice(0, at) + letter + word.charAt(at) + word.slice(at + 2))

const splitsOf = (word: string): ReadonlyArray<ReadonlyArray<string>> =>
  Array.from(word.slice(5), (_, at) => [word.slice(0, at + 3), word.slice(at + 3)])

/** Spelling corrections from the indexed words. Make one for each query: it counts the typos that it has looked up. */
export function corpusOf(vocabulary: Vocabulary, index: InvertedIndex): Corpus {
  let typos = 0
  const guesses = (phrases: ReadonlyArray<ReadonlyArray<string>>, weight: number): Variants =>
    phrases
      .filter((terms) => terms.every((term) => index.has(term)))
      .slice(0, MAX_GUESSES)
      .map((terms) => ({ terms, weight }))
  const alone = (terms: ReadonlyArray<string>) => Array.from(new Set(terms), (term) => [term])

  return {
    hasChinese: vocabulary.hasChinese,
    corrections(word) {
      if (!/^[a-z]{4,}$/.test(word)) return []
      const longer = guesses(alone(vocabulary.startingWith(word)), WEIGHT.longer)
      const term = stemOf(word)
      if (index.has(term)) return longer
      const split = guesses(
        splitsOf(word).map((halves) => halves.map(stemOf)),
        WEIGHT.split,
      )
      if (groupsOf(term).length > 0 || typos >= MAX_TYPOS) return [...longer, ...split]
      typos++
      const close = guesses(alone([...swapsOf(word).map(stemOf), ...vocabulary.near(word, 1)]), WEIGHT.typo)
      const far = close.length === 0 && word.length >= 8 ? guesses(alone(vocabulary.near(word, 2)), WEIGHT.longer) : []
      return [...longer, ...split, ...close, ...far]
    },
  }
}
