import { workerData } from "node:worker_threads"
import manifest from "../../../package.json" with { type: "json" }
import { messageOf } from "../../domain/message.ts"
import { isConfident } from "../search/query.ts"
import { parseRequest, UNKNOWN_CORPUS } from "../search/request.ts"
import { readCopy, writeCopy } from "./copy-file.ts"
import { type Change, ListingIndex, type Matches } from "./listing-index.ts"
import { serve } from "./thread-side.ts"

// The thread that holds the local copy of one registry. Loading, indexing, searching and saving it would each stall the host.

/** How far the copy has got. Times are the registry's. */
export interface Progress {
  /** The start of the last download that ended. */
  readonly asOf?: number | undefined
  /** The download that has not ended: its start, and its next page. */
  readonly pass?: { readonly began: number; readonly cursor: string } | undefined
  readonly skipped: number
}

interface Saved {
  readonly progress: Progress
  /** Another release may find other terms in the same text. */
  readonly release: string
}

const DAY_MS = 24 * 3600_000

const file: string = workerData
const saved = readCopy<Saved>(file)
let progress: Progress = saved?.data.progress ?? { skipped: 0 }
let onDisk: Progress | undefined = progress
let loaded: ListingIndex | undefined

function index(): ListingIndex {
  if (loaded) return loaded
  loaded = new ListingIndex(saved?.blocks)
  if (saved && saved.data.release !== manifest.version) {
    loaded = loaded.reindexed()
    onDisk = undefined
  }
  return loaded
}

const api = {
  progress: (): Progress => progress,

  /** Does now what the first search would have to. */
  prepare: (): void => void index().build(),

  /** Gives the number of listings. */
  apply(changes: ReadonlyArray<Change>, reached: Progress = progress): number {
    for (const change of changes) if (index().apply(change)) onDisk = undefined
    progress = reached
    return index().size
  },

  search: (query: string, limit: number): Matches & { readonly size: number; readonly progress: Progress } => ({
    ...index().search(query, limit),
    size: index().size,
    progress,
  }),

  /** What the names of servers on the query's subjects would have in them: `weather` for 天气. */
  nameParts: (query: string): ReadonlyArray<string> =>
    parseRequest(query, UNKNOWN_CORPUS).subjects.flatMap(({ variants, isWord }) => {
      const stem = variants
        .filter(isConfident)
        .flatMap(({ terms }) => terms)
        .find((term) => /^[a-z\d]{3,}$/.test(term))
      // Stemming may change the last letter: `query` to `queri`.
      return isWord && stem ? stem.replace(/(?<=.{4})i$/, "") : []
    }),

  /** Gives the reason if it fails. A mere change of date is not worth writing the whole file for, more than daily. */
  save(): string | undefined {
    const isRecent = onDisk?.asOf !== undefined && (progress.asOf ?? 0) - onDisk.asOf < DAY_MS
    if (onDisk === progress || (isRecent && !onDisk?.pass && !progress.pass)) return undefined
    try {
      writeCopy<Saved>(file, { data: { progress, release: manifest.version }, blocks: index().save() })
      onDisk = progress
      return undefined
    } catch (error) {
      return messageOf(error)
    }
  },
}

export type IndexApi = typeof api

serve(api)
