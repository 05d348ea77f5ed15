import type { Tool } from "../../domain/catalog.ts"
import { memoize } from "../memoize.ts"
import { mentionsIn, serverWords } from "./mentions.ts"
import { headAndTail, type Concept, conceptsOf, weightsOf } from "./query.ts"
import { withoutArgumentValues } from "./argument-values.ts"
import { isCjk, termsOf } from "./text.ts"
import type { SearchedServer } from "./tool-index.ts"
import { splitDescription } from "./tool-text.ts"

export interface Match {
  readonly server: string
  readonly tool: Tool
}

const MAX_CHARACTERS = 4000
const MAX_NAMED_TOOLS = 20
const MAX_STRONG_HITS = 5
const MAX_EXAMINED = 100
/** In a message of more words than this, two may match a tool by chance. */
const SHORT_MESSAGE = 10
/** The weight of a word as typed, a synonym or a translation, but not of a guess. */
const MIN_VARIANT_WEIGHT = 0.7

const CODE_BLOCK = /```[^]*?(```|$)/g
const CODE_SIGNS =
  /```|\w\.([jt]sx?|py|go|rs|java|kt|cpp|cs|rb|php|vue|css)\b|重构|实现|修复|调试|编译|函数|变量|单元测试|报错|脚本|算法/
const CODE_WORDS = new Set(
  termsOf(`refactor implement debug fix compile lint migrate bug function class method variable test endpoint script
  codebase algorithm complexity regex string array typescript javascript python sql css`),
)
const QUESTION = /[?？]|^\W*(what|how|when|where|which|tell|show|check|get|give|find)\b|吗|怎么样|如何|多少|几|查|看/i

/** A request may leave these out of a tool's name. */
const IMPLIED = new Set(
  termsOf("get fetch list search find read show query current generate info data detail mcp tool"),
)
/** The host has tools of its own for these, and they occur in any conversation. */
const GENERIC = new Set(
  termsOf(`file directory folder code text content line block process command project task test config value name result
  create add write edit update delete remove move open close start run set make new next multiple think load help`),
)

const toolsOf = ({ name, tools }: SearchedServer): ReadonlyArray<Match> => tools.map((tool) => ({ server: name, tool }))

const isDistinctive = (term: string): boolean => !IMPLIED.has(term) && !GENERIC.has(term) && /\D./.test(term)

/** The words that most of a server's tools have in their names, such as `chart`. */
const wordsInCommon = memoize((tools: ReadonlyArray<Tool>): ReadonlyArray<string> => {
  const names = tools.slice(0, 12).map((tool) => termsOf(tool.name))
  const isShared = (term: string): boolean =>
    names.filter((name) => name.includes(term)).length > Math.max(2, names.length / 2)
  return [...new Set(names.flat())].filter(isShared)
})

/** Chinese text yields about three bigrams for each content word. */
const wordCount = (message: string): number =>
  termsOf(headAndTail(message)).reduce((count, term) => count + (isCjk(term) ? 1 / 3 : 1), 0)

/** Finds words by their stems. Stemming may change the last letter (`query` to `queri`), so that is left off. */
const patternOf = (terms: ReadonlyArray<string>): RegExp =>
  new RegExp(terms.map((term) => (term.length > 4 ? term.slice(0, -1) : term)).join("|") || "$^", "i")

/** How many of the message's distinctive concepts occur in a tool's name, server or summary. */
function evidence({ server, tool }: Match, concepts: ReadonlyArray<Concept>): number {
  const terms = new Set(
    termsOf(`${server} ${tool.name} ${splitDescription(tool).summary}`).filter(
      (term) => term === "search" || isDistinctive(term),
    ),
  )
  return concepts.filter((variants) => variants.some((variant) => variant.terms.every((term) => terms.has(term))))
    .length
}

/** Tools with every word of their name, or a synonym, in the message, and which match much of the message. */
function strongHits(
  servers: ReadonlyArray<SearchedServer>,
  message: string,
  concepts: ReadonlyArray<Concept>,
): ReadonlyArray<Match> {
  const asked = weightsOf(concepts)
  const isSubject = (term: string): boolean => asked.has(term) && isDistinctive(term)
  const pattern = new RegExp(patternOf([...asked.keys()].filter(isSubject)), "gi")
  // Tokenizing names is the slow step, so only those that the message's words cover best are tokenized.
  const examined = servers
    .flatMap((server) => server.tools.filter(({ name }) => name.search(pattern) >= 0).map((tool) => ({ server, tool })))
    .map((match) => ({ ...match, rest: match.tool.name.replace(pattern, "").length / match.tool.name.length }))
    .sort((a, b) => a.rest - b.rest)
    .slice(0, MAX_EXAMINED)

  const said = examined.flatMap(({ server, tool }) => {
    const own = termsOf(serverWords(server.name).join(" "))
    const name = termsOf(tool.name).filter((term) => !IMPLIED.has(term))
    const subjects = name.filter(isSubject).length
    const isUnderstood = (term: string) =>
      asked.has(term) || own.includes(term) || wordsInCommon(server.tools).includes(term)
    if (subjects === 0 || !name.every(isUnderstood)) return []
    // A question about the weather needs no second word to find the server `weather`.
    const topical = own.length > 0 && own.every(isSubject) && QUESTION.test(message)
    return { server: server.name, tool, subjects, topical }
  })
  const needed = wordCount(message) > SHORT_MESSAGE ? 3 : 2
  const hits = said
    .map((hit) => ({ ...hit, score: evidence(hit, concepts) + hit.subjects - 1 + Number(hit.topical) }))
    .filter(({ score }) => score >= needed)
    .sort((a, b) => b.score - a.score)
  return hits.slice(0, MAX_STRONG_HITS)
}

/** Puts first the tools whose names have most of the message's words. */
function byRelevance(matches: ReadonlyArray<Match>, concepts: ReadonlyArray<Concept>): ReadonlyArray<Match> {
  const patterns = concepts.map((variants) => patternOf(variants.flatMap(({ terms }) => terms)))
  return matches
    .map((match) => ({ match, score: patterns.filter((pattern) => pattern.test(match.tool.name)).length }))
    .sort((a, b) => b.score - a.score)
    .map(({ match }) => match)
}

/** The message's concepts, without the variants that are guesses. */
const confidentConcepts = (message: string): ReadonlyArray<Concept> =>
  conceptsOf(withoutArgumentValues(message), { hasChinese: false, corrections: () => [] })
    .map((variants) => variants.filter(({ weight }) => weight >= MIN_VARIANT_WEIGHT))
    .filter((variants) => variants.length > 0)

/**
 * The tools that a user's message clearly asks for, best first: those that it names, strong hits, and those of the
 * servers that it names. This runs before the first request, so it reads names and builds no index.
 */
export function clearMatches(servers: ReadonlyArray<SearchedServer>, message: string): ReadonlyArray<Match> {
  const clipped = headAndTail(message, MAX_CHARACTERS)
  const aboutCode =
    CODE_SIGNS.test(clipped) || termsOf(withoutArgumentValues(clipped)).some((term) => CODE_WORDS.has(term))
  const prose = clipped.replace(CODE_BLOCK, " ")
  const mentions = mentionsIn(prose, aboutCode)
  const named = servers.filter(({ name }) => mentions.server(name))
  const others = servers.filter((server) => !named.includes(server))
  const concepts = aboutCode && named.length === 0 ? [] : confidentConcepts(prose)
  const isNamed = ({ server, tool }: Match): boolean => mentions.tool(server, tool.name)

  const matches = [
    ...named.flatMap(toolsOf).filter(isNamed),
    ...others.flatMap(toolsOf).filter(isNamed).slice(0, MAX_NAMED_TOOLS),
    ...strongHits(named, prose, concepts),
    ...(aboutCode ? [] : strongHits(others, prose, concepts)),
    ...byRelevance(named.flatMap(toolsOf), concepts),
  ]
  return [...new Map(matches.map(({ server, tool }) => [`${server}/${tool.name}`, { server, tool }])).values()]
}
