import { VERBS } from "./glossary.ts"
import { STOP_WORDS } from "./stop-words.ts"

const SENTENCE_END = /[.!?;](?=\s|$)|[。！？；\n]/
const SEQUENCE = /\b(?:then|finally|afterwards|after that)\b|然后|接着|最后|之后|并且|顺便|同时|(?<=[,，])[再并]/i
/** Captures the word after it, or two characters of Chinese, and then any start of an object. */
const CONJUNCTION =
  /(?:[,，、并]|\band\b|\balso\b) *(?:please )?(?=([a-z]+(?= )|[\u4e00-\u9fff]{2})( (?:an?|the|it|them|my)\b)?)/gi

function startsWithVerb([, next = "", object]: RegExpExecArray): boolean {
  const word = next.toLowerCase()
  if (VERBS.has(word) || VERBS.has(word.charAt(0))) return true
  return object !== undefined && !STOP_WORDS.has(word) && !word.endsWith("ing")
}

/** "Read it and send it" is two clauses, but "read the title and body" is one. */
function clausesOf(sentence: string): ReadonlyArray<string> {
  const starts = Array.from(sentence.matchAll(CONJUNCTION))
    .filter(startsWithVerb)
    .map(({ index }) => index)
  return [0, ...starts].map((start, at) => sentence.slice(start, starts[at]))
}

/** Cuts a task into the parts that may each need a tool of their own. */
export const stepsOf = (prose: string): ReadonlyArray<string> =>
  prose
    .split(SENTENCE_END)
    .flatMap((sentence) => sentence.split(SEQUENCE))
    .flatMap(clausesOf)

const BACKGROUND = /^\s*(?:(?:I|we)(?:['’](?:m|re|ve)| am| are| have)\b|(?:our|my|let me know|if you)\b|我们?正?在)/i

/** "I'm preparing a launch" gives the reason for a task, and asks for nothing. */
export const isBackground = (step: string): boolean => BACKGROUND.test(step)
