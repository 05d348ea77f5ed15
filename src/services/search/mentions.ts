import { lookUp } from "./dictionary.ts"
import { groupsOf, PRODUCTS } from "./glossary.ts"
import { FILLER, STOP_WORDS } from "./stop-words.ts"
import { nameKey } from "./suggest.ts"
import { isCjk, stemOf, tokensOf } from "./text.ts"

const MAX_NAME_WORDS = 4
const GENERIC_SERVER_WORD = /^(mcp|servers?|tools?)$/i
const PUBLIC_NAME = /\bmcp__([\w-]+?)__([\w-]*)/g
const WORD = /[A-Za-z\d]+(?:[_.-]+[A-Za-z\d]+)*/g
const IDENTIFIER = /[_.-]|[a-z][A-Z]/
const CALLED = /(\b(use|using|call|run|invoke|try|with|via)( the)?|用|通过) ?`?$/i
const CALLED_A_TOOL = /^`? ?((MCP )?tool\b|工具)/i

const isCommonWord = (word: string): boolean =>
  !PRODUCTS.has(word) &&
  (word.length < 3 ||
    STOP_WORDS.has(word) ||
    FILLER.has(word) ||
    [groupsOf, lookUp].some((find) => find(stemOf(word)).length > 0))

/** The words of a server's name that tell it from others: `github` of `github-mcp-server`. */
export const serverWords = (server: string): ReadonlyArray<string> =>
  tokensOf(server).filter((word) => !GENERIC_SERVER_WORD.test(word))

/** In a request about code, `getUser` is more likely the user's own function, unless the message says to call it. */
function toolNamesIn(text: string, aboutCode: boolean): ReadonlySet<string> {
  const names = Array.from(text.matchAll(WORD)).filter(({ 0: word, index }) => {
    const before = text.slice(Math.max(0, index - 16), index)
    if (CALLED_A_TOOL.test(text.slice(index + word.length, index + word.length + 16))) return true
    if (IDENTIFIER.test(word)) return !aboutCode || CALLED.test(before)
    return !aboutCode && before.endsWith("`") && CALLED.test(before)
  })
  return new Set(names.map(([word]) => nameKey(word)))
}

export interface Mentions {
  tool(server: string, tool: string): boolean
  server(server: string): boolean
}

/** Which tools and servers a message calls by name. In a request about code, only `MCP` marks a word as a name. */
export function mentionsIn(message: string, aboutCode: boolean): Mentions {
  const publicNames = Array.from(message.matchAll(PUBLIC_NAME), ([, server, tool]) => ({ server, tool }))
  const text = message.replace(PUBLIC_NAME, " ").normalize("NFKC")
  const identifiers = toolNamesIn(text, aboutCode)
  const joined = nameKey(text)
  const words = tokensOf(text).map(nameKey)
  const phrases = new Set(
    words.flatMap((_, at) =>
      Array.from({ length: MAX_NAME_WORDS }, (_, more) => words.slice(at, at + more + 1).join("")),
    ),
  )
  const occurs = (name: string): boolean => (isCjk(name) ? joined.includes(name) : phrases.has(name))
  const occursInChinese = (product: string): boolean =>
    PRODUCTS.has(product) && groupsOf(stemOf(product)).some(({ synonyms }) => synonyms.filter(isCjk).some(occurs))

  /** "Fix the memory leak" does not name the server `memory`. "Use memory" and "save it to Memory" do. */
  const isUsedAsName = (word: string): boolean => {
    if (new RegExp(`${word}[ _-]?mcp|mcp[ _-](server[ _-])?${word}`, "i").test(text)) return true
    if (aboutCode) return false
    const cue = new RegExp(
      `\\b(use|using|via|ask) ${word}(?! (?!to |for |and )\\w)|(用|通过) ?${word}|${word} ?(server|tool|服务|工具)`,
      "i",
    )
    const capital = `${word.charAt(0).toUpperCase()}${word.slice(1)}`
    return (
      cue.test(text) ||
      (word.length > 2 && new RegExp(`[a-z] ${capital}\\b|\\p{sc=Han} ?${word}\\b(?! [a-z])`, "u").test(text))
    )
  }

  return {
    tool: (server, tool) =>
      publicNames.some((name) => name.server === server && name.tool === tool) ||
      (identifiers.size > 0 && identifiers.has(nameKey(tool))),
    server(server) {
      if (publicNames.some((name) => name.server === server && name.tool === "")) return true
      const own = serverWords(server).map(nameKey)
      const name = own.join("")
      if (name === "") return false
      if (!occurs(name)) return occursInChinese(name)
      // "Implement a text editor" does not name the server `text-editor`.
      const incidental = aboutCode && own.length > 1 && own.every(isCommonWord) && !text.includes(server)
      return !(incidental || isCommonWord(name)) || isUsedAsName(name)
    },
  }
}
