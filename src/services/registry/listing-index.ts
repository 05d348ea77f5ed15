import { type Entry, SearchIndex } from "../search/search-index.ts"
import { type SavedVocabulary, type TermVector, Vocabulary } from "../search/vocabulary.ts"
import { oneLine } from "./prose.ts"
import type { Published } from "./server-json.ts"

/** A listing that is new or has changed; without `json`, one that was taken down. */
export interface Change {
  readonly name: string
  readonly json?: string
}

interface Listed extends Entry {
  readonly fullName: string
  /** Its JSON is this part of a buffer that many listings may share. It is parsed only if it is found. */
  readonly source: Buffer
  readonly start: number
  readonly end: number
}

export interface Matches {
  /** The JSON of each, the best first. */
  readonly listings: ReadonlyArray<string>
  readonly total: number
}

/** The words that most namespaces begin with, and so tell nothing. */
const COMMON_PREFIX = /^(?:io\.github|[a-z]{2,3})\./

/** For each listing, a saved index has these numbers: the length of its JSON, its terms, and its prominent terms. */
const SIZES = 3

const jsonOf = ({ source, start, end }: Listed): Buffer => source.subarray(start, end)
const bytesOf = ({ buffer }: Uint32Array | Float32Array): Buffer => Buffer.from(buffer)
/** A copy, because an array of numbers has to start at a multiple of their size. */
const aligned = (block: Uint8Array = new Uint8Array()): ArrayBuffer => new Uint8Array(block).buffer

function listed(fullName: string, vector: TermVector, source: Buffer, start: number, end: number): Listed {
  const slash = fullName.indexOf("/")
  return { fullName, name: fullName.slice(slash + 1), group: fullName.slice(0, slash), vector, source, start, end }
}

/** A registry's listings, searchable. It is saved with their terms, since finding those takes most of the time. */
export class ListingIndex {
  readonly #vocabulary: Vocabulary
  readonly #listings = new Map<string, Listed>()
  #built: { readonly listings: ReadonlyArray<Listed>; readonly index: SearchIndex } | undefined

  /** `blocks` is what `save` gave. */
  constructor(blocks: ReadonlyArray<Buffer> = []) {
    const [words, json = Buffer.alloc(0), ...numbers] = blocks
    const [names, vocabulary]: [ReadonlyArray<string>, SavedVocabulary?] = JSON.parse(words?.toString() ?? "[[]]")
    const sizes = new Uint32Array(aligned(numbers[0]))
    const ids = new Uint32Array(aligned(numbers[1]))
    const counts = new Float32Array(aligned(numbers[2]))
    this.#vocabulary = new Vocabulary(vocabulary)
    let byte = 0
    let term = 0
    names.forEach((name, at) => {
      const nextByte = byte + (sizes[SIZES * at] ?? 0)
      const nextTerm = term + (sizes[SIZES * at + 1] ?? 0)
      const prominent = sizes[SIZES * at + 2] ?? 0
      const vector = { ids: ids.subarray(term, nextTerm), counts: counts.subarray(term, nextTerm), prominent }
      this.#listings.set(name, listed(name, vector, json, byte, nextByte))
      byte = nextByte
      term = nextTerm
    })
  }

  get size(): number {
    return this.#listings.size
  }

  save(): ReadonlyArray<Buffer> {
    const listings = [...this.#listings.values()]
    const terms = listings.reduce((sum, { vector }) => sum + vector.ids.length, 0)
    const sizes = new Uint32Array(SIZES * listings.length)
    const ids = new Uint32Array(terms)
    const counts = new Float32Array(terms)
    let term = 0
    listings.forEach(({ start, end, vector }, at) => {
      sizes.set([end - start, vector.ids.length, vector.prominent], SIZES * at)
      ids.set(vector.ids, term)
      counts.set(vector.counts, term)
      term += vector.ids.length
    })
    const words = Buffer.from(JSON.stringify([[...this.#listings.keys()], this.#vocabulary.save()]))
    return [words, Buffer.concat(listings.map(jsonOf)), ...[sizes, ids, counts].map(bytesOf)]
  }

  /** Tells whether that changed anything. */
  apply({ name, json }: Change): boolean {
    const known = this.#listings.get(name)
    if (json === (known && jsonOf(known).toString())) return false
    const bytes = Buffer.from(json ?? "")
    if (json) this.#listings.set(name, listed(name, this.#vectorOf(json), bytes, 0, bytes.length))
    else this.#listings.delete(name)
    this.#built = undefined
    return true
  }

  /** The same listings, with their terms found anew. */
  reindexed(): ListingIndex {
    const fresh = new ListingIndex()
    for (const [name, each] of this.#listings) fresh.apply({ name, json: jsonOf(each).toString() })
    return fresh
  }

  /** A listing whose full name is the query comes first. */
  search(query: string, limit: number): Matches {
    const { listings, index } = this.build()
    const named = this.#listings.get(query)
    const { hits, total } = index.search(query.replace(/^([\w.-]+)\/([\w.-]+)$/, "$2"), { limit })
    const found = new Set([named, ...hits.map(({ position }) => listings[position])].flatMap((each) => each ?? []))
    return {
      listings: [...found].slice(0, limit).map((each) => jsonOf(each).toString()),
      total: Math.max(total, found.size),
    }
  }

  build(): { readonly listings: ReadonlyArray<Listed>; readonly index: SearchIndex } {
    if (this.#built) return this.#built
    const listings = [...this.#listings.values()]
    this.#built = { listings, index: new SearchIndex(this.#vocabulary, listings) }
    return this.#built
  }

  #vectorOf(json: string): TermVector {
    const { server }: Published = JSON.parse(json)
    const [namespace = "", own = ""] = server.name.split("/")
    return this.#vocabulary.vectorOf([
      { text: own, weight: 2, averageLength: 3 },
      { text: oneLine(server.title), weight: 1.2, averageLength: 3 },
      { text: oneLine(server.description), weight: 1.2, averageLength: 10 },
      { text: namespace.replace(COMMON_PREFIX, ""), weight: 1, averageLength: 2 },
      { text: oneLine(server.packages?.[0]?.identifier.replace(/^https?:.*/, "")), weight: 0.5, averageLength: 3 },
    ])
  }
}
