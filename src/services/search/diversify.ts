export interface Candidate {
  /** What each of the query's concepts adds to its score. */
  readonly parts: ReadonlyArray<number>
  /** Added to the parts. */
  readonly base: number
  /** Multiplies the whole. */
  readonly boost: number
}

/** A query of up to this many concepts asks for one thing. A longer one may describe several steps. */
const ONE_STEP = 4
const DISCOUNT_PER_CONCEPT = 0.1
const MAX_DISCOUNT = 0.35

/** Picks the best candidates one by one, discounting the concepts that earlier picks already match. */
export function diversify<C extends Candidate>(
  candidates: ReadonlyArray<C>,
  limit: number,
): ReadonlyArray<{ candidate: C; score: number }> {
  const peaks = (candidates[0]?.parts ?? []).map((_, at) => Math.max(...candidates.map(({ parts }) => parts[at] ?? 0)))
  const discount = Math.min(MAX_DISCOUNT, Math.max(0, peaks.filter(Boolean).length - ONE_STEP) * DISCOUNT_PER_CONCEPT)
  let worth = peaks.map(() => 1)
  const scoreOf = ({ parts, base, boost }: C): number =>
    boost * parts.reduce((sum, part, at) => sum + part * (worth[at] ?? 0), base)
  const left = new Set(candidates)
  const picked: Array<{ candidate: C; score: number }> = []
  while (picked.length < limit && left.size > 0) {
    const next = Array.from(left, (candidate) => ({ candidate, score: scoreOf(candidate) })).reduce((a, b) =>
      b.score > a.score ? b : a,
    )
    picked.push(next)
    left.delete(next.candidate)
    worth = worth.map((value, at) => value * (1 - (discount * (next.candidate.parts[at] ?? 0)) / (peaks[at] || 1)))
  }
  return picked
}
