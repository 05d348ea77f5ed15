import * as Effect from "effect/Effect"
import type { Search } from "../../domain/requests.ts"
import type { Project } from "../projects/projects.ts"
import type { Upstream } from "../upstreams/upstream.ts"
import { instructionsOf } from "./prompt.ts"
import { hitsAnswer, instructedBy, listAnswer } from "./search-answer.ts"
import { searchTools } from "./tool-search.ts"

/** Long enough for most first downloads. */
const WAIT_FOR_STARTS = "30 seconds"

export interface Searcher {
  readonly project: Project
  readonly isSubagent: boolean
  /** Whether the model has this server's instructions already. */
  readonly isInstructed: (server: string) => boolean
  /** The servers that an earlier search has waited for. */
  readonly awaited: WeakSet<Upstream>
}

/** `mcp_search`. If nothing matches while a server has yet to list its tools, it waits for that server, once. */
export const searchForModel = Effect.fnUntraced(function* (
  { project, isSubagent, isInstructed, awaited }: Searcher,
  request: Search,
) {
  const search = Effect.flatMap(project.current, (snapshot) => searchTools(snapshot, isSubagent, request))
  let matches = yield* search
  const starting = matches.servers.flatMap(({ upstream }) =>
    upstream && !upstream.tools.catalog() && !awaited.has(upstream) ? [upstream] : [],
  )
  if (matches.hits.length === 0 && starting.length > 0) {
    const searches = starting.map(({ firstOutcome }) => Effect.andThen(firstOutcome, search))
    const firstHits = Effect.raceAll(searches.map((each) => Effect.filterOrFail(each, ({ hits }) => hits.length > 0)))
    const outcome = yield* Effect.option(Effect.timeout(firstHits, WAIT_FOR_STARTS))
    if (outcome._tag === "None") for (const upstream of starting) awaited.add(upstream)
    matches = yield* search
  }

  const [only] = matches.servers
  if (only && request.server && request.query.trim() === "") {
    const found = {
      ...matches,
      hits: only.serverTools,
      instructions: new Map([[only.server.name, instructionsOf(only)]]),
    }
    return { answer: listAnswer(only.server.name, found), hits: [], instructed: [] }
  }
  const instructions = matches.hits.flatMap(({ server }) => {
    const visible = matches.servers.find((each) => each.server.name === server)
    const text = visible && !isInstructed(server) && instructionsOf(visible)
    return text ? [[server, text] as const] : []
  })
  const found = { ...matches, instructions: new Map(instructions) }
  return { answer: hitsAnswer(found), hits: matches.hits, instructed: instructedBy(found) }
})
