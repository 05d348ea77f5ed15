import { actionOf, isGeneric } from "./actions.ts"
import type { InvertedIndex } from "./inverted-index.ts"
import { type Concept, LITERAL, RELATED } from "./query.ts"
import type { Request } from "./request.ts"

const isChangingVerb = (term: string): boolean => isGeneric(term) && actionOf(term) !== "read"

const asksForChange = ({ variants }: Concept): boolean =>
  variants.some(({ terms, weight }) => weight >= LITERAL && terms.every(isChangingVerb))

/**
 * Which of the allowed documents are related to a request: those that have one of its subjects, or none if no document
 * is about any. A score cannot tell, since some document scores best for every query.
 */
export function relatedDocuments(
  request: Request,
  index: InvertedIndex,
  allowed: ReadonlyArray<boolean>,
): ReadonlyArray<boolean> {
  /** For each document, how many of the concepts it has. */
  function count(concepts: ReadonlyArray<Concept>, minWeight: number, where: "anywhere" | "prominently"): Uint16Array {
    const counts = new Uint16Array(allowed.length)
    const countedFor = new Int16Array(allowed.length).fill(-1)
    concepts.forEach(({ variants }, at) => {
      for (const { terms } of variants.filter(({ weight }) => weight >= minWeight)) {
        for (const doc of index.containing(terms, where)) {
          if (allowed[doc] && countedFor[doc] !== at) counts[doc] = (counts[doc] ?? 0) + 1
          countedFor[doc] = at
        }
      }
    })
    return counts
  }

  if (!request.subjects.some(({ isWord }) => isWord)) return allowed
  // Where nothing mentions Notion, "a Notion page" is not about anyone else's pages.
  const foreignNouns = request.subjects
    .filter((subject) => request.productNouns.has(subject.key) && !count([subject], RELATED, "anywhere").some(Boolean))
    .map(({ key }) => request.productNouns.get(key))
  const subjects = request.subjects.filter(({ key }) => !foreignNouns.includes(key))
  const mentions = count(subjects, 0, "anywhere")
  if (subjects.some((subject) => count([subject], RELATED, "prominently").some(Boolean)))
    return allowed.map((_, doc) => mentions[doc] !== 0)

  // The subjects occur only in passing. A commit has an author's email, yet it cannot "send an email".
  const words = subjects.filter(({ isWord }) => isWord)
  const literal = count(words, LITERAL, "anywhere")
  const changes = request.concepts.filter(asksForChange)
  const performed = count(changes, LITERAL, "prominently")
  return allowed.map(
    (_, doc) => (literal[doc] ?? 0) >= Math.max(1, words.length / 2) && (changes.length === 0 || performed[doc] !== 0),
  )
}
