import * as Effect from "effect/Effect"
import type { ToolRules } from "../../domain/entry.ts"
import { invalid, NotFound } from "../../domain/errors.ts"
import type { Author, SetToolRule } from "../../domain/requests.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import { spellingsOf } from "../catalog/held-rules.ts"
import { listMatcherOf, literalGlob, type ServerTool } from "../catalog/server-tools.ts"
import { pickToAdjust, snapshotOf } from "../projects/lookup.ts"
import { toolsOf } from "../projects/snapshot.ts"
import { suggest } from "../search/suggest.ts"
import { changeOptions } from "./options.ts"

type List = keyof ToolRules

/** Changes the rules for one tool alone. A glob that stands in the way is left for the user to edit. */
const applyRule = Effect.fnUntraced(function* (before: ToolRules, serverTool: ServerTool, { rule, on }: SetToolRule) {
  const { tool, publicName } = serverTool
  const rules: { [L in List]?: ReadonlyArray<string> } = { ...before }
  const covers = (list: List): boolean => listMatcherOf(list, rules[list])(tool.name, publicName)
  const put = (list: List): void => {
    if (!covers(list)) rules[list] = [...(rules[list] ?? []), literalGlob(tool.name)]
  }
  const take = (list: List): void => {
    const kept = (rules[list] ?? []).filter((glob) => !spellingsOf(serverTool).includes(glob))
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
  return rules
})

export const setToolRule = Effect.fnUntraced(function* (request: SetToolRule, author: Author) {
  const snapshot = yield* snapshotOf(request)
  const isLocal = request.scope === "local"
  const bound = yield* pickToAdjust(snapshot, request)
  const { byName } = toolsOf(bound)
  const serverTool = byName.get(request.tool)
  if (!serverTool)
    return yield* new NotFound({
      kind: "tool",
      wanted: request.tool,
      suggestions: suggest(request.tool, byName.keys()),
    })
  return yield* changeOptions({ root: snapshot.root, server: bound.server, author, isLocal }, (options) =>
    Effect.map(applyRule(options.tools ?? {}, serverTool, request), (tools) => ({ ...options, tools })),
  )
})
