import { chineseWords, glossaryWordsIn } from "./chinese-words.ts"
import { lookUp, simplified } from "./dictionary.ts"
import { groupsOf } from "./glossary.ts"
import { FILLER, STOP_WORDS } from "./stop-words.ts"
import { isUnspaced, pairsOf, stemOf, termsOf, tokensOf, wordsOf } from "./text.ts"

/** One way that a text may put a concept: all of these terms. A word as typed weighs 1. */
export interface Reading {
  readonly terms: ReadonlyArray<string>
  readonly weight: number
}

/** One thing that a query asks for, its heaviest reading first. */
export type Concept = ReadonlyArray<Reading>

/** What is known of the texts to be searched. */
export interface Corpus {
  readonly hasChinese: boolean
  /** Readings for a word that may be misspelled, cut short or run together. */
  respell(word: string): Concept
}

const MAX_CHARACTERS = 600

const GLOSSARY = { translation: 0.9, synonym: 0.7, near: 0.4 }
/** The glossary knows the sense that a word has in software, so beside it the dictionary counts for less. */
const DICTIONARY = { firstSense: 0.8, laterSense: 0.6, besideGlossary: 0.6 }
const DOUBTFUL = { filler: 0.3, character: 0.4, glossaryCharacter: 0.7, innerWord: 0.4, unknownPair: 0.5 }

const scale = (concept: Concept, factor: number): Concept =>
  concept.map(({ terms, weight }) => ({ terms, weight: weight * factor }))

/** Other ways to say a Chinese word, or English stems joined by spaces. */
function alternatives(key: string, corpus: Corpus): Concept {
  const chinese = isUnspaced(key)
  const glossary = groupsOf(key).flatMap(({ same, near }) => [
    ...same.map((phrase) => ({
      terms: termsOf(phrase),
      weight: isUnspaced(phrase) === chinese ? GLOSSARY.synonym : GLOSSARY.translation,
    })),
    ...near.map((phrase) => ({ terms: termsOf(phrase), weight: GLOSSARY.near })),
  ])
  const dictionary = (chinese || corpus.hasChinese ? lookUp(key) : []).map((sense, place) => ({
    terms: chinese ? sense.split(" ") : pairsOf(sense),
    weight: chinese && place === 0 ? DICTIONARY.firstSense : DICTIONARY.laterSense,
  }))
  return [...glossary, ...scale(dictionary, glossary.length > 0 ? DICTIONARY.besideGlossary : 1)]
}

function wordConcept(word: string, corpus: Corpus): Concept {
  const term = stemOf(word)
  const concept = [{ terms: [term], weight: 1 }, ...alternatives(term, corpus), ...corpus.respell(word)]
  return FILLER.has(word) ? scale(concept, DOUBTFUL.filler) : concept
}

/** What two words mean beyond each alone: `mind map` is also `mindmap` and 思维导图. */
function pairConcept(first: string, second: string, corpus: Corpus): Concept {
  const key = `${stemOf(first)} ${stemOf(second)}`
  const others = alternatives(key, corpus).filter(({ terms }) => !terms.some((term) => key.split(" ").includes(term)))
  return [{ terms: [stemOf(first + second)], weight: 1 }, ...others]
}

function chineseConcept(word: string, typed: string, corpus: Corpus): Concept {
  const concept = [...[word, typed].map((form) => ({ terms: pairsOf(form), weight: 1 })), ...alternatives(word, corpus)]
  if (FILLER.has(word)) return scale(concept, DOUBTFUL.filler)
  if (word.length > 1) return concept
  return scale(concept, groupsOf(word).length > 0 ? DOUBTFUL.glossaryCharacter : DOUBTFUL.character)
}

function chineseConcepts(run: string, corpus: Corpus): ReadonlyArray<Concept> {
  const plain = simplified(run)
  const concepts: Array<Concept> = []
  let end = 0
  for (const word of chineseWords(plain)) {
    const typed = run.slice(end, (end += word.length))
    if (STOP_WORDS.has(word)) continue
    concepts.push(chineseConcept(word, typed, corpus))
    // A word that no dictionary has, such as a name, falls into characters. Its pairs still match as typed.
    if (word.length === 1 && end < run.length) {
      concepts.push([{ terms: [run.slice(end - 1, end + 1)], weight: DOUBTFUL.unknownPair }])
    }
  }
  const inner = glossaryWordsIn(plain).map((word) => scale(chineseConcept(word, word, corpus), DOUBTFUL.innerWord))
  return [...concepts, ...inner]
}

/** Keeps the heaviest of the items that share a reading's terms. */
function heaviest<T>(items: ReadonlyArray<T>, readingOf: (item: T) => Reading | undefined): ReadonlyArray<T> {
  const kept = new Map<string | undefined, T>()
  for (const item of items.toSorted((a, b) => (readingOf(b)?.weight ?? 0) - (readingOf(a)?.weight ?? 0))) {
    const key = readingOf(item)?.terms.join(" ")
    if (!kept.has(key)) kept.set(key, item)
  }
  return [...kept.values()]
}

/** A long text says what it wants at its start or its end. */
export const clip = (text: string, length = MAX_CHARACTERS): string =>
  text.length <= length ? text : `${text.slice(0, length / 2)}\n${text.slice(1 - length / 2)}`

/** What a query asks for, each thing with its synonyms and translations. */
export function conceptsOf(query: string, corpus: Corpus): ReadonlyArray<Concept> {
  const tokens = tokensOf(clip(query))
  const words = tokens.filter((token) => !isUnspaced(token)).flatMap(wordsOf)
  const concepts = [
    ...Array.from(new Set(words), (word) => wordConcept(word, corpus)),
    ...words.slice(1).map((word, at) => pairConcept(words[at] ?? "", word, corpus)),
    ...tokens.filter(isUnspaced).flatMap((run) => chineseConcepts(run, corpus)),
  ]
  return heaviest(concepts, ([typed]) => typed).map((concept) => heaviest(concept, (reading) => reading))
}

/** Each term of the concepts, with the weight of its heaviest reading. */
export function weightsOf(concepts: ReadonlyArray<Concept>): ReadonlyMap<string, number> {
  const weights = new Map<string, number>()
  for (const { terms, weight } of concepts.flat()) {
    for (const term of terms) weights.set(term, Math.max(weight, weights.get(term) ?? 0))
  }
  return weights
}
