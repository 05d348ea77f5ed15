import path from "node:path"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { HISTORY_BOUNDS } from "../../domain/history.ts"
import { isoTime } from "../../domain/status.ts"
import { digest } from "../digest.ts"
import { Environment } from "../ports/environment.ts"
import { type FileInfo, Files } from "../ports/files.ts"
import { Journals } from "../ports/journals.ts"

export const DAY_MS = 86_400_000

/** Small enough to be parsed without holding up a host. */
const SEGMENT_BYTES = 256 * 1024

const NAME = /^(\d{4}-\d\d-\d\d)_([\da-f]+)_\d+\.jsonl$/

/** File times can be this coarse. */
const FILE_TIME_GRAIN_MS = 2000

/** One file of the history: calls of one project on one day. Files are deleted whole, and never rewritten. */
export interface Segment extends FileInfo {
  readonly file: string
  /** When its day ends. */
  readonly endsAt: number
  /** None of its calls began after this. */
  readonly latest: number
}

const keyOf = (project: string): string => digest(project).slice(0, 16)

export const makeSegments = Effect.gen(function* () {
  const files = yield* Files
  const journals = yield* Journals
  const folder = path.join((yield* Environment).stateDir, "history")
  /** For each project, the file that this process wrote last. */
  const places = new Map<string, { readonly day: string; readonly prefix: string; part: number }>()

  /** Newest first: of one project, or of all. */
  const list = Effect.fnUntraced(function* (project: string | undefined) {
    const wanted = project && keyOf(project)
    const segments: Array<Segment> = []
    for (const name of yield* files.list(folder)) {
      const [, day, key] = NAME.exec(name) ?? []
      const file = path.join(folder, name)
      const info = day && (wanted ?? key) === key && (yield* files.stat(file))
      if (!info) continue
      const endsAt = Date.parse(day) + DAY_MS
      segments.push({ ...info, file, endsAt, latest: Math.min(endsAt, info.modifiedAt + FILE_TIME_GRAIN_MS) })
    }
    return segments.sort((a, b) => b.latest - a.latest || b.modifiedAt - a.modifiedAt)
  })

  return {
    folder,
    list,

    /** Opens the project's first file of that day that has room. */
    open: Effect.fnUntraced(function* (project: string, now: number) {
      const day = isoTime(now).slice(0, 10)
      const last = places.get(project)
      const place = last?.day === day ? last : { day, prefix: path.join(folder, `${day}_${keyOf(project)}_`), part: 0 }
      places.set(project, place)
      const fileNow = (): string => `${place.prefix}${place.part}.jsonl`
      while (((yield* files.stat(fileNow()))?.size ?? 0) >= SEGMENT_BYTES) place.part++
      const file = fileNow()
      return { file, ...(yield* journals.open(file)) }
    }),

    /** Deletes what is past the bounds. */
    prune: Effect.gen(function* () {
      const oldest = (yield* Clock.currentTimeMillis) - HISTORY_BOUNDS.days * DAY_MS
      // It runs whenever a file is begun, so it leaves room for that one.
      let bytes = SEGMENT_BYTES
      for (const { file, size, endsAt } of yield* list(undefined)) {
        bytes += size
        if (bytes > HISTORY_BOUNDS.bytes || endsAt <= oldest) yield* files.remove(file)
      }
    }),
  }
})
