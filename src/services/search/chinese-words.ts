import { lookUp } from "./dictionary.ts"
import { groupsOf } from "./glossary.ts"
import { STOP_WORDS } from "./stop-words.ts"

const MAX_PIECES = 4

let segmenter: Intl.Segmenter | undefined

const inGlossary = (word: string): boolean => groupsOf(word).length > 0
const isKnown = (word: string): boolean => STOP_WORDS.has(word) || inGlossary(word) || lookUp(word).length > 0

/** Cuts a run into words. The segmenter leaves terms such as 思维导图 in pieces, so known ones are joined again. */
export function chineseWords(run: string): ReadonlyArray<string> {
  segmenter ??= new Intl.Segmenter("zh", { granularity: "word" })
  const pieces = Array.from(segmenter.segment(run), ({ segment }) => segment).flatMap((piece) =>
    piece.length === 1 || isKnown(piece) ? [piece] : Array.from(piece),
  )
  const words: Array<string> = []
  while (pieces.length > 0) {
    let count = Math.min(MAX_PIECES, pieces.length)
    while (count > 1 && !isKnown(pieces.slice(0, count).join(""))) count--
    words.push(pieces.splice(0, count).join(""))
  }
  return words
}

/** The glossary's words anywhere in a run: those inside a longer word, and those that a wrong cut would hide. */
export const glossaryWordsIn = (run: string): ReadonlyArray<string> =>
  run
    .split("")
    .flatMap((_, at) =>
      [2, 3, 4].filter((length) => at + length <= run.length).map((length) => run.slice(at, at + length)),
    )
    .filter(inGlossary)
