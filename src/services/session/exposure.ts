import type { PluginSettings } from "../../domain/settings.ts"
import { bytesOf, type ServerTool } from "../catalog/server-tools.ts"
import type { VisibleServer } from "./visible-servers.ts"

const isLazy = ({ server }: VisibleServer): boolean => server.config.mode === "lazy"

/** What a list may hold besides pins. A lazy server is found only by search. */
export const listable = (visibleServers: ReadonlyArray<VisibleServer>): ReadonlyArray<VisibleServer> =>
  visibleServers.filter((visible) => !isLazy(visible))

export function everythingFits(
  visibleServers: ReadonlyArray<VisibleServer>,
  { exposure, budgetBytes }: PluginSettings,
): boolean {
  let left = budgetBytes
  return (
    exposure === "all" ||
    listable(visibleServers).every(({ serverTools }) =>
      serverTools.every((serverTool) => (left -= bytesOf(serverTool)) >= 0),
    )
  )
}

export interface Wishes {
  /** Public names, best first, to list as far as the budget goes. */
  readonly preferred: Iterable<string>
  /** Public names to list whatever they cost. */
  readonly loaded: ReadonlySet<string>
}

/** The tools that go into a request under their own names. */
export function chooseTools(
  visibleServers: ReadonlyArray<VisibleServer>,
  settings: PluginSettings,
  wishes: Wishes,
): ReadonlyArray<ServerTool> {
  const fits = everythingFits(visibleServers, settings)
  const chosen = new Map<string, ServerTool>()
  const preferred = new Set(wishes.preferred)
  const optional = new Map<string, ServerTool>()
  let left = settings.budgetBytes
  for (const visible of visibleServers) {
    const whole = visible.server.config.mode === "eager" || (fits && !isLazy(visible))
    for (const serverTool of visible.serverTools) {
      // Two servers can come to one public name. The other is still within reach of mcp_call.
      if (chosen.has(serverTool.publicName)) continue
      if (whole || serverTool.pin) left -= bytesOf(serverTool)
      if (whole || serverTool.pin || wishes.loaded.has(serverTool.publicName))
        chosen.set(serverTool.publicName, serverTool)
      else if (preferred.has(serverTool.publicName) && !isLazy(visible)) optional.set(serverTool.publicName, serverTool)
    }
  }
  for (const name of preferred) {
    const serverTool = optional.get(name)
    if (!serverTool || chosen.has(name) || bytesOf(serverTool) > left) continue
    chosen.set(name, serverTool)
    left -= bytesOf(serverTool)
  }
  return [...chosen.values()]
}
