import { LIMITS } from "../../domain/limits.ts"
import type { PluginSettings } from "../../domain/settings.ts"
import { bytesOf, type ServerTool } from "../catalog/server-tools.ts"
import type { VisibleServer } from "./visible-servers.ts"

const OWN_TOOLS = 4

const BUDGET_BYTES = 16_384

/** A user with one or two servers expects simply to have their tools. Playwright's and git's take 55 KB together. */
const FEW_SERVERS = 2
const BUDGET_BYTES_FOR_FEW = 65_536

const isLazy = ({ server }: VisibleServer): boolean => server.config.mode === "lazy"
const sizeOf = (tools: ReadonlyArray<ServerTool>): number => tools.reduce((sum, tool) => sum + bytesOf(tool), 0)

/** What a list may hold besides pins. A lazy server is found only by search. */
export const listable = (servers: ReadonlyArray<VisibleServer>): ReadonlyArray<VisibleServer> =>
  servers.filter((visible) => !isLazy(visible))

/** How many of the servers' tools a request has room for. */
export const roomBeside = (otherTools: number): number => Math.max(0, LIMITS.toolsPerRequest - OWN_TOOLS - otherTools)

/** Up to this size, every tool is listed. */
export function budgetFor(servers: ReadonlyArray<VisibleServer>, { budgetBytes }: PluginSettings): number {
  const offering = listable(servers).filter(({ serverTools }) => serverTools.length > 0)
  return budgetBytes ?? (offering.length <= FEW_SERVERS ? BUDGET_BYTES_FOR_FEW : BUDGET_BYTES)
}

function isWithinBudget(servers: ReadonlyArray<VisibleServer>, settings: PluginSettings): boolean {
  const tools = listable(servers).flatMap(({ serverTools }) => serverTools)
  return (
    settings.exposure === "all" ||
    (tools.length <= LIMITS.toolsPerRequest && sizeOf(tools) <= budgetFor(servers, settings))
  )
}

/** If so, nothing has to be chosen. */
export const everythingFits = (
  servers: ReadonlyArray<VisibleServer>,
  settings: PluginSettings,
  room: number,
): boolean =>
  servers.reduce((sum, { serverTools }) => sum + serverTools.length, 0) <= room && isWithinBudget(servers, settings)

/** All by public name. */
export interface Wishes {
  /** Best first, to list as far as the budget goes. */
  readonly preferred: Iterable<string>
  /** To list whatever they cost. */
  readonly loaded: ReadonlySet<string>
}

/** Each server's first tool, then each one's second. With nothing else to go by, basic tools have the shorter names. */
const inTurns = (servers: ReadonlyArray<VisibleServer>): ReadonlyArray<ServerTool> =>
  servers
    .flatMap(({ serverTools }) =>
      serverTools.toSorted((a, b) => a.tool.name.length - b.tool.name.length).map((tool, turn) => ({ tool, turn })),
    )
    .sort((a, b) => a.turn - b.turn)
    .map(({ tool }) => tool)

/** The tools that go into a request under their own names: `room` at most. */
export function chooseTools(
  servers: ReadonlyArray<VisibleServer>,
  settings: PluginSettings,
  { preferred, loaded }: Wishes,
  room: number,
): ReadonlyArray<ServerTool> {
  const fits = isWithinBudget(servers, settings)
  const whole = servers.filter((visible) => visible.server.config.mode === "eager" || (fits && !isLazy(visible)))
  const all = servers.flatMap(({ serverTools }) => serverTools)
  const wanted = new Set(preferred)
  const candidates = listable(servers).flatMap(({ serverTools }) =>
    serverTools.filter(({ publicName }) => wanted.has(publicName)),
  )
  const inOrder = [...wanted].flatMap((name) => candidates.find(({ publicName }) => publicName === name) ?? [])
  const always = new Set([...all.filter(({ pin }) => pin), ...whole.flatMap(({ serverTools }) => serverTools)])

  let left = (settings.budgetBytes ?? BUDGET_BYTES) - sizeOf([...always])
  const affordable = inOrder.filter((tool) => {
    if (always.has(tool) || loaded.has(tool.publicName)) return true
    if (bytesOf(tool) > left) return false
    left -= bytesOf(tool)
    return true
  })

  // In the order of their claim to a place.
  const ranked = [
    ...all.filter(({ pin }) => pin),
    ...all.filter(({ publicName }) => loaded.has(publicName)),
    ...affordable,
    ...inTurns(whole.filter(({ server }) => server.endpoint)),
    ...inTurns(whole),
  ]
  // Two servers can come to one public name. The first has it, and the other is within reach of mcp_call.
  const owners = new Map(all.toReversed().map((tool) => [tool.publicName, tool]))
  return [...new Set(ranked)].filter((tool) => owners.get(tool.publicName) === tool).slice(0, room)
}
