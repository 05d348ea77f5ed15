import type { Context } from "@deepseek-ai/cordis"
import type { Agent } from "@deepseek-ai/dsh-agent"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type * as Scope from "effect/Scope"
import type { ServerTool } from "../../services/catalog/server-tools.ts"
import type { Plan } from "../../services/session/view.ts"
import { definitionOf, type Execute } from "./definitions.ts"

export interface AgentTools {
  /** Brings the agent's registrations in line with a plan. */
  follow(plan: Plan): void
  /** Has a tool registered while the scope lasts, whether or not it is listed. Gives its name. */
  lend(serverTool: ServerTool): Effect.Effect<string, never, Scope.Scope>
}

interface Registration {
  readonly serverTool: ServerTool
  readonly dispose: () => void
  listed: boolean
  loans: number
}

/** One agent's own tools. They would outlive a reload of the plugin, so the scope takes them back. */
export const agentTools = Effect.fnUntraced(function* (
  ctx: Context,
  agent: Agent,
  execute: Execute,
): Effect.fn.Return<AgentTools, never, Scope.Scope> {
  const { tools } = agent.ctx
  const registered = new Map<string, Registration>()
  let showRivals = (): void => {}

  function register(serverTool: ServerTool): Registration {
    const attempt = (typed: boolean) => Result.try(() => tools.register(definitionOf(serverTool, execute, typed)))
    const dispose = Result.getOrUndefined(Result.orElse(attempt(true), () => attempt(false))) ?? (() => {})
    const registration = { serverTool, dispose, listed: false, loans: 0 }
    registered.set(serverTool.publicName, registration)
    return registration
  }

  function dropIfUnused({ serverTool, dispose, listed, loans }: Registration): void {
    if (!listed && loans === 0 && registered.delete(serverTool.publicName)) dispose()
  }

  function list(serverTools: ReadonlyArray<ServerTool>): void {
    const wanted = new Map(serverTools.map(({ publicName, tool }) => [publicName, tool]))
    for (const [name, registration] of registered) {
      registration.listed = wanted.get(name) === registration.serverTool.tool
      dropIfUnused(registration)
    }
    for (const serverTool of serverTools) if (!registered.has(serverTool.publicName)) register(serverTool).listed = true
  }

  function borrow(serverTool: ServerTool): Registration {
    const registration = registered.get(serverTool.publicName) ?? register(serverTool)
    // Two servers can come to one public name.
    if (registration.serverTool.server !== serverTool.server)
      return borrow({ ...serverTool, publicName: `${serverTool.publicName}_` })
    registration.loans++
    return registration
  }

  /** The tools of a host's own row that has the name of one of our servers. */
  function rivalsOf({ visibleServers }: Plan): Array<string> {
    const ours = visibleServers.flatMap(({ server }) => (server.approval ? [] : [`mcp__${server.name}__`]))
    const names = ours.length > 0 ? ctx.tools.schemas().map(({ name }) => name) : []
    return names.filter(
      (name) => name.startsWith("mcp__") && !registered.has(name) && ours.some((prefix) => name.startsWith(prefix)),
    )
  }

  yield* Effect.addFinalizer(() => Effect.ignore(Effect.try(() => (showRivals(), list([])))))
  return {
    follow(plan) {
      showRivals()
      list(plan.listed)
      const deny = rivalsOf(plan)
      showRivals = deny.length > 0 ? tools.restrict({ deny }) : () => {}
    },
    lend: (serverTool) =>
      Effect.acquireRelease(
        Effect.sync(() => borrow(serverTool)),
        (registration) => Effect.sync(() => (registration.loans--, dropIfUnused(registration))),
      ).pipe(Effect.map((registration) => registration.serverTool.publicName)),
  }
})
