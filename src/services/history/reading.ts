import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import { keepingDigits } from "../../domain/arguments.ts"
import type { JsonObject } from "../../domain/catalog.ts"
import {
  type CallFilter,
  FAILURES,
  HISTORY_BOUNDS,
  type Outcome,
  type RecordedCall,
  UNCERTAIN,
} from "../../domain/history.ts"
import { isoTime } from "../../domain/status.ts"
import { Journals } from "../ports/journals.ts"
import { History } from "./history.ts"
import { type End, Line, type Start } from "./lines.ts"
import { DAY_MS, type Segment } from "./segments.ts"
import { timeOf } from "./times.ts"

export interface StoredCall {
  readonly start: Start
  readonly end: End | undefined
  readonly outcome: Outcome
}

const isLine = Schema.is(Line)

function parse(line: string): Start | End | undefined {
  const parsed: unknown = Result.getOrUndefined(Result.try(() => JSON.parse(line)))
  return isLine(parsed) ? parsed.data : undefined
}

/** A segment's calls, newest first. One whose text fails `mayMatch` is not parsed. */
export const readSegment = Effect.fnUntraced(function* (
  { file }: Segment,
  mayMatch: (text: string) => boolean = () => true,
) {
  const { isAwaited } = yield* History
  const text = yield* (yield* Journals).read(file)
  const lines = (mayMatch(text) ? text.split("\n") : []).filter((line) => line.trim()).map(parse)
  const ends = new Map<string, End>()
  const calls: Array<StoredCall> = []
  for (const line of lines.toReversed()) {
    if (!line) continue
    if ("ends" in line) {
      ends.set(line.ends, line)
      continue
    }
    const end = ends.get(line.id)
    const outcome = end?.outcome ?? (isAwaited(line) ? "running" : "interrupted")
    calls.push({ start: line, end, outcome })
  }
  return { calls, unreadable: lines.filter((line) => !line).length }
})

const FIELDS = ["server", "tool", "endpoint", "conversation"] as const

function outcomesOf({ outcome }: CallFilter): ReadonlyArray<Outcome> | undefined {
  if (outcome === "failed") return FAILURES
  return outcome === "uncertain" ? UNCERTAIN : outcome && [outcome]
}

const escaped = (text: string): string => JSON.stringify(text).slice(1, -1)

/** Two tests: a quick one of whether a segment's text can hold such a call, and the exact one. */
function matchersOf(filter: CallFilter, since: string, until: string) {
  const fields = FIELDS.filter((field) => filter[field])
  const outcomes = outcomesOf(filter)
  const needles = fields.map((field) => `"${field}":${JSON.stringify(filter[field])}`)
  // Arguments are JSON within JSON.
  const inArguments = escaped(filter.text ?? "").toLowerCase()
  const inLine = escaped(inArguments)
  return {
    mayMatch: (text: string): boolean =>
      needles.every((needle) => text.includes(needle)) && (!inLine || text.toLowerCase().includes(inLine)),
    matches: ({ start, outcome }: StoredCall): boolean =>
      start.at >= since &&
      start.at <= until &&
      fields.every((field) => start[field] === filter[field]) &&
      (outcomes?.includes(outcome) ?? true) &&
      (!inLine || [start.tool, start.arguments].some((text) => text.toLowerCase().includes(inArguments))),
  }
}

const newestFirst = (a: StoredCall, b: StoredCall): number =>
  a.start.at === b.start.at ? 0 : a.start.at < b.start.at ? 1 : -1

/** The newest calls that fit, in one project or in all. It reads no more segments than it must. */
export const findCalls = Effect.fnUntraced(function* (project: string | undefined, filter: CallFilter) {
  const { limit = Infinity } = filter
  const now = yield* Clock.currentTimeMillis
  const oldest = now - HISTORY_BOUNDS.days * DAY_MS
  const since = Math.max(oldest, filter.since ? yield* timeOf(filter.since, now, "start") : oldest)
  const until = filter.until ? isoTime(Math.max(0, yield* timeOf(filter.until, now, "end"))) : "9"
  const { mayMatch, matches } = matchersOf(filter, isoTime(since), until)
  let found: Array<StoredCall> = []
  let unreadable = 0
  for (const segment of yield* (yield* History).segments.list(project)) {
    const lastShown = found[limit - 1]
    if (found.length > limit && lastShown && segment.latest < Date.parse(lastShown.start.at)) break
    if (segment.endsAt <= since) continue
    const read = yield* readSegment(segment, mayMatch)
    unreadable += read.unreadable
    found.push(...read.calls.filter(matches))
    if (found.length > limit) found = found.sort(newestFirst).slice(0, limit + 1)
  }
  return { found: found.sort(newestFirst).slice(0, limit), hasMore: found.length > limit, unreadable }
})

/** `argumentsText` is shown either way. Only text with a long run of digits is worth a reviver, which is slow. */
function argumentsOf(text: string): JsonObject {
  const reviver = /[\d.e+-]{16}/i.test(text) ? keepingDigits : undefined
  const parsed: unknown = Result.getOrUndefined(Result.try(() => JSON.parse(text, reviver)))
  return Predicate.isObject(parsed) ? parsed : {}
}

export function recordedCall({ start: { pid: _pid, ...start }, end, outcome }: StoredCall): RecordedCall {
  return {
    ...start,
    arguments: argumentsOf(start.arguments),
    argumentsText: start.arguments,
    outcome,
    ...(UNCERTAIN.includes(outcome) && { mayHaveRun: true }),
    ...(end?.ms !== undefined && { ms: end.ms }),
    ...(end?.cause && { cause: end.cause }),
  }
}
