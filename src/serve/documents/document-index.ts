import type { Localized } from "../../domain/localized.ts"
import { conceptsOf } from "../../services/search/query.ts"
import { InvertedIndex, topK } from "../../services/search/inverted-index.ts"
import { corpusOf } from "../../services/search/spelling.ts"
import { type TermVector, Vocabulary } from "../../services/search/vocabulary.ts"
import { Folder, type FolderFile, readDocument } from "./folder.ts"
import { sectionsOf } from "./sections.ts"
import { SkippedDocuments } from "./skipped.ts"

export interface DocumentHit {
  text: string
  file: string
  line_start: number
  line_end: number
  score: number
}

export interface AddedDocument {
  readonly id: string
  readonly text: string
  readonly file?: string | undefined
  readonly lineStart?: number | undefined
}

interface Passage {
  readonly hit: Omit<DocumentHit, "score">
  readonly vector: TermVector
}

/** In these, a line that starts with `#` is a comment. */
const SOURCE_CODE = /\.(py|pyi|sh|ps1|rb|ya?ml|toml|ini|conf|cfg|properties|lang|mcfunction|jsonc?|[jt]sx?|csv|log)$/i
/** Such as an inline image, which would fill the vocabulary with noise. */
const ENCODED_DATA = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{200,}/g
/** A folder of more files than this is checked for changes once a second at most, and a smaller one at every search. */
const FEW_FILES = 500
const RECHECK_MS = 1000

/** Searches a folder's documents and any that are added by hand. It is synchronous, because Python calls it. */
export class DocumentIndex {
  readonly #log: (message: string) => void
  readonly #vocabulary = new Vocabulary()
  readonly #added = new Map<string, ReadonlyArray<Passage>>()
  readonly #logged = new Set<string>()
  #files = new Map<string, { readonly version: string; readonly passages: ReadonlyArray<Passage> }>()
  #folder: Folder | undefined
  #checkedAt = -Infinity
  #built: { readonly passages: ReadonlyArray<Passage>; readonly index: InvertedIndex } | undefined

  constructor(log: (message: string) => void) {
    this.#log = log
  }

  setDir(root: string, globs?: ReadonlyArray<string>): SkippedDocuments {
    this.#folder = new Folder(root, globs)
    this.invalidate()
    return new SkippedDocuments(this.#folder)
  }

  /** Replaces an earlier document with the same id. */
  addDoc({ id, text, file, lineStart }: AddedDocument): void {
    this.#added.set(id, this.#passagesOf(text, file || id, lineStart ?? 1))
    this.#built = undefined
  }

  build(): void {
    this.#checkedAt = -Infinity
    this.#current()
  }

  /** Has every file read again at the next search. */
  invalidate(): void {
    this.#files.clear()
    this.#logged.clear()
    this.#built = undefined
  }

  search(query: string, limit: number): Array<DocumentHit> {
    const { passages, index } = this.#current()
    const scores = index.totals(conceptsOf(query, corpusOf(this.#vocabulary, index)))
    return topK(scores, limit).flatMap((at) => {
      const passage = passages[at]
      return passage ? [{ ...passage.hit, score: Number(scores[at]?.toPrecision(4)) }] : []
    })
  }

  #current(): { readonly passages: ReadonlyArray<Passage>; readonly index: InvertedIndex } {
    const due = this.#files.size <= FEW_FILES || performance.now() - this.#checkedAt >= RECHECK_MS
    if (this.#folder && due) this.#readChanges(this.#folder)
    if (this.#built) return this.#built
    const passages = [...Array.from(this.#files.values(), (file) => file.passages), ...this.#added.values()].flat()
    const vectors = passages.map(({ vector }) => vector)
    this.#built = { passages, index: new InvertedIndex(this.#vocabulary, vectors) }
    return this.#built
  }

  #readChanges(folder: Folder): void {
    const before = this.#files
    const listed = folder.list((name, reason) => this.#skip(name, reason))
    if (listed.length !== before.size || listed.some(({ name, version }) => before.get(name)?.version !== version)) {
      const entryOf = (file: FolderFile) => {
        const known = before.get(file.name)
        return known?.version === file.version ? known : { version: file.version, passages: this.#read(file) }
      }
      this.#files = new Map(listed.map((file) => [file.name, entryOf(file)]))
      this.#built = undefined
    }
    this.#checkedAt = performance.now()
  }

  #read(file: FolderFile): ReadonlyArray<Passage> {
    const read = readDocument(file)
    if (Buffer.isBuffer(read)) return this.#passagesOf(read.toString(), file.name, 1)
    this.#skip(file.name, read)
    return []
  }

  #passagesOf(source: string, file: string, lineStart: number): ReadonlyArray<Passage> {
    const format = SOURCE_CODE.test(file) ? "plain" : "markdown"
    return sectionsOf(source, format).map(({ text, firstLine, lastLine, headings }) => ({
      hit: { text, file, line_start: lineStart + firstLine, line_end: lineStart + lastLine },
      vector: this.#vocabulary.vectorOf([
        { text: text.replace(ENCODED_DATA, " "), weight: 1, averageLength: 100 },
        { text: headings.at(-1) ?? "", weight: 2, averageLength: 4 },
        { text: [file.replace(/\.\w+$/, ""), ...headings.slice(0, -1)].join("\n"), weight: 0.5, averageLength: 8 },
      ]),
    }))
  }

  #skip(name: string, reason: Localized): void {
    const message = `Skipped ${name}: ${reason.en}.`
    if (!this.#logged.has(message)) this.#log(message)
    this.#logged.add(message)
  }
}
