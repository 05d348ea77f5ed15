import type { Tool } from "../../domain/catalog.ts"
import { headAndTail, conceptsOf, weightsOf } from "./query.ts"
import { InvertedIndex, topK } from "./inverted-index.ts"
import { withoutArgumentValues } from "./argument-values.ts"
import { diversify } from "./diversify.ts"
import { corpusOf } from "./spelling.ts"
import { nameKey } from "./suggest.ts"
import { termsOf } from "./text.ts"
import { fieldsOf } from "./tool-text.ts"
import { type TermVector, Vocabulary } from "./vocabulary.ts"

export interface SearchedServer {
  readonly name: string
  readonly description: string | undefined
  readonly tools: ReadonlyArray<Tool>
}

export interface ToolHit {
  readonly server: string
  readonly tool: Tool
  readonly score: number
}

export interface ToolIndex {
  /** The best tools first. An empty query lists the tools of `server`. */
  search(query: string, options: { server?: string | undefined; limit: number }): ReadonlyArray<ToolHit>
}

const CANDIDATES = 60
/** A tool's score grows by this share when the query accounts for every word of its name. */
const NAME_BOOST = 0.5
const EXACT_NAME = 100
const PUBLIC_PREFIX = /^\s*mcp__.+?__/

const vocabulary = new Vocabulary()
const vectors = new WeakMap<Tool, { name: string; description: string | undefined; vector: TermVector }>()

function vectorOf(tool: Tool, { name, description }: SearchedServer): TermVector {
  const known = vectors.get(tool)
  if (known?.name === name && known.description === description) return known.vector
  const vector = vocabulary.vectorOf(fieldsOf(tool, name, description))
  vectors.set(tool, { name, description, vector })
  return vector
}

/** The share of a tool's name that the query accounts for. */
function coverage(tool: Tool, asked: ReadonlyMap<string, number>): number {
  const terms = termsOf(tool.name)
  return terms.reduce((sum, term) => sum + (asked.get(term) ?? 0) / terms.length, 0)
}

export function createToolIndex(servers: ReadonlyArray<SearchedServer>): ToolIndex {
  const entries = servers.flatMap((server) => server.tools.map((tool) => ({ server: server.name, tool })))
  const index = new InvertedIndex(
    vocabulary,
    servers.flatMap((server) => server.tools.map((tool) => vectorOf(tool, server))),
  )
  const nameKeys = entries.map(({ tool }) => nameKey(tool.name))

  return {
    search(query, { server, limit }) {
      if (query.trim() === "") {
        const own = entries.filter((entry) => entry.server === server)
        return own.slice(0, limit).map((entry) => ({ ...entry, score: 0 }))
      }
      const concepts = conceptsOf(withoutArgumentValues(query), corpusOf(vocabulary, index))
      const { parts, totals } = index.score(concepts)
      const asked = weightsOf(concepts)
      const wanted = nameKey(headAndTail(query).replace(PUBLIC_PREFIX, ""))
      entries.forEach((entry, at) => {
        if (server !== undefined && entry.server !== server) totals[at] = 0
        else if (nameKeys[at] === wanted) totals[at] = (totals[at] ?? 0) + EXACT_NAME
      })
      const candidates = topK(totals, Math.max(limit, CANDIDATES)).flatMap((at) => {
        const entry = entries[at]
        if (!entry) return []
        return {
          entry,
          base: nameKeys[at] === wanted ? EXACT_NAME : 0,
          parts: parts.map((part) => part[at] ?? 0),
          boost: 1 + NAME_BOOST * coverage(entry.tool, asked),
        }
      })
      return diversify(candidates, limit).map(({ candidate, score }) => ({ ...candidate.entry, score }))
    },
  }
}
