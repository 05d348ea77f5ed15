import type { ToolView } from "../../domain/overview.ts"
import type { Server } from "../desired/server.ts"
import { listMatcherOf, literalGlob, type ServerTool } from "./server-tools.ts"

/** The rules that name this tool alone. */
export const spellingsOf = ({ tool, publicName }: ServerTool): ReadonlyArray<string> => [
  tool.name,
  literalGlob(tool.name),
  publicName,
]

/** Gives the function that says which of a tool's rules its switches may be unable to lift. */
export function heldRulesOf({ config, written }: Server): (serverTool: ServerTool) => ToolView["held"] {
  const rules = (["deny", "ask", "approve", "pin"] as const).flatMap((list) =>
    (config.tools?.[list] ?? []).map((glob) => ({ list, glob, matches: listMatcherOf(list, [glob]) })),
  )
  return (serverTool) => {
    const held = rules
      .filter(({ matches }) => matches(serverTool.tool.name, serverTool.publicName))
      .flatMap(({ list, glob }): NonNullable<ToolView["held"]> => {
        if (!spellingsOf(serverTool).includes(glob)) return [{ list, by: "pattern" }]
        return written.tools?.[list]?.includes(glob) ? [{ list, by: "entry" }] : []
      })
    return held.length > 0 ? held : undefined
  }
}
