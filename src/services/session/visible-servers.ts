import type { ServerTool } from "../catalog/server-tools.ts"
import { memoize } from "../memoize.ts"
import { type BoundServer, type Snapshot, toolsOf } from "../projects/snapshot.ts"
import type { SearchedServer } from "../search/tool-index.ts"

/** A server as one agent sees it. */
export interface VisibleServer extends BoundServer {
  readonly serverTools: ReadonlyArray<ServerTool>
}

const forSubagents = memoize((serverTools: ReadonlyArray<ServerTool>) =>
  serverTools.filter((serverTool) => serverTool.forSubagents),
)

/** By name, so that nothing the model sees depends on the order in a file. */
export function visibleServersOf({ byName }: Snapshot, isSubagent: boolean): ReadonlyArray<VisibleServer> {
  return [...byName.values()]
    .filter(({ server }) => !server.shadowedBy && !(isSubagent && server.config.subagents === false))
    .map((bound) => {
      const { allowed } = toolsOf(bound)
      return { ...bound, serverTools: isSubagent ? forSubagents(allowed) : allowed }
    })
    .sort((a, b) => (a.server.name < b.server.name ? -1 : 1))
}

export const searchable = ({ server, serverTools }: VisibleServer): SearchedServer => ({
  name: server.name,
  description: server.config.description,
  tools: serverTools.map(({ tool }) => tool),
})

/** The offers behind hits of a search, in the same order. */
export function toolsBehind(
  visibleServers: ReadonlyArray<VisibleServer>,
  hits: ReadonlyArray<{ readonly server: string; readonly tool: { readonly name: string } }>,
): ReadonlyArray<ServerTool> {
  const byServer = new Map(visibleServers.map((visible) => [visible.server.name, visible]))
  return hits.flatMap(({ server, tool }) => {
    const visible = byServer.get(server)
    return (visible && toolsOf(visible).byName.get(tool.name)) ?? []
  })
}
