import type { SkippedDocument } from "../../domain/catalog.ts"
import type { Localized } from "../../domain/localized.ts"
import { type Folder, readDocument, systemReason } from "./folder.ts"

/** A status has no room for more. The log names them all. */
const MOST_NAMED = 100

/** Finds the documents of a folder that search leaves out, without indexing the others. */
export class SkippedDocuments {
  readonly #folder: Folder
  /** By a file's version, so that it is read once. */
  #reasons = new Map<string, Localized | undefined>()

  constructor(folder: Folder) {
    this.#folder = folder
  }

  list(): Array<SkippedDocument> {
    const skipped: Array<SkippedDocument> = []
    const before = this.#reasons
    this.#reasons = new Map()
    try {
      for (const file of this.#folder.list((name, reason) => skipped.push({ name, reason }))) {
        const read = before.has(file.version) ? before.get(file.version) : readDocument(file)
        const reason = Buffer.isBuffer(read) ? undefined : read
        this.#reasons.set(file.version, reason)
        if (reason) skipped.push({ name: file.name, reason })
      }
    } catch (error) {
      skipped.push({ name: ".", reason: systemReason(error) })
    }
    return skipped.slice(0, MOST_NAMED)
  }
}
