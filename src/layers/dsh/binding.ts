import type { Agent } from "@deepseek-ai/dsh-agent"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import { promptSection } from "../../services/session/prompt.ts"
import { openSession } from "../../services/session/session.ts"
import type { Plan } from "../../services/session/view.ts"
import { callTool } from "../../tools/call.ts"
import { REACHING_TOOLS, unneededTools } from "../../tools/index.ts"
import { searchTool } from "../../tools/search.ts"
import type { OwnTool } from "../../tools/tool.ts"
import { agentTools } from "./agent-tools.ts"
import { Bridge } from "./bridge.ts"
import type { Execute } from "./definitions.ts"
import { Host } from "./host.ts"
import { lineageOf } from "./user.ts"

/** How Code Mode declares a tool in the prompt, in TypeScript or Python. */
const DECLARATION = /(?<=^\s*(?:async def )?"?)mcp__[\w-]+(?="?[:(])/gm

/** The servers' tools in an agent's last request, if it has made one. */
function lastListed(host: Host["Service"], agent: Agent): ReadonlyArray<string> | undefined {
  const header = agent.session.requestHeader()
  if (!header) return undefined
  const names = (header.tools ?? []).map(({ name }) => name)
  const declared = names.includes("run_code") ? (host.lastPrompt(agent).match(DECLARATION) ?? []) : []
  return [...names, ...declared].filter((name) => name.startsWith("mcp__"))
}

/**
 * Gives a function that joins an agent to a session of ours. The host collects a step's tools without waiting for
 * anyone, so a binding works in two moves: `prepare` makes a plan wherever the host does wait, and `apply` puts the
 * latest plan in force at once, just before the host collects.
 */
export const makeBinder = Effect.gen(function* () {
  const host = yield* Host
  const bridge = yield* Bridge
  const { attempt } = bridge
  const allAgents = yield* Scope.fork(yield* Effect.scope)
  const runFork = Effect.runForkWith(
    yield* Effect.context<Exclude<Effect.Services<ReturnType<typeof openSession>>, Scope.Scope>>(),
  )

  function optionsOf(agent: Agent) {
    const { id, cwd, origin } = agent.session.header
    const listedBefore = attempt("history", () => lastListed(host, agent))
    const { conversation } = lineageOf(host.ctx, agent)
    return { id, conversation, cwd, isSubagent: origin === "subagent", listedBefore }
  }

  return (agent: Agent, execute: Execute, ownNames: ReadonlySet<string>) => {
    const scope = Scope.forkUnsafe(allAgents)
    const tools = agentTools(host, bridge, agent, execute)
    const oneAtATime = Semaphore.makeUnsafe(1)
    const requested = new Set<string>()
    let task = ""
    let otherTools: number | undefined
    let latest: Plan | undefined
    let inForce: Plan | undefined
    let hidden: { readonly names: ReadonlyArray<string>; readonly show: (() => void) | undefined } | undefined

    const allows = ({ name }: OwnTool): boolean => hidden?.names.includes(name) || host.allows(name, agent)
    // The host cannot restrict tools that are registered for one agent, so they go by what it allows of our global ones.
    const mayList = (): boolean => REACHING_TOOLS.every(allows)
    const hasSearch = ownNames.has(searchTool.name) && ownNames.has(callTool.name)
    const maySearch = (): boolean => hasSearch && allows(searchTool)

    function showOwnTools(): void {
      attempt("tools", () => hidden?.show?.())
      hidden = undefined
    }

    function hideOwnTools(plan: Plan): void {
      const names = unneededTools({ ...plan, needsSearch: hasSearch && plan.needsSearch })
        .filter((tool) => ownNames.has(tool.name) && allows(tool))
        .map(({ name }) => name)
      const show = names.length > 0 ? attempt("tools", () => agent.ctx.tools.restrict({ deny: names })) : undefined
      hidden = { names, show }
    }

    // An agent's registrations would outlive a reload of the plugin.
    const unbind = Effect.sync(() => {
      showOwnTools()
      attempt("tools", () => tools.follow({ listed: [], visibleServers: [] }))
    })
    const opening = Effect.andThen(
      Effect.addFinalizer(() => unbind),
      Effect.suspend(() => openSession(optionsOf(agent))),
    )
    // Whoever needs the session waits for this fiber, and so sees its failure.
    const session = Fiber.join(runFork(Scope.provide(opening, scope)))

    /** Only a headless run waits for its `required` servers, and only its first agent. */
    const unmetRequirements = Effect.suspend(() =>
      host.isHeadless() && agent.session.header.origin !== "subagent"
        ? Effect.flatMap(session, (opened) => opened.unmetRequirements)
        : Effect.succeed([]),
    )

    const prepare = Effect.gen(function* () {
      const { plan } = yield* session
      // They are up before the plan is made, so that the first request can have their tools.
      yield* unmetRequirements
      otherTools ??= host.toolNames(agent).filter((name) => !tools.has(name) && !ownNames.has(name)).length
      const known = { mayList: mayList(), otherTools, requested }
      let message: string
      do {
        message = task
        latest = yield* plan({ ...known, message })
      } while (task !== "" && task !== message)
      return latest
    }).pipe(Semaphore.withPermit(oneAtATime))

    return {
      agent,
      session,
      tools,
      prepare,
      unmetRequirements,
      maySearch,
      mayCall: (): boolean => allows(callTool),
      close: Scope.close(scope, Exit.void),
      /** Notices that the host would not take. The agent's next call brings them instead. */
      undelivered: new Array<string>(),
      /** By call of this step, a number that the model wrote and that the host has rounded as it read the arguments. */
      rounded: new Map<string, string>(),

      /** A message has arrived. Those before the first request choose the agent's tools. */
      hear(text: string): void {
        if (text && !inForce) task += `${text}\n`
      },

      /** Puts a tool into the agent's list, from its next step on. */
      request(publicName: string): void {
        requested.add(publicName)
      },

      /** Registers the latest plan's tools, and hides those of our own that it can do without. */
      apply(): void {
        if (!latest || (hidden && inForce === latest)) return
        showOwnTools()
        // The agent may have been restricted since the plan was made.
        if (latest.listed.length > 0 && !mayList()) latest = { ...latest, listed: [] }
        inForce = latest
        task = ""
        tools.follow(inForce)
        hideOwnTools(inForce)
      },

      /** The host has collected the tools. Gives the plan that they came from. A hidden tool may be called again. */
      collected(): Plan | undefined {
        showOwnTools()
        return inForce
      },

      rest(): void {
        showOwnTools()
        otherTools = undefined
      },

      promptText(): string {
        if (!inForce || (inForce.listed.length === 0 && !maySearch())) return ""
        return promptSection(inForce.visibleServers, inForce.listed, inForce.needsSearch && maySearch())
      },
    }
  }
})

export type Binding = ReturnType<Effect.Success<typeof makeBinder>>
