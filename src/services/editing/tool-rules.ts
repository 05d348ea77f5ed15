import * as Effect from "effect/Effect"
import type { Options, ToolRules } from "../../domain/entry.ts"
import { invalid, NotFound } from "../../domain/errors.ts"
import type { Author, SetToolRule } from "../../domain/requests.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import { matcherOf, type ServerTool } from "../catalog/server-tools.ts"
import { isWritable } from "../desired/layers.ts"
import { toolsOf } from "../projects/snapshot.ts"
import { suggest } from "../search/suggest.ts"
import { writeConfig } from "./config-writer.ts"
import { changeOptions } from "../endpoints/changes.ts"
import { changeOf, readOnly, stillDeclared } from "./entries.ts"
import { pick, snapshotOf } from "../projects/lookup.ts"
import { setPluginRules } from "./plugins.ts"

type List = keyof ToolRules

const literal = (name: string): string => name.replace(/[\\*?[\]{}()|+!@]/g, "\\$&")

/** Changes the rules for one tool alone. A glob that stands in the way is left for the user to edit. */
const applyRule = Effect.fnUntraced(function* (
  before: ToolRules,
  { tool, publicName }: ServerTool,
  { rule, on }: SetToolRule,
) {
  const rules: { [L in List]?: ReadonlyArray<string> } = { ...before }
  const covers = (list: List): boolean => matcherOf(rules[list])(tool.name, publicName)
  const put = (list: List): void => {
    if (!covers(list)) rules[list] = [...(rules[list] ?? []), literal(tool.name)]
  }
  const take = (list: List): void => {
    const kept = (rules[list] ?? []).filter((glob) => ![tool.name, literal(tool.name), publicName].includes(glob))
    if (kept.length > 0) rules[list] = kept
    else delete rules[list]
  }

  const list = rule === "off" ? "deny" : rule
  if (on) put(list)
  else take(list)
  if (!on && covers(list)) {
    return yield* invalid(entryReason("coveredByGlob", list, tool.name))
  }
  if (rule === "off" && !on && rules.allow) put("allow")
  if (rule === "ask" && on) take("approve")
  if (rule === "ask" && !on && tool.annotations?.destructiveHint) put("approve")
  return rules
})

function withRules<C extends Options>(config: C, rules: ToolRules): C {
  const changed: C & { tools?: ToolRules } = { ...config, tools: rules }
  if (Object.keys(rules).length === 0) delete changed.tools
  return changed
}

export const setToolRule = Effect.fnUntraced(function* (request: SetToolRule, author: Author) {
  const snapshot = yield* snapshotOf(request)
  const bound = yield* pick(snapshot, request)
  const { name, layer, config } = bound.server
  const { byName } = toolsOf(bound)
  const serverTool = byName.get(request.tool)
  if (!serverTool)
    return yield* new NotFound({
      kind: "tool",
      wanted: request.tool,
      suggestions: suggest(request.tool, byName.keys()),
    })
  const rulesFor = (options: Options) => applyRule(options.tools ?? {}, serverTool, request)

  if (layer.kind === "connections") {
    const rules = yield* rulesFor(config)
    yield* changeOptions(name, (options) => withRules(options, rules))
  } else if ("plugin" in config) {
    yield* setPluginRules(snapshot.root, bound.server, config.plugin, yield* rulesFor(config))
  } else {
    if (!isWritable(layer)) return yield* readOnly(bound.server)
    yield* writeConfig(
      snapshot.root,
      layer,
      author,
      "kept",
      Effect.fnUntraced(function* (declared) {
        const { config: current } = yield* stillDeclared(declared, bound.server)
        if ("plugin" in current) return { edits: [] }
        return { edits: [{ op: "replace", name, config: withRules(current, yield* rulesFor(current)) } as const] }
      }),
    )
  }
  return yield* changeOf(snapshot.root, name, layer.file)
})
