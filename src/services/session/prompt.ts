import { DEFAULTS } from "../../domain/limits.ts"
import type { ServerTool } from "../catalog/server-tools.ts"
import { clip } from "../results/shape.ts"
import type { VisibleServer } from "./visible-servers.ts"

/** With more servers than this, the section gives only their names. */
const DESCRIBED = 40
const DESCRIPTION_LENGTH = 160

/** For the names of tools that are not listed: in all, and of one server. */
const NAMES_BYTES = 3000
const NAMES_BYTES_EACH = 600

export function instructionsOf({ server, upstream }: VisibleServer): string {
  const limit = server.config.maxInstructionBytes ?? DEFAULTS.maxInstructionBytes
  return clip(upstream?.tools.catalog()?.instructions.trim() ?? "", limit)
}

/** As many names as fit, the shorter and so more basic ones first. */
function namesOf(tools: ReadonlyArray<ServerTool>, maxBytes: number): string {
  let left = maxBytes
  const names = tools
    .map(({ tool }) => tool.name)
    .filter((name) => /^[\p{L}\d_.:/-]+$/u.test(name))
    .sort((a, b) => a.length - b.length)
    .filter((name) => (left -= Buffer.byteLength(name) + 1) >= 0)
  return names.length > 0 ? ` [${names.sort().join(" ")}${names.length < tools.length ? " …" : ""}]` : ""
}

/** Says nothing of passing states, which would change the prompt and void the provider's cache. */
function lineOf({ server, upstream, serverTools }: VisibleServer, described: boolean): string {
  if (server.approval) return `${server.name} (awaits the user's approval)`
  if (!upstream?.tools.catalog()) return `${server.name} (starting or failed; its tools are not known yet)`
  const about = server.config.description?.replace(/\s+/g, " ").slice(0, DESCRIPTION_LENGTH).toWellFormed()
  return described ? `${server.name} (${serverTools.length} tools)${about ? `: ${about}` : ""}` : server.name
}

export function promptSection(
  visibleServers: ReadonlyArray<VisibleServer>,
  listed: ReadonlyArray<ServerTool>,
  canSearch: boolean,
): string {
  if (visibleServers.length === 0) return ""
  const described = visibleServers.length <= DESCRIBED
  const isListed = new Set(listed)
  const unlisted = visibleServers.map(({ serverTools }) =>
    canSearch ? serverTools.filter((tool) => !isListed.has(tool)) : [],
  )
  const share = Math.min(NAMES_BYTES_EACH, NAMES_BYTES / unlisted.filter(({ length }) => length > 0).length)
  const lines = visibleServers.map((visible, at) => lineOf(visible, described) + namesOf(unlisted[at] ?? [], share))
  const inList = new Set(listed.map(({ server }) => server))
  const instructions = visibleServers.flatMap((visible) => {
    const text = inList.has(visible.server.name) && instructionsOf(visible)
    return text ? [`Instructions from the MCP server ${visible.server.name}, about its own tools:\n${text}`] : []
  })
  const search =
    "Not all of their tools are in your list; brackets name some that are not. Before you conclude that a tool does not exist, use mcp_search, " +
    "which also says why a server is unavailable. Run what it finds with mcp_call."
  const servers = described ? `MCP servers:\n- ${lines.join("\n- ")}` : `MCP servers: ${lines.join(", ")}`
  return [servers, ...(canSearch ? [search] : []), ...instructions].join("\n\n")
}
