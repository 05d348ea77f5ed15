import type { SearchResult } from "../../domain/overview.ts"
import type { ServerTool } from "../catalog/server-tools.ts"
import { clip } from "../results/shape.ts"
import type { Matches } from "./tool-search.ts"

// What `mcp_search` tells the model. Every part has a bound, and together they stay under the host's own for a result.

/** Hits come with their schemas as far as this goes, for each hit that was asked for. */
const BYTES_PER_HIT = 1000
const MAX_BYTES = 20_000
/** The best hit comes whole unless it is larger than this. */
const BEST_HIT_BYTES = 24_000
const SUMMARY_BYTES = 160
const DESCRIBED_LIST_BYTES = 6000
const INSTRUCTIONS_BYTES = 1500
const INSTRUCTED_SERVERS = 2
const UNAVAILABLE_SERVERS = 10
const REASON_BYTES = 400

const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value))

function shorten(text: string, maxBytes: number): string {
  const head = clip(text, maxBytes)
  return head.length < text.length ? `${head}…` : text
}

const summaryOf = ({ tool }: ServerTool): string =>
  shorten(tool.description.trim().replace(/(?<=[.。])\s[^]*|\n[^]*/, ""), SUMMARY_BYTES)

function takeWithin<A>(items: ReadonlyArray<A>, maxBytes: number): ReadonlyArray<A> {
  let left = maxBytes
  const end = items.findIndex((item) => (left -= sizeOf(item) + 1) < 0)
  return end < 0 ? items : items.slice(0, end)
}

const withNotes = (answer: object, ...notes: ReadonlyArray<string | false>): object => {
  const note = notes.filter(Boolean).join(" ")
  return note ? { ...answer, note } : answer
}

export interface Found extends Matches {
  /** By server, those that the model has not been given yet. */
  readonly instructions: ReadonlyMap<string, string>
}

const unavailableOf = ({ unavailable }: Found): SearchResult["unavailable"] =>
  unavailable.slice(0, UNAVAILABLE_SERVERS).map((each) => ({ ...each, reason: shorten(each.reason, REASON_BYTES) }))

const moreUnavailable = ({ unavailable: { length } }: Found): string | false =>
  length > UNAVAILABLE_SERVERS && `${length - UNAVAILABLE_SERVERS} more servers are unavailable.`

/** The servers whose instructions an answer carries. */
export const instructedBy = ({ instructions }: Found): ReadonlyArray<string> =>
  [...instructions.keys()].slice(0, INSTRUCTED_SERVERS)

export function hitsAnswer(found: Found): object {
  const { hits, total } = found
  const brief = (hit: ServerTool) => ({ server: hit.server, tool: hit.tool.name, description: summaryOf(hit) })
  let left = Math.min(MAX_BYTES, BYTES_PER_HIT * Math.max(5, hits.length)) - sizeOf(hits.map(brief))
  const tools = hits.map((hit, rank) => {
    const whole = { ...brief(hit), description: hit.tool.description, inputSchema: hit.tool.inputSchema }
    const more = sizeOf(whole) - sizeOf(brief(hit))
    if (more > (rank === 0 ? BEST_HIT_BYTES : left)) return brief(hit)
    left -= more
    return whole
  })
  const schemaless = tools.filter((tool) => !("inputSchema" in tool)).length
  const instructions = instructedBy(found).map(
    (server) => [server, shorten(found.instructions.get(server) ?? "", INSTRUCTIONS_BYTES)] as const,
  )
  return withNotes(
    {
      tools,
      unavailable: unavailableOf(found),
      ...(instructions.length > 0 && { instructions: Object.fromEntries(instructions) }),
    },
    hits.length === 0 && "No tool matches. Try other words, or an empty query with a server.",
    schemaless > 0 && `${schemaless} of these come without their schema: search for a tool's name to get it.`,
    total > hits.length && `${total - hits.length} weaker matches are left out.`,
    instructions.some(([server, text]) => text !== found.instructions.get(server)) &&
      "An empty query with a server gives all of its instructions.",
    moreUnavailable(found),
  )
}

/** All of one server's tools, without their schemas. */
export function listAnswer(server: string, found: Found): object {
  const described = found.hits.map((hit) => ({ tool: hit.tool.name, description: summaryOf(hit) }))
  const named = takeWithin(
    described.map(({ tool }) => ({ tool })),
    MAX_BYTES,
  )
  const tools = sizeOf(described) <= DESCRIBED_LIST_BYTES ? described : named
  const instructions = found.instructions.get(server)
  return withNotes(
    {
      server,
      tools,
      unavailable: unavailableOf(found),
      ...(instructions && { instructions: { [server]: shorten(instructions, MAX_BYTES) } }),
    },
    tools.length < described.length && `${described.length - tools.length} more tools are left out: search with words.`,
    tools.length > 0 && "Search for a tool's name to get its schema.",
  )
}
