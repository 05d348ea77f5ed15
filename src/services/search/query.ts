import { chineseWords, glossaryWordsIn } from "./chinese-words.ts"
import { lookUp, simplified } from "./dictionary.ts"
import { groupsOf, VERBS } from "./glossary.ts"
import { FILLER, STOP_WORDS } from "./stop-words.ts"
import { isCjk, bigramsOf, stemOf, termsOf, tokensOf, wordsOf } from "./text.ts"

/** One wording of a concept: the word as typed, which weighs 1, or a synonym, translation or correction. */
export interface Variant {
  readonly terms: ReadonlyArray<string>
  readonly weight: number
}

/** One thing that a query asks for. */
export interface Concept {
  /** Its terms as typed. */
  readonly key: string
  /** The one as typed, which is the heaviest, comes first. */
  readonly variants: Variants
  /** False if it overlaps the query's words, as two adjacent words taken together do. */
  readonly isWord: boolean
}

export type Variants = ReadonlyArray<Variant>

/** What is known of the texts to be searched. */
export interface Corpus {
  readonly hasChinese: boolean
  /** Variants of a word that may be misspelled, cut short or run together. */
  corrections(word: string): Variants
}

const MAX_CHARACTERS = 600

const GLOSSARY = { translation: 0.9, synonym: 0.7, related: 0.4 }
/** The glossary knows the sense that a word has in software, so beside it the dictionary counts for less. */
const DICTIONARY = { firstSense: 0.8, laterSense: 0.7, besideGlossary: 0.6 }
const WEAK = { filler: 0.3, character: 0.4, glossaryCharacter: 0.7, innerWord: 0.4, unknownPair: 0.5 }

/** The least weight of a word as typed or its translation. A synonym weighs less. */
export const LITERAL = DICTIONARY.firstSense
/** The least weight of a word that the glossary relates to the typed one. */
export const RELATED = GLOSSARY.related

/** The word as typed, a synonym or a translation, but not a guess. */
export const isConfident = ({ weight }: Variant): boolean => weight >= GLOSSARY.synonym

export const scale = (variants: Variants, factor: number): Variants =>
  variants.map(({ terms, weight }) => ({ terms, weight: weight * factor }))

const termKey = (variant: Variant | undefined): string => variant?.terms.join(" ") ?? ""

const glossaryVariants = (key: string): Variants =>
  groupsOf(key).flatMap(({ synonyms, related }) => [
    ...synonyms.map((phrase) => ({
      terms: termsOf(phrase),
      weight: isCjk(phrase) === isCjk(key) ? GLOSSARY.synonym : GLOSSARY.translation,
    })),
    ...related.map((phrase) => ({ terms: termsOf(phrase), weight: GLOSSARY.related })),
  ])

/** Other ways to say a Chinese word, or English stems joined by spaces. */
function alternatives(key: string, corpus: Corpus): Variants {
  const chinese = isCjk(key)
  const glossary = glossaryVariants(key)
  const dictionary = (chinese || corpus.hasChinese ? lookUp(key) : []).map((sense, place) => ({
    terms: chinese ? sense.split(" ") : bigramsOf(sense),
    weight: chinese && place === 0 ? DICTIONARY.firstSense : DICTIONARY.laterSense,
  }))
  if (glossary.length > 0) return [...glossary, ...scale(dictionary, DICTIONARY.besideGlossary)]
  // A Chinese word that only the dictionary has still gets the synonyms of its first sense.
  const [sense] = chinese && key.length > 1 ? dictionary : []
  return sense ? [...dictionary, ...scale(glossaryVariants(termKey(sense)), sense.weight)] : dictionary
}

function wordVariants(word: string, corpus: Corpus): Variants {
  const term = stemOf(word)
  const variants = [{ terms: [term], weight: 1 }, ...alternatives(term, corpus), ...corpus.corrections(word)]
  return FILLER.has(word) ? scale(variants, WEAK.filler) : variants
}

/** What two words mean beyond each alone: `mind map` is also `mindmap` and 思维导图. */
function pairVariants(first: string, second: string, corpus: Corpus): Variants {
  const key = `${stemOf(first)} ${stemOf(second)}`
  const others = alternatives(key, corpus).filter(({ terms }) => !terms.some((term) => key.split(" ").includes(term)))
  return [{ terms: [stemOf(first + second)], weight: 1 }, ...others]
}

function chineseVariants(word: string, typed: string, corpus: Corpus): Variants {
  const variants = [
    ...[word, typed].map((form) => ({ terms: bigramsOf(form), weight: 1 })),
    ...alternatives(word, corpus),
  ]
  if (FILLER.has(word)) return scale(variants, WEAK.filler)
  if (word.length > 1) return variants
  return scale(variants, groupsOf(word).length > 0 ? WEAK.glossaryCharacter : WEAK.character)
}

/** Of the items with one key, keeps the heaviest, in the place of the first. */
function deduplicate<T>(items: ReadonlyArray<T>, keyOf: (item: T) => string, weightOf: (item: T) => number): Array<T> {
  const kept = new Map<string, T>()
  for (const item of items) {
    const rival = kept.get(keyOf(item))
    if (rival === undefined || weightOf(item) > weightOf(rival)) kept.set(keyOf(item), item)
  }
  return [...kept.values()]
}

const conceptOf = (variants: Variants, isWord: boolean): Concept => ({
  key: termKey(variants[0]),
  variants: deduplicate(variants, termKey, ({ weight }) => weight),
  isWord,
})

/** After a lone character, these show that it is a verb: 发个, 查一下. */
const VERB_ENDING = /^(?:一?[下个条封张份篇]|了)/

/** Speech shortens a verb to one of its characters, so that stands for the glossary's verbs that have it. */
function shortVerbVariants(character: string, corpus: Corpus): Variants {
  if (VERBS.has(character)) return alternatives(character, corpus)
  const verbs = [...VERBS].filter((verb) => verb.length === 2 && verb.includes(character))
  return scale(verbs.flatMap(glossaryVariants), WEAK.glossaryCharacter)
}

function chineseConcepts(run: string, corpus: Corpus): ReadonlyArray<Concept> {
  const plain = simplified(run)
  const concepts: Array<Concept> = []
  let end = 0
  for (const word of chineseWords(plain)) {
    const typed = run.slice(end, end + word.length)
    end += word.length
    if (STOP_WORDS.has(word)) continue
    const verb = word.length === 1 && VERB_ENDING.test(plain.slice(end)) ? shortVerbVariants(word, corpus) : []
    if (verb.length > 0) {
      concepts.push(conceptOf([{ terms: [typed], weight: 1 }, ...verb], true))
      continue
    }
    concepts.push(conceptOf(chineseVariants(word, typed, corpus), true))
    // A word that no dictionary has, such as a name, is segmented into single characters. Its bigrams still match.
    if (word.length === 1 && end < run.length) {
      concepts.push(conceptOf([{ terms: [run.slice(end - 1, end + 1)], weight: WEAK.unknownPair }], false))
    }
  }
  const inner = glossaryWordsIn(plain).map((word) => scale(chineseVariants(word, word, corpus), WEAK.innerWord))
  return [...concepts, ...inner.map((variants) => conceptOf(variants, false))]
}

/** Shortens a long text to its start and its end, where the request usually is. */
export const headAndTail = (text: string, length = MAX_CHARACTERS): string =>
  text.length <= length ? text : `${text.slice(0, length / 2)}\n${text.slice(1 - length / 2)}`

/** What a query asks for, each thing with its synonyms and translations. */
export function conceptsOf(query: string, corpus: Corpus, maxLength = MAX_CHARACTERS): ReadonlyArray<Concept> {
  const tokens = tokensOf(headAndTail(query, maxLength))
  const words = tokens.filter((token) => !isCjk(token)).flatMap(wordsOf)
  const concepts = [
    ...Array.from(new Set(words), (word) => conceptOf(wordVariants(word, corpus), true)),
    ...words.slice(1).map((word, at) => conceptOf(pairVariants(words[at] ?? "", word, corpus), false)),
    ...tokens.filter(isCjk).flatMap((run) => chineseConcepts(run, corpus)),
  ]
  return deduplicate(
    concepts,
    ({ key }) => key,
    ({ variants }) => variants[0]?.weight ?? 0,
  )
}

/** Each term of the concepts, with the weight of its heaviest variant. */
export function weightsOf(concepts: ReadonlyArray<Concept>): ReadonlyMap<string, number> {
  const weights = new Map<string, number>()
  for (const { terms, weight } of concepts.flatMap(({ variants }) => variants)) {
    for (const term of terms) weights.set(term, Math.max(weight, weights.get(term) ?? 0))
  }
  return weights
}

/** Leaves each variant to the concept in which it weighs most. Otherwise two synonyms in a query would count a word twice. */
export function withoutOverlap(concepts: ReadonlyArray<Concept>): ReadonlyArray<Concept> {
  const all = concepts.flatMap(({ variants }) => variants)
  const kept = new Set(deduplicate(all, termKey, ({ weight }) => weight))
  return concepts.map((concept) => {
    const variants = concept.variants.filter((variant, at) => at === 0 || kept.has(variant))
    return variants.length < concept.variants.length ? { ...concept, variants } : concept
  })
}
