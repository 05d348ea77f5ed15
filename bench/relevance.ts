// node bench/relevance.ts FOLDER      docs/performance.md has the method and the folder's layout.
import fs from "node:fs"
import path from "node:path"
import { clearMatches } from "../src/services/search/clear-matches.ts"
import { createToolIndex } from "../src/services/search/tool-index.ts"
import { markdownTable } from "./measure.ts"

interface Query {
  kind: string
  query: string
  relevant: string[]
  anyOf?: string[][]
}

const [folder] = process.argv.slice(2)
if (!folder) {
  console.error("Usage: node bench/relevance.ts FOLDER")
  process.exit(2)
}

const read = (...parts: string[]): string => fs.readFileSync(path.join(folder, ...parts), "utf8")
const idOf = ({ server, tool }: { server: string; tool: { name: string } }): string => `${server}/${tool.name}`
const distinctNames = (ids: string[]): number => new Set(ids.map((id) => id.split("/").at(-1))).size
const percent = (values: number[]): string => ((100 * values.reduce((a, b) => a + b, 0)) / values.length).toFixed(1)

/** For all the queries, then for those at even and at odd places. */
const halves = (values: number[]): string =>
  `${percent(values)} (${[0, 1].map((half) => percent(values.filter((_, at) => at % 2 === half))).join(", ")})`

function rowsOf(set: string): string[][] {
  const catalog: Array<{ server: string; name: string; description: string; inputSchema: {} }> = JSON.parse(
    read(set, "catalog.json"),
  )
  const servers = Array.from(
    Map.groupBy(catalog, ({ server }) => server),
    ([name, tools]) => ({ name, description: undefined, tools }),
  )
  const index = createToolIndex(servers)
  const recall = ({ query, relevant }: Query): number => {
    const found = index.search(query, { limit: 5 }).map(idOf)
    return distinctNames(relevant.filter((id) => found.includes(id))) / distinctNames(relevant)
  }
  const isMatched = ({ query, relevant, anyOf }: Query): number =>
    Number(
      clearMatches(servers, query)
        .slice(0, 10)
        .some((match) => (anyOf?.flat() ?? relevant).includes(idOf(match))),
    )
  const queries: Query[] = read(set, "queries.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
  return Array.from(
    Map.groupBy(queries, ({ kind }) => kind),
    ([kind, some]) => [`${set}, ${kind}`, String(some.length), halves(some.map(recall)), halves(some.map(isMatched))],
  )
}

const sets = fs.readdirSync(folder).filter((set) => fs.existsSync(path.join(folder, set, "catalog.json")))
console.log(
  markdownTable(["Set", "Queries", "Recall@5, %", "A right tool among 10 clear matches, %"], sets.flatMap(rowsOf)),
)
