import { stem } from "porter2"
import { STOP_WORDS } from "./stop-words.ts"

const CJK = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`
const TOKEN = new RegExp(String.raw`[${CJK}]+|\b[CcFf](?:\+\+|#)|[[\p{L}\p{N}\p{M}]--[${CJK}]]{1,64}`, "gv")
const HAS_CJK = new RegExp(`[${CJK}]`, "u")
/** Splits `getHTTPStatus2` into its four words, and leaves `URLs` whole. */
const WORD_BOUNDARY =
  /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}(?!s\b)\p{Ll})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/u
const LATIN_ACCENT = /(?<=[a-z])\p{M}+/gu

/** Whether there is Chinese in the text, or Japanese, which also has no spaces. */
export const isCjk = (text: string): boolean => HAS_CJK.test(text)

/** Spaced words, and whole runs of Chinese. Full-width letters become plain ones. */
export const tokensOf = (text: string): ReadonlyArray<string> => text.normalize("NFKC").match(TOKEN) ?? []

const fold = (word: string): string =>
  /^\w+$/.test(word) ? word.toLowerCase() : word.toLowerCase().normalize("NFD").replace(LATIN_ACCENT, "").normalize()

/** The lower-case parts of a spaced token, without stop words. An acronym such as `IT` or `WHO` is kept. */
export function partsOf(token: string): ReadonlyArray<string> {
  if (/^[A-Z]{2,3}$/.test(token)) return [fold(token)]
  return (/^[a-z]+$/.test(token) ? [token] : token.split(WORD_BOUNDARY))
    .map(fold)
    .filter((word) => !STOP_WORDS.has(word))
}

/** A token's parts and, so that `youtube` finds `YouTube`, the token whole. */
export const wordsOf = (token: string): ReadonlyArray<string> =>
  WORD_BOUNDARY.test(token) ? [...partsOf(token), fold(token)] : partsOf(token)

/** Stemming would confuse these with other words: `news` with `new`, `customer` with `custom`. */
const UNSTEMMED = new Set(["news", "customer", "customers", "organization", "organizations", "university", "marketing"])

export const stemOf = (word: string): string => (UNSTEMMED.has(word) ? word.replace(/(?<!^new)s$/, "") : stem(word))

/** Chinese is matched by overlapping pairs of characters, so a word is found however its sentence is segmented. */
export const bigramsOf = (word: string): ReadonlyArray<string> =>
  word.length < 2 ? [word] : Array.from({ length: word.length - 1 }, (_, at) => word.slice(at, at + 2))

/** The index terms that together stand for a phrase. */
export const termsOf = (phrase: string): ReadonlyArray<string> =>
  tokensOf(phrase).flatMap((token) => (isCjk(token) ? bigramsOf(token) : partsOf(token).map(stemOf)))
