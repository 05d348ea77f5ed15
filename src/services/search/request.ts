import { isGeneric } from "./actions.ts"
import { separateValues } from "./argument-values.ts"
import { PRODUCTS } from "./glossary.ts"
import {
  type Concept,
  conceptsOf,
  type Corpus,
  headAndTail,
  isConfident,
  LITERAL,
  scale,
  withoutOverlap,
} from "./query.ts"
import { isBackground, stepsOf } from "./steps.ts"
import { stemOf, termsOf, tokensOf } from "./text.ts"

export interface Step {
  readonly concepts: ReadonlyArray<Concept>
  readonly weight: number
}

/** A query or a user's message, analyzed. */
export interface Request {
  /** The text without its argument values. */
  readonly prose: string
  /** Of the whole text. Those from argument values weigh little. */
  readonly concepts: ReadonlyArray<Concept>
  /** The concepts that say what it is about: not `get` or `create`, filler or a value. */
  readonly subjects: ReadonlyArray<Concept>
  /** Empty if it asks for one thing. */
  readonly steps: ReadonlyArray<Step>
  /** Its terms as typed, without those of values. */
  readonly terms: ReadonlySet<string>
  /** For each known product in it, the term that follows: `page` in "a Notion page". */
  readonly productNouns: ReadonlyMap<string, string | undefined>
}

const MAX_CHARACTERS = 2000
const MAX_STEPS = 24
const VALUE_WEIGHT = 0.3
const BACKGROUND_WEIGHT = 0.3

/** No spelling corrections, and no look-up of English words in the dictionary. */
export const UNKNOWN_CORPUS: Corpus = { hasChinese: false, corrections: () => [] }

const isSubject = ({ variants, isWord }: Concept): boolean =>
  (!isWord || variants.some(isConfident)) &&
  !variants.some(
    (variant, _, [typed]) => variant.weight >= LITERAL * (typed?.weight ?? 1) && variant.terms.every(isGeneric),
  )

export function parseRequest(text: string, corpus: Corpus): Request {
  const { prose, hints } = separateValues(headAndTail(text, MAX_CHARACTERS).normalize("NFKC"))
  const own = new Map(conceptsOf(prose, corpus, MAX_CHARACTERS).map((concept) => [concept.key, concept]))
  const whole = withoutOverlap([...own.values()])
  const values = conceptsOf(hints, corpus).filter(({ key, isWord }) => isWord && !own.has(key))
  const valueWeight = own.size > 0 ? VALUE_WEIGHT : 1
  const steps = stepsOf(prose).filter((step) => termsOf(step).length > 1)
  const tokens = tokensOf(prose).map((token) => token.toLowerCase())
  return {
    prose,
    concepts: [...whole, ...values.map((value) => ({ ...value, variants: scale(value.variants, valueWeight) }))],
    subjects: whole.filter((concept) => isSubject(own.get(concept.key) ?? concept)),
    // A step shares the whole text's concepts, which have their corrections and are scored once.
    steps: (steps.length > 1 ? steps.slice(0, MAX_STEPS) : []).map((step) => ({
      concepts: withoutOverlap(conceptsOf(step, UNKNOWN_CORPUS).flatMap(({ key }) => own.get(key) ?? [])),
      weight: isBackground(step) ? BACKGROUND_WEIGHT : 1,
    })),
    terms: new Set([...termsOf(prose), ...tokens.map(stemOf)]),
    productNouns: new Map(
      tokens.flatMap((token, at) => (PRODUCTS.has(token) ? [[stemOf(token), termsOf(tokens[at + 1] ?? "")[0]]] : [])),
    ),
  }
}
