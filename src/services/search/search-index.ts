import { memoize } from "../memoize.ts"
import { fuse, type Ranking } from "./fusion.ts"
import { addTo, InvertedIndex, topK } from "./inverted-index.ts"
import { type Concept, headAndTail, type Variants } from "./query.ts"
import { relatedDocuments } from "./relevance.ts"
import { parseRequest, type Request } from "./request.ts"
import { groupBoost, nameBoost } from "./rerank.ts"
import { corpusOf } from "./spelling.ts"
import { nameKey } from "./suggest.ts"
import type { TermVector, Vocabulary } from "./vocabulary.ts"

export interface Entry {
  readonly name: string
  /** What it belongs to, such as a tool's server. May be empty. */
  readonly group: string
  readonly vector: TermVector
}

export interface Hit {
  /** Among the entries that the index was made of. */
  readonly position: number
  /** Orders the hits of one query, and means nothing beside another's. */
  readonly score: number
}

export interface Results {
  /** The best first. Empty if no entry is about the query's subject. */
  readonly hits: ReadonlyArray<Hit>
  /** How many entries match, those past the limit too. */
  readonly total: number
}

export interface SearchOptions {
  readonly limit: number
  readonly where?: ((entry: Entry) => boolean) | undefined
}

/** How many of the best by BM25 are looked at more closely. */
const RERANKED = 60
/** An entry that scores less than this share of the best is no match. */
const MIN_SHARE = 0.25
/** How much the rest of a task counts in the ranking for one step. */
const CONTEXT_WEIGHT = 0.2
/** Among a handful of entries, rarity would be chance. So it is judged as if there were this many more. */
const SMOOTHING = 30

const maxOf = (scores: Float32Array): number => scores[topK(scores, 1)[0] ?? -1] ?? 0

/** Searches named entries, such as tools, with a few words or with a whole task. */
export class SearchIndex {
  readonly #vocabulary: Vocabulary
  readonly #entries: ReadonlyArray<Entry>
  readonly #index: InvertedIndex
  readonly #nameKeys: ReadonlyArray<string>

  constructor(vocabulary: Vocabulary, entries: ReadonlyArray<Entry>) {
    const vectors = entries.map(({ vector }) => vector)
    this.#vocabulary = vocabulary
    this.#entries = entries
    this.#index = new InvertedIndex(vocabulary, vectors, SMOOTHING)
    this.#nameKeys = entries.map(({ name }) => nameKey(name))
  }

  /** An entry whose name is the query comes first. */
  search(query: string, options: SearchOptions): Results {
    const request = parseRequest(query, corpusOf(this.#vocabulary, this.#index))
    return this.rank(request, options, nameKey(headAndTail(query)))
  }

  rank(request: Request, { limit, where = () => true }: SearchOptions, exactName?: string): Results {
    const allowed = this.#entries.map(where)
    const score = memoize((variants: Variants) => this.#index.score(variants))
    const related = relatedDocuments(request, this.#index, allowed)
    const totalsOf = (concepts: ReadonlyArray<Concept>): Float32Array => {
      const totals = new Float32Array(related.length)
      for (const { variants } of concepts) addTo(totals, score(variants))
      for (let doc = 0; doc < totals.length; doc++) if (!related[doc]) totals[doc] = 0
      return totals
    }
    const matches = new Uint8Array(related.length)
    const rankingOf = (totals: Float32Array, concepts: ReadonlyArray<Concept>): Ranking => {
      const floor = maxOf(totals) * MIN_SHARE
      for (let doc = 0; doc < totals.length; doc++) if ((totals[doc] ?? 0) > floor) matches[doc] = 1
      const best = topK(totals, Math.max(limit, RERANKED)).filter((doc) => matches[doc])
      return this.#rerank(best, totals, concepts, request)
    }

    const whole = totalsOf(request.concepts)
    const wholeRanking = rankingOf(whole, request.concepts)
    const steps = request.steps.map(({ concepts, weight }) => {
      const own = totalsOf(concepts)
      const context = (CONTEXT_WEIGHT * maxOf(own)) / maxOf(whole)
      const ranking = rankingOf(
        own.map((value, doc) => value && value + context * (whole[doc] ?? 0)),
        concepts,
      )
      return { ranking, weight }
    })
    const chances = fuse(wholeRanking, steps)
    this.#nameKeys.forEach((key, doc) => {
      if (!key || key !== exactName || !allowed[doc]) return
      chances.set(doc, 1 + (chances.get(doc) ?? 0))
      matches[doc] = 1
    })
    const hits = [...chances]
      .sort(([, a], [, b]) => b - a)
      .slice(0, limit)
      .map(([position, score]) => ({ position, score }))
    return { hits, total: matches.reduce((sum, match) => sum + match, 0) }
  }

  #rerank(
    docs: ReadonlyArray<number>,
    totals: Float32Array,
    concepts: ReadonlyArray<Concept>,
    { terms }: Request,
  ): Ranking {
    const byName = nameBoost(concepts)
    return docs
      .map((doc) => {
        const { name = "", group = "" } = this.#entries[doc] ?? {}
        const boost = byName(name) * groupBoost(group, terms, (term) => this.#index.idf(term))
        return { doc, score: (totals[doc] ?? 0) * boost }
      })
      .sort((a, b) => b.score - a.score)
  }
}
