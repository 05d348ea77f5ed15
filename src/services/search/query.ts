import { chineseWords, glossaryWordsIn } from "./chinese-words.ts"
import { lookUp, simplified } from "./dictionary.ts"
import { groupsOf } from "./glossary.ts"
import { FILLER, STOP_WORDS } from "./stop-words.ts"
import { isCjk, bigramsOf, stemOf, termsOf, tokensOf, wordsOf } from "./text.ts"

/** One wording of a concept: the word as typed, which weighs 1, or a synonym, translation or correction. */
export interface Variant {
  readonly terms: ReadonlyArray<string>
  readonly weight: number
}

/** One thing that a query asks for, its heaviest variant first. */
export type Concept = ReadonlyArray<Variant>

/** What is known of the texts to be searched. */
export interface Corpus {
  readonly hasChinese: boolean
  /** Variants of a word that may be misspelled, cut short or run together. */
  corrections(word: string): Concept
}

const MAX_CHARACTERS = 600

const GLOSSARY = { translation: 0.9, synonym: 0.7, related: 0.4 }
/** The glossary knows the sense that a word has in software, so beside it the dictionary counts for less. */
const DICTIONARY = { firstSense: 0.8, laterSense: 0.6, besideGlossary: 0.6 }
const WEAK = { filler: 0.3, character: 0.4, glossaryCharacter: 0.7, innerWord: 0.4, unknownPair: 0.5 }

const scale = (concept: Concept, factor: number): Concept =>
  concept.map(({ terms, weight }) => ({ terms, weight: weight * factor }))

/** Other ways to say a Chinese word, or English stems joined by spaces. */
function alternatives(key: string, corpus: Corpus): Concept {
  const chinese = isCjk(key)
  const glossary = groupsOf(key).flatMap(({ synonyms, related }) => [
    ...synonyms.map((phrase) => ({
      terms: termsOf(phrase),
      weight: isCjk(phrase) === chinese ? GLOSSARY.synonym : GLOSSARY.translation,
    })),
    ...related.map((phrase) => ({ terms: termsOf(phrase), weight: GLOSSARY.related })),
  ])
  const dictionary = (chinese || corpus.hasChinese ? lookUp(key) : []).map((sense, place) => ({
    terms: chinese ? sense.split(" ") : bigramsOf(sense),
    weight: chinese && place === 0 ? DICTIONARY.firstSense : DICTIONARY.laterSense,
  }))
  return [...glossary, ...scale(dictionary, glossary.length > 0 ? DICTIONARY.besideGlossary : 1)]
}

function wordConcept(word: string, corpus: Corpus): Concept {
  const term = stemOf(word)
  const concept = [{ terms: [term], weight: 1 }, ...alternatives(term, corpus), ...corpus.corrections(word)]
  return FILLER.has(word) ? scale(concept, WEAK.filler) : concept
}

/** What two words mean beyond each alone: `mind map` is also `mindmap` and 思维导图. */
function pairConcept(first: string, second: string, corpus: Corpus): Concept {
  const key = `${stemOf(first)} ${stemOf(second)}`
  const others = alternatives(key, corpus).filter(({ terms }) => !terms.some((term) => key.split(" ").includes(term)))
  return [{ terms: [stemOf(first + second)], weight: 1 }, ...others]
}

function chineseConcept(word: string, typed: string, corpus: Corpus): Concept {
  const concept = [
    ...[word, typed].map((form) => ({ terms: bigramsOf(form), weight: 1 })),
    ...alternatives(word, corpus),
  ]
  if (FILLER.has(word)) return scale(concept, WEAK.filler)
  if (word.length > 1) return concept
  return scale(concept, groupsOf(word).length > 0 ? WEAK.glossaryCharacter : WEAK.character)
}

function chineseConcepts(run: string, corpus: Corpus): ReadonlyArray<Concept> {
  const plain = simplified(run)
  const concepts: Array<Concept> = []
  let end = 0
  for (const word of chineseWords(plain)) {
    const typed = run.slice(end, end + word.length)
    end += word.length
    if (STOP_WORDS.has(word)) continue
    concepts.push(chineseConcept(word, typed, corpus))
    // A word that no dictionary has, such as a name, is segmented into single characters. Its bigrams still match as typed.
    if (word.length === 1 && end < run.length) {
      concepts.push([{ terms: [run.slice(end - 1, end + 1)], weight: WEAK.unknownPair }])
    }
  }
  const inner = glossaryWordsIn(plain).map((word) => scale(chineseConcept(word, word, corpus), WEAK.innerWord))
  return [...concepts, ...inner]
}

/** Keeps the heaviest of the items that share a variant's terms. */
function deduplicate<T>(items: ReadonlyArray<T>, variantOf: (item: T) => Variant | undefined): ReadonlyArray<T> {
  const kept = new Map<string | undefined, T>()
  for (const item of items.toSorted((a, b) => (variantOf(b)?.weight ?? 0) - (variantOf(a)?.weight ?? 0))) {
    const key = variantOf(item)?.terms.join(" ")
    if (!kept.has(key)) kept.set(key, item)
  }
  return [...kept.values()]
}

/** Shortens a long text to its start and its end, where the request usually is. */
export const headAndTail = (text: string, length = MAX_CHARACTERS): string =>
  text.length <= length ? text : `${text.slice(0, length / 2)}\n${text.slice(1 - length / 2)}`

/** What a query asks for, each thing with its synonyms and translations. */
export function conceptsOf(query: string, corpus: Corpus): ReadonlyArray<Concept> {
  const tokens = tokensOf(headAndTail(query))
  const words = tokens.filter((token) => !isCjk(token)).flatMap(wordsOf)
  const concepts = [
    ...Array.from(new Set(words), (word) => wordConcept(word, corpus)),
    ...words.slice(1).map((word, at) => pairConcept(words[at] ?? "", word, corpus)),
    ...tokens.filter(isCjk).flatMap((run) => chineseConcepts(run, corpus)),
  ]
  return deduplicate(concepts, ([typed]) => typed).map((concept) => deduplicate(concept, (variant) => variant))
}

/** Each term of the concepts, with the weight of its heaviest variant. */
export function weightsOf(concepts: ReadonlyArray<Concept>): ReadonlyMap<string, number> {
  const weights = new Map<string, number>()
  for (const { terms, weight } of concepts.flat()) {
    for (const term of terms) weights.set(term, Math.max(weight, weights.get(term) ?? 0))
  }
  return weights
}
