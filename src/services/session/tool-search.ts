import * as Effect from "effect/Effect"
import { NotFound } from "../../domain/errors.ts"
import { describe } from "../../domain/explain.ts"
import type { SearchResult } from "../../domain/overview.ts"
import type { Search } from "../../domain/requests.ts"
import type { Status } from "../../domain/status.ts"
import type { ServerTool } from "../catalog/server-tools.ts"
import { memoize } from "../memoize.ts"
import { knownName, type BoundServer, type Snapshot, statusOf } from "../projects/snapshot.ts"
import { suggest } from "../search/suggest.ts"
import type { createToolIndex } from "../search/tool-index.ts"
import { toolsBehind, searchable, type VisibleServer, visibleServersOf } from "./visible-servers.ts"

const DEFAULT_LIMIT = 5
const MAX_LIMIT = 50

interface Indexed {
  readonly visibleServers: ReadonlyArray<VisibleServer>
  readonly index: ReturnType<typeof createToolIndex>
}

/** For a project's agents, and for its subagents. */
const indexesOf = memoize((_snapshot: Snapshot) => new Map<boolean, Indexed>())

function unavailable(visible: VisibleServer, { state, error, installing }: Status): SearchResult["unavailable"] {
  const isKnown = visible.upstream?.tools.catalog() !== undefined
  if (!error && isKnown) return []
  const unlisted = installing
    ? "It is still being installed. Search again shortly."
    : "It has not listed its tools yet."
  const plain = state === "disabled" ? "The user has switched it off." : unlisted
  return [{ server: visible.server.name, state, reason: error ? describe(error) : plain }]
}

export interface Matches {
  readonly hits: ReadonlyArray<ServerTool>
  /** Of all matches, those past the limit too. */
  readonly total: number
  readonly unavailable: SearchResult["unavailable"]
  /** The servers that were searched. */
  readonly servers: ReadonlyArray<VisibleServer>
}

/** From the catalogs alone: it starts nothing. */
export const searchTools = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  isSubagent: boolean,
  { query, server: typed, limit = DEFAULT_LIMIT }: Search,
  status: (bound: BoundServer) => Status = statusOf,
): Effect.fn.Return<Matches, NotFound> {
  const { createToolIndex } = yield* Effect.promise(() => import("../search/tool-index.ts"))
  const visibleServers = visibleServersOf(snapshot, isSubagent)
  const server = typed && knownName(snapshot.byName, typed)
  const asked = server ? visibleServers.filter((visible) => visible.server.name === server) : visibleServers
  if (server && asked.length === 0) {
    const suggestions = suggest(
      server,
      visibleServers.map((visible) => visible.server.name),
    )
    return yield* new NotFound({ kind: "server", wanted: server, suggestions })
  }
  let indexed = indexesOf(snapshot).get(isSubagent)
  if (!indexed?.visibleServers.every(({ serverTools }, at) => serverTools === visibleServers[at]?.serverTools)) {
    indexed = { visibleServers, index: createToolIndex(visibleServers.map(searchable)) }
    indexesOf(snapshot).set(isSubagent, indexed)
  }
  const found = indexed.index.search(query, { server: server || undefined, limit: Math.min(limit, MAX_LIMIT) })
  return {
    hits: toolsBehind(visibleServers, found),
    total: found.total,
    unavailable: asked.flatMap((visible) => unavailable(visible, status(visible))),
    servers: asked,
  }
})

/** The tools that a user's message plainly calls for. */
export const matchMessage = Effect.fnUntraced(function* (
  visibleServers: ReadonlyArray<VisibleServer>,
  message: string,
) {
  if (message.trim() === "") return []
  const { clearMatches } = yield* Effect.promise(() => import("../search/clear-matches.ts"))
  return toolsBehind(visibleServers, clearMatches(visibleServers.map(searchable), message))
})
