import type { Concept, Variants } from "./query.ts"
import type { TermVector, Vocabulary } from "./vocabulary.ts"

/** BM25's k1: how soon a repeated term stops adding to a score. */
const SATURATION = 1.2

/** Where the documents that have one term lie in the flat arrays. */
interface Postings {
  readonly start: number
  readonly end: number
}

/**
 * BM25 over flat arrays. MiniSearch's own ranking makes an object for every match, which takes tens of milliseconds
 * at 10,000 documents, and it would add up a word's translations where only the best should count.
 */
export class InvertedIndex {
  readonly #vocabulary: Vocabulary
  readonly #size: number
  readonly #population: number
  /** Term `id` occurs in `#docs` from `#starts[id]` up to `#starts[id + 1]`. */
  readonly #starts: Uint32Array
  readonly #docs: Uint32Array
  readonly #impacts: Float32Array
  readonly #isProminent: Uint8Array
  /** Scratch space for one phrase. */
  readonly #sums: Float32Array
  readonly #found: Uint8Array

  /** Rarity is judged as if there were `smoothing` more documents, with none of the terms. */
  constructor(vocabulary: Vocabulary, vectors: ReadonlyArray<TermVector>, smoothing = 0) {
    const starts = new Uint32Array(vocabulary.size + 1)
    for (const { ids } of vectors) for (const id of ids) starts[id] = (starts[id] ?? 0) + 1
    for (let id = 1; id < starts.length; id++) starts[id] = (starts[id] ?? 0) + (starts[id - 1] ?? 0)
    const total = starts.at(-1) ?? 0
    const docs = new Uint32Array(total)
    const impacts = new Float32Array(total)
    const isProminent = new Uint8Array(total)
    vectors.forEach(({ ids, counts, prominent }, doc) => {
      for (let at = 0; at < ids.length; at++) {
        const id = ids[at] ?? 0
        const count = counts[at] ?? 0
        const slot = (starts[id] ?? 0) - 1
        starts[id] = slot
        docs[slot] = doc
        if (at < prominent) isProminent[slot] = 1
        impacts[slot] = (count * (SATURATION + 1)) / (count + SATURATION)
      }
    })
    this.#vocabulary = vocabulary
    this.#size = vectors.length
    this.#population = vectors.length + smoothing
    this.#starts = starts
    this.#docs = docs
    this.#impacts = impacts
    this.#isProminent = isProminent
    this.#sums = new Float32Array(vectors.length)
    this.#found = new Uint8Array(vectors.length)
  }

  has(term: string): boolean {
    const { start, end } = this.#postings(term)
    return end > start
  }

  /** A term's inverse document frequency: the rarer, the higher. */
  idf(term: string): number {
    return this.#idf(docCount(this.#postings(term)))
  }

  /** The documents that have all the terms: anywhere, or outside their minor fields. */
  containing(terms: ReadonlyArray<string>, where: "anywhere" | "prominently"): Uint32Array {
    const [first = new Uint32Array(), ...others] = terms.map((term) => {
      const { start, end } = this.#postings(term)
      const docs = this.#docs.subarray(start, end)
      return where === "anywhere" ? docs : docs.filter((_, at) => this.#isProminent[start + at])
    })
    return others.reduce((docs, other) => {
      const wanted = new Set(docs)
      return other.filter((doc) => wanted.has(doc))
    }, first)
  }

  /** Every document's score for all the concepts together. */
  totals(concepts: ReadonlyArray<Concept>): Float32Array {
    const totals = new Float32Array(this.#size)
    for (const { variants } of concepts) addTo(totals, this.score(variants))
    return totals
  }

  /** Scores each document by the one variant that fits it best. Gives nothing if no variant occurs at all. */
  score(wanted: Variants): Float32Array | undefined {
    const variants = wanted
      .map(({ terms, weight }) => ({ weight, lists: terms.map((term) => this.#postings(term)) }))
      .filter(({ lists }) => lists.some(docCount))
    if (variants.length === 0) return undefined
    // Variants share one document frequency, or a rare synonym of a common word would outscore the word itself.
    const top = wanted[0]?.weight ?? 1
    const blended = variants.reduce(
      (sum, { weight, lists }) => sum + (weight / top) ** 2 * Math.min(...lists.map(docCount)),
      0,
    )
    const best = new Float32Array(this.#size)
    for (const { weight, lists } of variants) {
      const typed = weight === top && lists.length === 1
      const weightOf = (postings: Postings): number =>
        weight * this.#idf(typed ? Math.sqrt(docCount(postings) * blended) : Math.max(docCount(postings), blended))
      const [only] = lists
      if (only && lists.length === 1) this.#raiseByTerm(best, only, weightOf(only))
      else this.#raiseByPhrase(best, lists, weightOf)
    }
    return best
  }

  #raiseByTerm(best: Float32Array, { start, end }: Postings, weight: number): void {
    for (let slot = start; slot < end; slot++) {
      const doc = this.#docs[slot] ?? 0
      best[doc] = Math.max(best[doc] ?? 0, weight * (this.#impacts[slot] ?? 0))
    }
  }

  #raiseByPhrase(best: Float32Array, lists: ReadonlyArray<Postings>, weightOf: (postings: Postings) => number): void {
    const sums = this.#sums.fill(0)
    const found = this.#found.fill(0)
    for (const postings of lists) {
      const weight = weightOf(postings) / Math.sqrt(lists.length)
      for (let slot = postings.start; slot < postings.end; slot++) {
        const doc = this.#docs[slot] ?? 0
        const sum = (sums[doc] ?? 0) + weight * (this.#impacts[slot] ?? 0)
        const count = (found[doc] ?? 0) + 1
        sums[doc] = sum
        found[doc] = count
        best[doc] = Math.max(best[doc] ?? 0, sum * (count / lists.length))
      }
    }
  }

  #idf(frequency: number): number {
    return Math.log(1 + (Math.max(this.#population - frequency, 0) + 0.5) / (frequency + 0.5))
  }

  #postings(term: string): Postings {
    const id = this.#vocabulary.idOf(term) ?? this.#starts.length
    const start = this.#starts[id] ?? 0
    return { start, end: this.#starts[id + 1] ?? start }
  }
}

const docCount = ({ start, end }: Postings): number => end - start

export function addTo(totals: Float32Array, scores: Float32Array | undefined): void {
  if (scores) for (let doc = 0; doc < totals.length; doc++) totals[doc] = (totals[doc] ?? 0) + (scores[doc] ?? 0)
}

/** The positions of the highest scores above zero, best first. Of equals, the earlier comes first. */
export function topK(scores: Float32Array, limit: number): ReadonlyArray<number> {
  const scoreOf = (doc: number | undefined): number => scores[doc ?? -1] ?? 0
  const trim = (docs: Array<number>) => docs.sort((a, b) => scoreOf(b) - scoreOf(a)).slice(0, limit)
  let kept: Array<number> = []
  let floor = 0
  for (let doc = 0; doc < scores.length; doc++) {
    if ((scores[doc] ?? 0) > floor) kept.push(doc)
    if (kept.length <= 2 * limit) continue
    kept = trim(kept)
    floor = scoreOf(kept.at(-1))
  }
  return trim(kept)
}
