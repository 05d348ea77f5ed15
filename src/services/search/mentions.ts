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

/** No noun follows: "search Google for it", but not "check Google stock". */
const PHRASE_END = String.raw`(?! ?['’的]| (?!(for|to|and|about|if|whether|say|have|that)\b)\w)`

/** Ways to ask for a server, from the surest down, as patterns in which `NAME` stands for its name. */
const CUES = {
  certain: String.raw`NAME[ _-]?mcp|mcp[ _-](server[ _-])?NAME|://(www\.)?NAME\.`,
  use: String.raw`\b(use|using|via|ask) NAME(?! (?!to |and |for )\w)|(用|通过) ?NAME|NAME ?(server|tool|服务|工具)`,
  place: String.raw`\b(with|in|on|from) NAME${PHRASE_END}`,
  loose: String.raw`\b(use|using|via|with|in|into|on|from|to|through|my|our)( the)? NAME|(\b(search|check|query|open|hey|does)( the)? |^\W*)NAME${PHRASE_END}|[在从到给去@] ?NAME|NAME ?[上里中:]`,
}
/** "Use Redis instead" chooses a technology. */
const CHOICE = String.raw`NAME (instead|rather|as an?)\b`

const chineseNames = (product: string): ReadonlyArray<string> =>
  PRODUCTS.has(product) ? groupsOf(stemOf(product)).flatMap(({ synonyms }) => synonyms.filter(isCjk)) : []

export const isCommonWord = (word: string): boolean =>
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

/** "Fix the memory leak" and "the stock price of Google" ask for no server. "Use memory" and "search Google" do. */
function asksFor(
  text: string,
  words: ReadonlyArray<string>,
  { aboutCode, isCommon }: { aboutCode: boolean; isCommon: boolean },
): boolean {
  const name = words.join("[ _.-]?")
  const says = (cue: string): boolean => new RegExp(cue.replaceAll("NAME", name), "i").test(text)
  if (says(CUES.certain)) return true
  if ((isCommon && aboutCode) || says(CHOICE)) return false
  if (says(CUES.use)) return true
  if (!isCommon) return says(aboutCode ? CUES.place : CUES.loose)
  // A common word is a name if it is capitalized inside a sentence, or stands in Chinese text.
  const capitalized = name.charAt(0).toUpperCase() + name.slice(1)
  const asName = new RegExp(`[a-z](?<!\\bof|about) ${capitalized}\\b|\\p{sc=Han} ?${name}\\b(?! [a-z])`, "u")
  return name.length > 2 && asName.test(text)
}

export interface Mentions {
  tool(server: string, tool: string): boolean
  server(server: string): boolean
}

/** Which tools and servers a message asks for by name. */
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

  return {
    tool: (server, tool) =>
      publicNames.some((name) => name.server === server && name.tool === tool) ||
      (identifiers.size > 0 && identifiers.has(nameKey(tool))),
    server(server) {
      if (publicNames.some((name) => name.server === server && name.tool === "")) return true
      const own = serverWords(server).map(nameKey)
      const name = own.join("")
      if (name === "") return false
      if (!occurs(name))
        return chineseNames(name).some(
          (chinese) => occurs(chinese) && asksFor(text, [chinese], { aboutCode, isCommon: false }),
        )
      // "Implement a text editor" does not name the server `text-editor`, but that spelling does.
      if (/[_-]/.test(server) && text.includes(server)) return true
      const isCommon = isCommonWord(name) || (aboutCode && own.every(isCommonWord))
      return asksFor(text, own, { aboutCode, isCommon })
    },
  }
}
