import { DEFAULTS } from "../../domain/limits.ts"
import type { ServerTool } from "../catalog/server-tools.ts"
import type { VisibleServer } from "./visible-servers.ts"

/** With more servers than this, the section gives only their names. */
const DESCRIBED = 40
const DESCRIPTION_LENGTH = 160

export function instructionsOf({ server, upstream }: VisibleServer): string {
  const bytes = Buffer.from(upstream?.tools.catalog()?.instructions.trim() ?? "")
  const limit = server.config.maxInstructionBytes ?? DEFAULTS.maxInstructionBytes
  // As a stream, so that a character cut in two is left out.
  return new TextDecoder().decode(bytes.subarray(0, limit), { stream: true })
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
  const lines = visibleServers.map((visible) => lineOf(visible, described))
  const inList = new Set(listed.map(({ server }) => server))
  const instructions = visibleServers.flatMap((visible) => {
    const text = inList.has(visible.server.name) && instructionsOf(visible)
    return text ? [`Instructions from the MCP server ${visible.server.name}, about its own tools:\n${text}`] : []
  })
  const search =
    "Not all of their tools are in your list. Before you conclude that a tool does not exist, use mcp_search, " +
    "which also says why a server is unavailable. Run what it finds with mcp_call."
  const servers = described ? `MCP servers:\n- ${lines.join("\n- ")}` : `MCP servers: ${lines.join(", ")}`
  return [servers, ...(canSearch ? [search] : []), ...instructions].join("\n\n")
}
