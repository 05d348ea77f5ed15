import type { Tool } from "../../domain/catalog.ts"
import { type Entry, SearchIndex } from "./search-index.ts"
import { fieldsOf } from "./tool-text.ts"
import { Vocabulary } from "./vocabulary.ts"

export interface SearchedServer {
  readonly name: string
  readonly description: string | undefined
  readonly tools: ReadonlyArray<Tool>
}

export interface Candidate {
  readonly server: SearchedServer
  readonly tool: Tool
}

export interface ToolHit {
  readonly server: string
  readonly tool: Tool
  readonly score: number
}

/** The best first. `total` counts all matches, those past the limit too. */
export type ToolHits = ReadonlyArray<ToolHit> & { readonly total: number }

export interface ToolIndex {
  /** Gives no hits if no tool is about the query's subject. An empty query lists the tools of `server`. */
  search(query: string, options: { server?: string | undefined; limit: number }): ToolHits
}

interface ToolEntry extends Entry {
  readonly serverDescription: string | undefined
}

const PUBLIC_PREFIX = /^\s*mcp__.+?__/

/** Both last as long as the process, so that a new index tokenizes only the tools that have changed. */
const vocabulary = new Vocabulary()
const entries = new WeakMap<Tool, ToolEntry>()

function entryOf({ server: { name, description }, tool }: Candidate): ToolEntry {
  const known = entries.get(tool)
  if (known?.group === name && known.serverDescription === description) return known
  const vector = vocabulary.vectorOf(fieldsOf(tool, name, description))
  const entry = { name: tool.name, group: name, vector, serverDescription: description }
  entries.set(tool, entry)
  return entry
}

export const toolsOf = (servers: ReadonlyArray<SearchedServer>): Array<Candidate> =>
  servers.flatMap((server) => server.tools.map((tool) => ({ server, tool })))

const hitOf = (candidate: Candidate | undefined, score: number): ReadonlyArray<ToolHit> =>
  candidate ? [{ server: candidate.server.name, tool: candidate.tool, score }] : []

export function createToolIndex(servers: ReadonlyArray<SearchedServer>): ToolIndex {
  const tools = toolsOf(servers)
  const index = new SearchIndex(vocabulary, tools.map(entryOf))
  return {
    search(query, { server, limit }) {
      if (query.trim() === "") {
        const own = tools.filter((candidate) => candidate.server.name === server)
        return Object.assign(
          own.slice(0, limit).flatMap((candidate) => hitOf(candidate, 0)),
          { total: own.length },
        )
      }
      const where = server === undefined ? undefined : ({ group }: Entry) => group === server
      const { hits, total } = index.search(query.replace(PUBLIC_PREFIX, ""), { limit, where })
      return Object.assign(
        hits.flatMap(({ position, score }) => hitOf(tools[position], score)),
        { total },
      )
    },
  }
}
