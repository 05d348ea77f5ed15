import path from "node:path"
import { importReason } from "../../../domain/reasons/import.ts"
import { covers } from "../globs.ts"
import { child } from "../shape.ts"
import {
  actionOf,
  at,
  everyAt,
  itemsOf,
  lastWins,
  type Restrictions,
  type Rule,
  type Settings,
  textsAt,
  textsOf,
  toolsUnder,
} from "./restriction.ts"

interface Policy extends Rule {
  /** The highest wins. Its settings have fixed places among a user's policies. */
  readonly priority: number
  /** It holds only for some arguments, marks, modes or subagents. */
  readonly isConditional?: boolean
}

const CONDITIONS = ["argsPattern", "toolAnnotations", "modes", "subagent", "interactive"]

/** The rules of `policies/*.toml`. */
function policiesOf(settings: ReadonlyArray<Settings>, server: string, prefix: string): ReadonlyArray<Policy> {
  return everyAt(settings, "rule")
    .flatMap(itemsOf)
    .flatMap((rule) => {
      const [mcpName] = textsOf(child(rule, "mcpName"))
      const isForShell = child(rule, "commandPrefix") ?? child(rule, "commandRegex")
      if (isForShell || (mcpName && !covers(mcpName, server))) return []
      const names = textsOf(child(rule, "toolName") ?? "*").map((name) =>
        mcpName && !name.startsWith("mcp_") ? prefix + name : name,
      )
      const action = actionOf(child(rule, "decision"))
      const priority = Number(child(rule, "priority") ?? 0)
      const isConditional = CONDITIONS.some((key) => child(rule, key) !== undefined)
      if (isConditional && action === "allow") return []
      return toolsUnder(prefix, names).map((glob) => ({ glob, priority, isConditional, action }))
    })
}

function isOff(server: string, settings: ReadonlyArray<Settings>): boolean {
  const id = server.trim().toLowerCase()
  const lists = (list: unknown): boolean => textsOf(list).some((name) => ["*", id].includes(name.trim().toLowerCase()))
  const allowed = [...everyAt(settings, "mcp", "allowed"), ...everyAt(settings, "allowMCPServers")]
  return (
    [...everyAt(settings, "mcp", "excluded"), ...everyAt(settings, "excludeMCPServers")].some(lists) ||
    allowed.some((list) => itemsOf(list).length > 0 && !lists(list)) ||
    settings.some(
      ({ file, document }) =>
        path.basename(file) === "mcp-server-enablement.json" && at(document, id, "enabled") === false,
    )
  )
}

export const gemini: Restrictions = ({ declaredName: server }, settings) => {
  const prefix = `mcp_${server.replace(/[^\w.:-]/g, "_")}_`
  const setting = (key: string, action: Rule["action"], priority: number): ReadonlyArray<Policy> =>
    toolsUnder(prefix, textsAt(settings, "tools", key)).map((glob) => ({ glob, action, priority }))
  const onlyCore: ReadonlyArray<Policy> = everyAt(settings, "tools", "core").map(() => ({
    glob: "*",
    action: "deny",
    priority: 240,
  }))
  const policies = [
    ...policiesOf(settings, server, prefix),
    ...onlyCore,
    ...setting("core", "allow", 250),
    ...setting("allowed", "allow", 300),
    ...setting("confirmationRequired", "ask", 350),
  ].sort((a, b) => a.priority - b.priority)
  // The user judges what a condition would have.
  const conditional = policies.filter(({ isConditional }) => isConditional).map(({ glob }) => glob)

  // An excluded tool is named in full, by its own name, or as `server__tool` in older versions.
  const excluded = [...textsAt(settings, "tools", "exclude"), ...textsAt(settings, "excludeTools")]
  const byOwnName = excluded.filter((name) => !/^mcp_|__|\(|Tool$|^run_shell_command$/.test(name))
  return [
    {
      off: isOff(server, settings),
      deny: [...toolsUnder(prefix, excluded), ...toolsUnder(`${server}__`, excluded), ...byOwnName],
    },
    lastWins(policies.filter(({ isConditional }) => !isConditional)),
    { ask: conditional, caveats: conditional.length > 0 ? [importReason("conditionLost", conditional)] : [] },
  ]
}
