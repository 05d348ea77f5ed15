import SearchableMap from "minisearch/SearchableMap"
import { PRODUCTS } from "./glossary.ts"
import { isCjk, stemOf, tokensOf, wordsOf } from "./text.ts"

export interface Field {
  readonly text: string
  readonly weight: number
  /** In words. As in BM25F, a word counts for less in a longer field and for more in a shorter one. */
  readonly averageLength: number
  /** A word here does not show what the document is about. Such fields come after the others. */
  readonly minor?: boolean
}

/** A document's distinct terms, each with its weighted frequency. */
export interface TermVector {
  readonly ids: Uint32Array
  readonly counts: Float32Array
  /** This many of the first terms occur in a field that is not minor. */
  readonly prominent: number
}

/** A vocabulary as JSON. */
export interface SavedVocabulary {
  /** In the order of their ids. */
  readonly terms: ReadonlyArray<string | number>
  readonly spellings: ReadonlyArray<readonly [word: string, term: string]>
}

const LENGTH_PENALTY = 0.75
const PRODUCT = new RegExp([...PRODUCTS].filter((name) => /^[a-z]{6,}$/.test(name)).join("|"), "g")
const SPELLABLE = /^[a-z]{3,24}$/

/** Gives each term an id, and keeps the words' spellings for fuzzy and prefix look-ups. */
export class Vocabulary {
  /** A Chinese term is keyed by its one or two character codes, which spares making a string for each. */
  readonly #ids = new Map<string | number, number>()
  readonly #idsOfToken = new Map<string, ReadonlyArray<number>>()
  readonly #spellings = new SearchableMap<string>()
  /** Scratch space for `vectorOf`: a count for each term id. */
  readonly #tally: Array<number> = []
  hasChinese: boolean

  constructor(saved?: SavedVocabulary) {
    for (const term of saved?.terms ?? []) this.#intern(term)
    for (const [word, term] of saved?.spellings ?? []) this.#spellings.set(word, term)
    this.hasChinese = saved?.terms.some((term) => typeof term === "number") ?? false
  }

  save(): SavedVocabulary {
    return { terms: [...this.#ids.keys()], spellings: [...this.#spellings] }
  }

  get size(): number {
    return this.#tally.length
  }

  idOf(term: string): number | undefined {
    return this.#ids.get(isCjk(term) ? term.charCodeAt(0) | (term.charCodeAt(1) << 16) : term)
  }

  /** The terms of the words that are at most `edits` from this one. */
  near(word: string, edits: number): ReadonlyArray<string> {
    return Array.from(this.#spellings.fuzzyGet(word, edits).values(), ([term]) => term)
  }

  /** The terms of the words that begin with this one. */
  startingWith(word: string): ReadonlyArray<string> {
    return Array.from(this.#spellings.atPrefix(word).values())
  }

  vectorOf(fields: ReadonlyArray<Field>): TermVector {
    const tally = this.#tally
    const distinct: Array<number> = []
    let prominent = 0
    for (const { text, weight, averageLength, minor } of fields) {
      const { ids, length } = this.#scan(text)
      const count = weight / (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length) / averageLength)
      for (const id of ids) {
        if (tally[id] === 0) distinct.push(id)
        tally[id] = (tally[id] ?? 0) + count
      }
      if (!minor) prominent = distinct.length
    }
    const counts = new Float32Array(distinct.length)
    distinct.forEach((id, at) => {
      counts[at] = tally[id] ?? 0
      tally[id] = 0
    })
    return { ids: new Uint32Array(distinct), counts, prominent }
  }

  #scan(text: string): { ids: ReadonlyArray<number>; length: number } {
    const ids: Array<number> = []
    let length = 0
    for (const token of tokensOf(text)) {
      const known = this.#idsOfToken.get(token) ?? (isCjk(token) ? undefined : this.#learn(token))
      if (known) {
        for (const id of known) ids.push(id)
        length += known.length
        continue
      }
      this.hasChinese = true
      for (let at = 0; at < token.length; at++) {
        const code = token.charCodeAt(at)
        ids.push(this.#intern(code))
        if (at + 1 < token.length) ids.push(this.#intern(code | (token.charCodeAt(at + 1) << 16)))
      }
      length += token.length / 2
    }
    return { ids, length }
  }

  #learn(token: string): ReadonlyArray<number> {
    const words = wordsOf(token)
    // `createGitHubIssue` is split inside the product's name.
    const products =
      words.length > 1 ? (token.toLowerCase().match(PRODUCT) ?? []).filter((word) => !words.includes(word)) : []
    const ids = [...words, ...products].map((word) => {
      const term = stemOf(word)
      if (SPELLABLE.test(word)) this.#spellings.set(word, term)
      return this.#intern(term)
    })
    this.#idsOfToken.set(token, ids)
    return ids
  }

  #intern(key: string | number): number {
    const known = this.#ids.get(key)
    if (known !== undefined) return known
    this.#ids.set(key, this.#tally.length)
    return this.#tally.push(0) - 1
  }
}
