import type { Agent } from "@deepseek-ai/dsh-agent"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type * as Scope from "effect/Scope"
import type { ServerTool } from "../../services/catalog/server-tools.ts"
import { wasNeverApproved } from "../../services/desired/server.ts"
import type { Plan } from "../../services/session/view.ts"
import type { Bridge } from "./bridge.ts"
import { definitionOf, type Execute, type Fits } from "./definitions.ts"
import type { Host } from "./host.ts"

export interface AgentTools {
  /** Brings the agent's registrations in line with a plan. */
  follow(plan: Pick<Plan, "listed" | "visibleServers">): void
  has(name: string): boolean
  /** Has a tool registered while the scope lasts, whether or not it is listed. Gives its name. */
  lend(serverTool: ServerTool): Effect.Effect<string, never, Scope.Scope>
}

interface Registration {
  readonly serverTool: ServerTool
  readonly dispose: (() => void) | undefined
  listed: boolean
  loans: number
}

/** The servers' tools that are registered for one agent. */
export function agentTools(
  host: Host["Service"],
  { attempt }: Bridge["Service"],
  agent: Agent,
  execute: Execute,
): AgentTools {
  const registered = new Map<string, Registration>()
  let showRowTools: (() => void) | undefined

  function register(serverTool: ServerTool): Registration {
    const add = (fits?: Fits) => () => agent.ctx.tools.register(definitionOf(serverTool, execute, fits))
    // The host takes only some output schemas, and the tool works without its own.
    const dispose = Result.getOrElse(Result.try(add(host.fits)), () => attempt("tools", add()))
    const registration = { serverTool, dispose, listed: false, loans: 0 }
    registered.set(serverTool.publicName, registration)
    return registration
  }

  function dropIfUnused({ serverTool, dispose, listed, loans }: Registration): void {
    if (!listed && loans === 0 && registered.delete(serverTool.publicName)) dispose?.()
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

  function giveBack(registration: Registration): void {
    registration.loans--
    dropIfUnused(registration)
  }

  /** The tools of the host's own MCP rows that have the name of one of our servers. */
  function rowToolsToHide(visibleServers: Plan["visibleServers"]): Array<string> {
    const ours = visibleServers.flatMap(({ server }) => (wasNeverApproved(server) ? [] : [`mcp__${server.name}__`]))
    return (ours.length > 0 ? host.toolNames() : []).filter(
      (name) => name.startsWith("mcp__") && !registered.has(name) && ours.some((prefix) => name.startsWith(prefix)),
    )
  }

  return {
    follow({ listed, visibleServers }) {
      showRowTools?.()
      list(listed)
      const deny = rowToolsToHide(visibleServers)
      showRowTools = deny.length > 0 ? attempt("tool list", () => agent.ctx.tools.restrict({ deny })) : undefined
    },
    has: (name) => registered.has(name),
    lend: (serverTool) =>
      Effect.acquireRelease(
        Effect.sync(() => borrow(serverTool)),
        (registration) => Effect.sync(() => giveBack(registration)),
      ).pipe(Effect.map((registration) => registration.serverTool.publicName)),
  }
}
