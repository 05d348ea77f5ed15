import { importReason } from "../../../domain/reasons/import.ts"
import { isMapping } from "../entry/fields.ts"
import { covers } from "../globs.ts"
import { child } from "../shape.ts"
import {
  actionOf,
  asListed,
  everyAt,
  itemsOf,
  lastWins,
  numberAt,
  pairsOf,
  type Restrictions,
  type Rule,
  textsAt,
  textsOf,
  toolsUnder,
} from "./restriction.ts"

/** The rules of the whole config, or of one agent, from each file that has some. Its globs are over `server_tool`. */
function rulesOf(sections: ReadonlyArray<unknown>): ReadonlyArray<Rule> {
  // A key that comes again keeps its first place, as opencode merges them.
  const merged = new Map([
    ...sections.flatMap((section) => pairsOf(child(section, "tools"))).filter(([, on]) => typeof on === "boolean"),
    ...sections.flatMap((section) => {
      const permission = child(section, "permission")
      return pairsOf(typeof permission === "string" ? { "*": permission } : permission)
    }),
  ])
  // A call of an MCP tool is checked as the resource `*`.
  const byName = [...merged].flatMap(([glob, value]) =>
    pairsOf(isMapping(value) ? value : { "*": value }).map(([resource, effect]) => ({
      action: glob,
      resource,
      effect,
    })),
  )
  // opencode 2 has a list instead.
  return [...byName, ...sections.flatMap((section) => itemsOf(child(section, "permissions")))].flatMap((rule) =>
    textsOf(child(rule, "resource") ?? "*").some((resource) => covers(resource, "*"))
      ? textsOf(child(rule, "action")).map((glob) => ({ glob, action: actionOf(child(rule, "effect")) }))
      : [],
  )
}

export const opencode: Restrictions = ({ declaredName }, settings) => {
  const prefix = `${asListed(declaredName)}_`
  const ownRules = (sections: ReadonlyArray<unknown>): ReadonlyArray<Rule> =>
    rulesOf(sections).flatMap(({ glob, action }) => toolsUnder(prefix, [glob]).map((own) => ({ glob: own, action })))
  const agents = [...everyAt(settings, "agent"), ...everyAt(settings, "agents")].flatMap(pairsOf)
  const main = textsAt(settings, "default_agent").at(-1) ?? "build"
  const others = agents.filter(([name, agent]) => name !== main && ownRules([agent]).length > 0).map(([name]) => name)
  return [
    lastWins([
      ...ownRules(everyAt(settings)),
      ...ownRules(agents.flatMap(([name, agent]) => (name === main ? [agent] : []))),
    ]),
    {
      timeoutMs: numberAt(settings, "experimental", "mcp_timeout"),
      caveats: others.length > 0 ? [importReason("otherAgents", others)] : [],
    },
  ]
}
