import * as Arr from "effect/Array"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { FAILURES, type Tally } from "../../domain/history.ts"
import { History } from "./history.ts"
import { readSegment } from "./reading.ts"
import type { Segment } from "./segments.ts"
import { dayOf } from "./times.ts"

const NONE: Tally = { calls: 0, failures: 0, ms: 0 }

const sum = (a: Tally, b: Tally): Tally => ({
  calls: a.calls + b.calls,
  failures: a.failures + b.failures,
  ms: a.ms + b.ms,
})

/** By server, and then by day. */
type Tallies = Map<string, Map<string, Tally>>

function add(tallies: Tallies, server: string, day: string, tally: Tally): void {
  const byDay = tallies.get(server) ?? new Map<string, Tally>()
  tallies.set(server, byDay.set(day, sum(byDay.get(day) ?? NONE, tally)))
}

/** By file. Most segments never change again, so a page that asks often has only the latest read. */
const counted = new Map<string, { readonly stamp: string; readonly tallies: Tallies }>()

const talliesOf = Effect.fnUntraced(function* (segment: Segment) {
  const known = counted.get(segment.file)
  if (known?.stamp === segment.stamp) return known.tallies
  const { calls } = yield* readSegment(segment)
  const tallies: Tallies = new Map()
  for (const { start, end, outcome } of calls) {
    const tally = { calls: 1, failures: FAILURES.includes(outcome) ? 1 : 0, ms: end?.ms ?? 0 }
    add(tallies, start.server, dayOf(new Date(start.at)), tally)
  }
  // A call can turn from running to interrupted while its file stays the same.
  if (!calls.some(({ outcome }) => outcome === "running")) counted.set(segment.file, { stamp: segment.stamp, tallies })
  return tallies
})

/** Each server's calls on each of the last `count` days, in one project or in all. */
export const dailyUsage = Effect.fnUntraced(function* (project: string | undefined, count: number) {
  const today = new Date(yield* Clock.currentTimeMillis)
  const midnight = (at: number): Date =>
    new Date(today.getFullYear(), today.getMonth(), today.getDate() - count + 1 + at)
  const days = Arr.makeBy(count, (at) => dayOf(midnight(at)))
  const segments = yield* (yield* History).segments.list(project)
  const tallies: Tallies = new Map()
  for (const segment of segments.filter(({ endsAt }) => endsAt > midnight(0).getTime())) {
    for (const [server, byDay] of yield* talliesOf(segment)) {
      for (const [day, tally] of byDay) add(tallies, server, day, tally)
    }
  }
  const servers = [...tallies]
    .map(([server, byDay]) => {
      const daily = days.map((day) => byDay.get(day) ?? NONE)
      return { server, ...daily.reduce(sum), daily }
    })
    .filter(({ calls }) => calls > 0)
    .sort((a, b) => b.calls - a.calls || a.server.localeCompare(b.server))
  return { days, servers, firstDay: days.find((_, at) => servers.some(({ daily }) => daily[at]?.calls)) }
})
