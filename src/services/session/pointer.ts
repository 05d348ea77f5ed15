import type { Plan } from "./view.ts"

/** Past this, the schema is left to `mcp_search`. */
const SCHEMA_BYTES = 8000

/** A model that knows of a tool often calls it by its full name, or by its own, although it is not in the list. */
export function pointerTo(name: string, { visibleServers, listed }: Plan): string | undefined {
  const found = visibleServers
    .flatMap(({ serverTools }) => serverTools)
    .filter(({ server, tool, publicName }) => [publicName, tool.name, `mcp__${server}__${tool.name}`].includes(name))
  const [first] = found
  if (!first) return undefined
  const ways = found
    .slice(0, 5)
    .map((each) =>
      listed.includes(each)
        ? each.publicName
        : `mcp_call with ${JSON.stringify({ server: each.server, tool: each.tool.name })}`,
    )
  const schema = JSON.stringify(first.tool.inputSchema)
  const about = found.length === 1 && schema.length <= SCHEMA_BYTES ? ` Its arguments: ${schema}` : ""
  return `Error: ${name} is not in your list, so nothing was called. Use ${ways.join(", or ")}.${about}`
}
