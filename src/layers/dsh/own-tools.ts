import * as Effect from "effect/Effect"
import { hostReason } from "../../domain/reasons/host.ts"
import { Settings } from "../../domain/settings.ts"
import { Background } from "../../services/background/background.ts"
import { Incidents } from "../../services/background/incidents.ts"
import type { Session } from "../../services/session/session.ts"
import { ownTools } from "../../tools/index.ts"
import type { OwnTool } from "../../tools/tool.ts"
import { Bridge } from "./bridge.ts"
import { type Execute, ownDefinitionOf } from "./definitions.ts"
import { Host } from "./host.ts"

/**
 * Registers `mcp_search` and its kin for all agents, so that the host's restrictions apply to them. A plugin that
 * finds one of its names taken fails the host's boot, so we wait for the others, and yield the names that they took.
 * Gives a function that registers them at once, for an agent that cannot wait, and tells which names are ours.
 */
export const offerOwnTools = Effect.fnUntraced(function* (execute: Execute, running: () => ReadonlyArray<Session>) {
  const host = yield* Host
  const { attempt, start } = yield* Bridge
  const incidents = yield* Incidents
  const tools = ownTools(yield* Settings)
  let names: ReadonlySet<string> | undefined

  function add(tool: OwnTool): boolean {
    if (host.allows(tool.name)) {
      start("tools", incidents.report(tool.name, hostReason("toolTaken", tool.name)))
      return false
    }
    // The host takes a global registration back when it unloads the plugin.
    return attempt("tools", () => host.ctx.tools.register(ownDefinitionOf(tool, execute, running))) !== undefined
  }

  const ownNames = (): ReadonlySet<string> => (names ??= new Set(tools.filter(add).map(({ name }) => name)))
  yield* (yield* Background).fork("own tools", Effect.map(host.booted, ownNames))
  return ownNames
})
