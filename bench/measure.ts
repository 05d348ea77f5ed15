export const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)]

export const median = (values: number[]): number => percentile(values, 0.5)

/** In milliseconds. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** Samples each side in turn, so that a slow moment of the machine hits them all. The first round only warms up. */
export async function interleave<A>(rounds: number, sides: Array<(round: number) => Promise<A>>): Promise<A[][]> {
  const samples = sides.map((): A[] => [])
  for (let round = 0; round <= rounds; round++) {
    for (const [side, sample] of sides.entries()) samples[side].push(await sample(round))
  }
  return samples.map((taken) => taken.slice(1))
}

const digits = (value: number): string =>
  value.toLocaleString("en", Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 })

export const amount = (value: number, unit = "ms"): string => `${digits(value)} ${unit}`

export const times = (ratio: number): string => `${ratio.toFixed(2)}x`

/** The median of each figure. */
export const medians = <Sample extends object>(samples: Sample[]): Sample =>
  Object.fromEntries(
    Object.keys(samples[0]).map((key) => [key, median(samples.map((sample) => sample[key]))]),
  ) as Sample

export const markdownTable = (head: string[], rows: string[][]): string =>
  [`| ${head.join(" | ")} |`, `|${"---|".repeat(head.length)}`, ...rows.map((row) => `| ${row.join(" | ")} |`)].join(
    "\n",
  )

export interface Comparison {
  readonly work: string
  readonly ours: string
  readonly other: string
  readonly result: string
  /** None where the figure follows the machine. */
  readonly target?: string
  readonly met?: boolean
}

/** A comparison that also has the figure of an earlier commit. `other` is that of plain rows. */
export interface ThreeWay extends Comparison {
  readonly earlier: string
}

/** The three figures of a row: of the plugin as it is, at the earlier commit, and of plain rows. */
export const figures = ([ours, earlier, plain]: number[], unit: string) => ({
  ours: amount(ours, unit),
  earlier: amount(earlier, unit),
  other: amount(plain, unit),
})
