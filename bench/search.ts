import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import { DocumentIndex } from "../src/serve/documents/document-index.ts"
import { clearMatches } from "../src/services/search/clear-matches.ts"
import { GROUPS } from "../src/services/search/glossary.ts"
import { SearchIndex } from "../src/services/search/search-index.ts"
import { isCjk } from "../src/services/search/text.ts"
import { createToolIndex, type SearchedServer } from "../src/services/search/tool-index.ts"
import { Vocabulary } from "../src/services/search/vocabulary.ts"
import { median, percentile } from "./measure.ts"
import type { Row } from "./plugins.ts"

type Language = "English" | "Chinese"

const QUERIES = 200
const VOCABULARY = 30_000
const FILE_BYTES = 25_000

let seed = 1
const random = (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647
const many = <T>(count: number, make: (at: number) => T): Array<T> => Array.from({ length: count }, (_, at) => make(at))
export const letters = (count: number, first: number, range: number): string =>
  String.fromCharCode(...many(count, () => first + Math.floor(random() * range)))

/** The commonest words are the glossary's, so that queries have synonyms and translations to match. */
const real = GROUPS.flatMap(({ synonyms }) => synonyms.filter((phrase) => !phrase.includes(" ")))
const WORDS = {
  English: [...real.filter((word) => !isCjk(word)), ...many(VOCABULARY, (at) => letters(4 + (at % 6), 97, 26))],
  Chinese: [...real.filter(isCjk), ...many(VOCABULARY, () => letters(2, 0x4e00, 3000))],
}

/** Words are drawn by Zipf's law, as in real text. */
export const word = (language: Language): string => WORDS[language][Math.floor(WORDS[language].length ** random()) - 1]
export const phrase = (language: Language, words: number): string =>
  many(words, () => word(language)).join(language === "English" ? " " : "")
const sentences = (language: Language, count: number): string =>
  many(count, () => phrase(language, 12) + (language === "English" ? ". " : "。")).join("")

/** 250 servers of 40 tools, a quarter of them described in Chinese. */
export const generateServers = (): Array<SearchedServer> =>
  many(250, (at) => {
    const language = at % 4 === 0 ? "Chinese" : "English"
    const parameter = () => [word("English"), { type: "string", description: phrase(language, 8) }]
    const tool = () => ({
      name: many(3, () => word("English")).join("_"),
      description: sentences(language, 3),
      inputSchema: { type: "object", properties: Object.fromEntries(many(3, parameter)) },
    })
    return { name: `${word("English")}-${at}`, description: undefined, tools: many(40, tool) }
  })

/** This thread's CPU time, which other work on the machine changes little. It is too coarse for a single search. */
function cpuMs(): number {
  const { user, system } = process.threadCpuUsage()
  return (user + system) / 1000
}

const wallMs = (): number => performance.now()

function elapsed(work: () => unknown, clock = cpuMs): number {
  const start = clock()
  work()
  return clock() - start
}

const row = (work: string, figure: number): Row => ({ work, figure, unit: "ms" })

function searchRows(work: string, query: () => string, search: (query: string) => ReadonlyArray<unknown>): Array<Row> {
  let hits = 0
  const times = many(QUERIES, query).map((text) => elapsed(() => (hits += search(text).length), wallMs))
  if (hits === 0) throw new Error(`${work} found nothing.`)
  return [row(`${work}, median`, median(times)), row(`${work}, 95th percentile`, percentile(times, 0.95))]
}

/** The median for new messages. A process's first message also pays for compiling the code. */
function measureFirstMessage(servers: Array<SearchedServer>, tools: number): Row {
  const some = servers
    .slice(0, Math.ceil(tools / 40))
    .map((server, at) => ({ ...server, tools: server.tools.slice(0, tools - at * 40) }))
  const times = many(21, () => sentences("English", 2)).map((message) =>
    elapsed(() => clearMatches(some, message), wallMs),
  )
  return row(`Match a message against ${tools.toLocaleString("en")} tools, median`, median(times))
}

/** Entries as short as those of a registry of servers, a tenth of them described in Chinese. */
function measureEntries(): Array<Row> {
  const texts = many(100_000, (at) => ({
    name: many(3, () => word("English")).join("-"),
    title: phrase("English", 3),
    description: sentences(at % 10 === 0 ? "Chinese" : "English", 1),
  }))
  const vocabulary = new Vocabulary()
  const entryOf = ({ name, title, description }: (typeof texts)[number]) => ({
    name,
    group: "",
    vector: vocabulary.vectorOf([
      { text: name, weight: 2, averageLength: 3 },
      { text: title, weight: 2, averageLength: 3 },
      { text: description, weight: 1.2, averageLength: 12 },
    ]),
  })
  const start = cpuMs()
  const index = new SearchIndex(vocabulary, texts.map(entryOf))
  const search = (query: string) => index.search(query, { limit: 20 }).hits
  return [
    row("Index 100,000 short entries", cpuMs() - start),
    ...searchRows("Search 100,000 short entries in English", () => phrase("English", 3), search),
    ...searchRows("Search 100,000 short entries in Chinese", () => phrase("Chinese", 3), search),
  ]
}

function measureTools(): Array<Row> {
  const servers = generateServers()
  const matching = elapsed(() => clearMatches(servers, sentences("English", 2)))
  const indexing = elapsed(() => createToolIndex(servers))
  const again = elapsed(() => createToolIndex(servers))
  const index = createToolIndex(servers)
  const search = (query: string) => index.search(query, { limit: 5 })
  return [
    row("Match a process's first message against 10,000 tools", matching),
    ...[30, 500, 10_000].map((tools) => measureFirstMessage(servers, tools)),
    row("Index 10,000 tools", indexing),
    row("Index them again after a change", again),
    ...searchRows("Search 10,000 tools in English", () => phrase("English", 5), search),
    ...searchRows("Search 10,000 tools in Chinese", () => phrase("Chinese", 5), search),
    ...searchRows("Search 10,000 tools with 40 words", () => phrase("English", 40), search),
  ]
}

function measureDocuments(language: Language, megabytes: number): Array<Row> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "switchboard-bench-"))
  try {
    for (let file = 0; file < (megabytes * 1e6) / FILE_BYTES; file++) {
      let text = `# ${phrase(language, 3)}\n\n`
      while (Buffer.byteLength(text) < FILE_BYTES) {
        text += `## ${phrase(language, 3)}\n\n${sentences(language, 6)}\n\n- ${sentences(language, 1)}\n\n`
        text += `\`\`\`sh\n# ${phrase("English", 4)}\n\`\`\`\n\n`
      }
      fs.writeFileSync(path.join(folder, `${file}.md`), text)
    }
    const index = new DocumentIndex(console.error)
    index.setDir(folder)
    const what = `${megabytes} MB of ${language} Markdown`
    return [
      row(
        `Index ${what}`,
        elapsed(() => index.build()),
      ),
      ...searchRows(
        `Search ${what}`,
        () => phrase(language, 5),
        (query) => index.search(query, 6),
      ),
    ]
  } finally {
    fs.rmSync(folder, { recursive: true, force: true })
  }
}

/** Tool search and document search in this process, on generated text. */
export async function measureSearch(): Promise<Array<Row>> {
  const languages = ["English", "Chinese"] as const
  return [
    ...measureTools(),
    ...measureEntries(),
    ...languages.flatMap((language) => [10, 100].flatMap((size) => measureDocuments(language, size))),
  ]
}
