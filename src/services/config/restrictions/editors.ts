import { importReason } from "../../../domain/reasons/import.ts"
import { covers } from "../globs.ts"
import { child } from "../shape.ts"
import {
  actionOf,
  at,
  everyAt,
  itemsOf,
  lastWins,
  numberAt,
  pairsOf,
  type Restrictions,
  type Rule,
  textsAt,
  toolsUnder,
} from "./restriction.ts"

/** Its command-line agent denies `Mcp(server:tool)`. */
export const cursor: Restrictions = ({ declaredName }, settings) => {
  const deny = textsAt(settings, "permissions", "deny").flatMap((rule) => {
    const [, server, tool = "*"] = /^Mcp\(\s*([^:,]+?)\s*(?:[:,]\s*(.+?)\s*)?\)$/.exec(rule) ?? []
    return server && covers(server.toLowerCase(), declaredName.toLowerCase()) ? [tool] : []
  })
  return [{ deny }]
}

/** A `server/tool` that is not eligible for automatic approval asks every time. */
export const vscode: Restrictions = ({ declaredName }, settings) => {
  const eligible = new Map(everyAt(settings, "chat.tools.eligibleForAutoApproval").flatMap(pairsOf))
  const never = [...eligible].flatMap(([name, isEligible]) => (isEligible === false ? [name] : []))
  return [{ ask: toolsUnder(`${declaredName}/`, never) }]
}

/** The tools of the agent's default profile, and the permissions of `mcp:server:tool`. */
export const zed: Restrictions = ({ declaredName: server }, settings) => {
  const main = textsAt(settings, "agent", "default_profile").at(-1) ?? "write"
  const ofProfile = (...keys: ReadonlyArray<string>) => everyAt(settings, "agent", "profiles", main, ...keys)
  const inProfile: ReadonlyArray<Rule> = [
    { glob: "*", action: actionOf(ofProfile("enable_all_context_servers").at(-1) ?? main === "write") },
    ...ofProfile("context_servers", server, "tools")
      .flatMap(pairsOf)
      .map(([glob, isOn]) => ({ glob, action: actionOf(isOn) })),
  ]

  const permitted = everyAt(settings, "agent", "tool_permissions", "tools")
    .flatMap(pairsOf)
    .flatMap(([name, rule]) => {
      const has = (patterns: string): boolean => itemsOf(child(rule, patterns)).length > 0
      const word = has("always_deny") ? "deny" : has("always_confirm") ? "confirm" : child(rule, "default")
      return word ? toolsUnder(`mcp:${server}:`, [name]).map((glob) => ({ glob, action: actionOf(word) })) : []
    })
  const byDefault = textsAt(settings, "agent", "tool_permissions", "default").at(-1) ?? "allow"

  const others = everyAt(settings, "agent", "profiles")
    .flatMap(pairsOf)
    .flatMap(([name, profile]) => (name !== main && at(profile, "context_servers", server) ? [name] : []))
  const seconds = numberAt(settings, "context_server_timeout")
  return [
    lastWins(inProfile),
    lastWins([{ glob: "*", action: actionOf(byDefault) }, ...permitted]),
    { timeoutMs: seconds && seconds * 1000, caveats: others.length > 0 ? [importReason("otherAgents", others)] : [] },
  ]
}
