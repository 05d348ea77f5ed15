import { importReason } from "../../../domain/reasons/import.ts"
import { memoize } from "../../memoize.ts"
import { isMapping } from "../entry/fields.ts"
import { afterPrefix, covers } from "../globs.ts"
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
  type Settings,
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

/** The rules that hold for the default agent, and those of each other agent. They are the same for every entry. */
const rulesByAgent = memoize((settings: ReadonlyArray<Settings>) => {
  const agents = [...everyAt(settings, "agent"), ...everyAt(settings, "agents")].flatMap(pairsOf)
  const main = textsAt(settings, "default_agent").at(-1) ?? "build"
  return {
    main: [
      ...rulesOf(everyAt(settings)),
      ...rulesOf(agents.flatMap(([name, agent]) => (name === main ? [agent] : []))),
    ],
    others: agents.flatMap(([name, agent]) => (name === main ? [] : [{ name, rules: rulesOf([agent]) }])),
  }
})

export const opencode: Restrictions = ({ declaredName }, settings) => {
  const prefix = `${asListed(declaredName)}_`
  const own = (rules: ReadonlyArray<Rule>): ReadonlyArray<Rule> =>
    rules
      .filter(({ glob }) => afterPrefix(glob, prefix).length > 0)
      .flatMap(({ glob, action }) => toolsUnder(prefix, [glob]).map((tools) => ({ glob: tools, action })))
  const { main, others } = rulesByAgent(settings)
  const limited = others.filter(({ rules }) => own(rules).length > 0).map(({ name }) => name)
  return [
    lastWins(own(main)),
    {
      timeoutMs: numberAt(settings, "experimental", "mcp_timeout"),
      caveats: limited.length > 0 ? [importReason("otherAgents", limited)] : [],
    },
  ]
}
