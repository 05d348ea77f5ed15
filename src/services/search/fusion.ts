/** The best documents for a task or for one of its steps, best first. */
export type Ranking = ReadonlyArray<{ readonly doc: number; readonly score: number }>

export interface StepRanking {
  readonly ranking: Ranking
  readonly weight: number
}

/** With this exponent, a document that scores a tenth less than another is about half as likely to be the wanted one. */
const SHARPNESS = 6
/** What the whole text counts for beside its best step, if it turns out to be one request in several sentences. */
const WHOLE_WEIGHT = 3

const bestOf = ({ ranking, weight }: StepRanking): number => weight * (ranking[0]?.score ?? 0)

/**
 * Scores each document from 0 to 1, by its best chance to be the one that a step needs. Near-equal documents share a
 * step's chance, so the clear winner of another step comes before the second of them.
 */
export function fuse(whole: Ranking, steps: ReadonlyArray<StepRanking>): Map<number, number> {
  const bests = steps.map(bestOf)
  // Near 1 if one document answers all the steps, and near 1/n if each of n steps has its own.
  const unity = Math.min(1, (whole[0]?.score ?? 0) / bests.reduce((sum, best) => sum + best, 0))
  const weighted = steps.map((step) => ({
    ...step,
    weight: Math.sqrt(bestOf(step) / Math.max(...bests)) / WHOLE_WEIGHT,
  }))
  const chances = new Map<number, number>()
  for (const { ranking, weight } of [{ ranking: whole, weight: unity }, ...weighted]) {
    const total = ranking.reduce((sum, { score }) => sum + score ** SHARPNESS, 0)
    for (const { doc, score } of ranking) {
      chances.set(doc, Math.max(chances.get(doc) ?? 0, (weight * score ** SHARPNESS) / total))
    }
  }
  return chances
}
