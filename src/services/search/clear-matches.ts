import type { Tool } from "../../domain/catalog.ts"
import { actionOfName, actionsIn } from "./actions.ts"
import { evidenceFor } from "./evidence.ts"
import { type Intent, intentOf } from "./intent.ts"
import { mentionsIn } from "./mentions.ts"
import { prefilter } from "./prefilter.ts"
import { headAndTail } from "./query.ts"
import { parseRequest, type Request, UNKNOWN_CORPUS } from "./request.ts"
import { SearchIndex } from "./search-index.ts"
import { termsOf } from "./text.ts"
import { type Candidate, type SearchedServer, toolsOf } from "./tool-index.ts"
import { mainFieldsOf } from "./tool-text.ts"
import { Vocabulary } from "./vocabulary.ts"
import { serversForWorkflows, workflowTools } from "./workflows.ts"

export interface Match {
  readonly server: string
  readonly tool: Tool
  /** The message names the tool, describes what it does, needs it on the way, or only asks for its server. */
  readonly reason: "named" | "described" | "workflow" | "server"
}

const MAX_CHARACTERS = 4000
const MAX_NAMED_TOOLS = 20
const MAX_DESCRIBED = 8
/** No model request holds more. */
const MAX_MATCHES = 128
/** Once one tool has enough points, the message is known to want a tool, and the others need this many fewer. */
const MARGIN = 1
const MIN_SHARE_OF_BEST = 0.6
/** A message that asks for one server seldom wants another as well, so the others need this many more. */
const OTHER_SERVER_POINTS = 1
/** A tool needs these, however much the message reads like a request for one. */
const MIN_POINTS = 2

/** How much of its name a message must say to describe a tool of a server that it asks for. */
const MIN_NAME_SHARE = 0.5

const CODE_BLOCK = /```[^]*?(```|$)/g

const because = (reason: Match["reason"], candidates: ReadonlyArray<Candidate>): ReadonlyArray<Match> =>
  candidates.map(({ server, tool }) => ({ server: server.name, tool, reason }))

function rank(tools: ReadonlyArray<Candidate>, request: Request, limit: number): ReadonlyArray<Candidate> {
  const candidates = prefilter(tools, request.concepts)
  if (candidates.length === 0) return []
  const vocabulary = new Vocabulary()
  const entries = candidates.map(({ server, tool }) => ({
    name: tool.name,
    group: server.name,
    vector: vocabulary.vectorOf(mainFieldsOf(tool, server.name)),
  }))
  const { hits } = new SearchIndex(vocabulary, entries).rank(request, { limit })
  return hits.flatMap(({ position }) => candidates[position] ?? [])
}

/** The points that a message's intent and a tool's evidence must reach together. More tools bring more chance matches. */
const thresholdFor = (tools: number): number => 3.2 + 0.5 * Math.log10(tools)

/** Of servers that the message does not ask for, the tools that it describes beyond chance. */
function describedTools(
  tools: ReadonlyArray<Candidate>,
  request: Request,
  intent: Intent,
  threshold: number,
): ReadonlyArray<Candidate> {
  if (intent.aboutCode) return []
  const needed = Math.max(MIN_POINTS, threshold - intent.points)
  const ranked = rank(tools, request, MAX_DESCRIBED)
  const points = ranked.map(evidenceFor(request, intent)).map((evidence) => evidence.points)
  const best = Math.max(...points)
  const floor = Math.max(needed - MARGIN, best * MIN_SHARE_OF_BEST)
  return best >= needed ? ranked.filter((_, at) => (points[at] ?? 0) >= floor) : []
}

/** All the tools of the servers that the message asks for: first those that it describes, and last the least likely. */
function askedTools(
  servers: ReadonlyArray<SearchedServer>,
  request: Request,
  intent: Intent,
): { likely: ReadonlyArray<Match>; rest: ReadonlyArray<Match> } {
  const tools = toolsOf(servers)
  const evidence = evidenceFor(request, intent)
  const ranked = rank(tools, request, MAX_MATCHES)
  const shares = ranked.slice(0, MAX_DESCRIBED).map((candidate) => evidence(candidate).nameShare)
  const described = ranked.filter((_, at) => shares[at] === Math.max(MIN_NAME_SHARE, ...shares))
  // With nothing else to go by, a server's basic tools are those with the shorter names.
  const basic = tools.toSorted((a, b) => a.tool.name.length - b.tool.name.length)
  // Most work on a server's data starts with finding it.
  const finder = basic.filter(({ tool }) => /search/i.test(tool.name)).slice(0, 1)
  return {
    likely: [...because("described", described), ...because("workflow", servers.flatMap(workflowTools))],
    rest: because("server", [...finder, ...ranked, ...basic.slice(0, MAX_MATCHES)]),
  }
}

/**
 * The tools that a user's message clearly asks for, best first, or none if it points at nothing. One that deletes is
 * among them only if the message names it or speaks of deleting. This runs before the
 * first request, so it indexes only the few tools that a quick scan finds.
 */
export function clearMatches(servers: ReadonlyArray<SearchedServer>, message: string): ReadonlyArray<Match> {
  const clipped = headAndTail(message, MAX_CHARACTERS)
  const text = clipped.replace(CODE_BLOCK, " ")
  const request = parseRequest(text, UNKNOWN_CORPUS)
  const intent = intentOf(clipped, request)
  const mentions = mentionsIn(text, intent.aboutCode)
  const mentioned = servers.filter(({ name }) => mentions.server(name))
  const asked = [...new Set([...mentioned, ...serversForWorkflows([...mentioned, ...servers], text, intent)])]
  const others = toolsOf(servers.filter((server) => !asked.includes(server)))
  const all = [...toolsOf(asked), ...others]
  const named = all.filter(({ server, tool }) => mentions.tool(server.name, tool.name))

  const { likely, rest } = askedTools(asked, request, intent)
  const threshold = thresholdFor(all.length) + (asked.length > 0 ? OTHER_SERVER_POINTS : 0)
  const described = describedTools(others, request, intent, threshold)
  const companions = described[0] ? workflowTools(described[0].server) : []
  const asksToDelete = actionsIn(request.concepts).has("delete")
  const unnamed = [...likely, ...because("described", described), ...because("workflow", companions), ...rest].filter(
    ({ tool }) => asksToDelete || actionOfName(termsOf(tool.name)) !== "delete",
  )

  const matches = new Map<string, Match>()
  for (const match of [...because("named", named.slice(0, MAX_NAMED_TOOLS)), ...unnamed]) {
    const key = `${match.server}/${match.tool.name}`
    if (!matches.has(key)) matches.set(key, match)
  }
  return [...matches.values()].slice(0, MAX_MATCHES)
}
