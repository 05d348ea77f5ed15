import type { Context } from "@deepseek-ai/cordis"
import type { Agent } from "@deepseek-ai/dsh-agent"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberSet from "effect/FiberSet"
import * as Result from "effect/Result"
import * as Scope from "effect/Scope"
import type { ActionError } from "../../domain/errors.ts"
import { describe, explain } from "../../domain/explain.ts"
import { Settings } from "../../domain/settings.ts"
import { openSession, type Session } from "../../services/session/session.ts"
import type { Plan } from "../../services/session/view.ts"
import { callTool } from "../../tools/call.ts"
import { ownTools, REACHING_TOOLS } from "../../tools/index.ts"
import { searchTool } from "../../tools/search.ts"
import type { ToolContext } from "../../tools/tool.ts"
import { type AgentTools, agentTools } from "./agent-tools.ts"
import { maySee, shapeRequests } from "./assembly.ts"
import { type Execute, ownDefinitionOf } from "./definitions.ts"
import { dispatcherOf } from "./dispatch.ts"
import { lastListed, notice, textOf } from "./messages.ts"
import { own } from "./own.ts"
import { callContextOf } from "./user.ts"

interface Binding {
  readonly session: Session
  readonly scope: Scope.Closeable
  readonly tools: AgentTools
  /** From the latest assembly of a prompt, which not only a step asks for. */
  plan?: Plan
}

/** With the code that the plain client gives a cancelled call. */
const CANCELLED = "MCP error -32001: The call was cancelled, and may have run."

/** A server's own refusal reads as it does with the plain client. */
const textFor = (error: ActionError): string => (error._tag === "Rejected" ? explain(error).cause.en : describe(error))

/** Gives each of the host's agents a session, and carries its tools, prompt and notices to the model. */
export const bindAgents = Effect.fnUntraced(function* (ctx: Context, management: ToolContext["management"]) {
  const settings = yield* Settings
  const outer = yield* Effect.scope
  const agentsScope = yield* Scope.fork(outer)
  const run =
    yield* FiberSet.makeRuntimePromise<Exclude<Effect.Services<ReturnType<typeof openSession>>, Scope.Scope>>()
  const bindings = new Map<Agent, Promise<Binding>>()
  const running = new Map<Agent, Session>()

  const execute: Execute = async (call, work) => {
    const { agent, signal } = call
    if (!agent) throw new Error("MCP tools belong to an agent's project, and this call has no agent.")
    const { session, tools } = await bindingOf(agent)
    const context = {
      ...callContextOf(ctx, agent, call),
      session,
      management,
      dispatch: dispatcherOf(ctx, tools, call),
    }
    const outcome = Effect.mapError(work(context), textFor)
    const result = await run(Effect.result(Effect.flatMap(outcome, Effect.fromResult)), { signal }).catch(
      (error: unknown) => {
        throw new Error(
          signal.aborted ? CANCELLED : `The MCP plugin stopped during the call, which may have run. (${String(error)})`,
        )
      },
    )
    return Result.getOrThrowWith(result, (text) => new Error(text))
  }

  /** A restriction holds at once, though the step under way was sent the tool. */
  const executeIfAllowed: Execute = (call, work) =>
    call.agent && !maySee(ctx, call.agent, callTool)
      ? Promise.reject(new Error("This agent may no longer use MCP tools, so the call was not sent."))
      : execute(call, work)

  const bind = Effect.fnUntraced(function* (agent: Agent) {
    const scope = yield* Scope.fork(agentsScope)
    const { id, cwd, origin } = agent.session.header
    const options = { id, cwd, isSubagent: origin === "subagent", listedBefore: lastListed(agent) }
    const session = yield* Scope.provide(openSession(options), scope)
    const binding: Binding = {
      session,
      scope,
      tools: yield* Scope.provide(agentTools(ctx, agent, executeIfAllowed), scope),
    }
    return binding
  })

  function bindingOf(agent: Agent): Promise<Binding> {
    const binding = bindings.get(agent) ?? run(bind(agent))
    bindings.set(agent, binding)
    return binding
  }

  /** Nothing of ours may fail a turn, and one unhandled rejection ends the host. */
  const withAgent = <A>(
    agent: Agent,
    work: (binding: Binding) => Effect.Effect<A>,
    signal?: AbortSignal,
  ): Promise<A | undefined> =>
    bindingOf(agent)
      .then((binding) => run(work(binding), signal && { signal }))
      .catch(() => undefined)

  // The host cannot restrict tools that are registered for one agent, so they go by what it allows of our global ones.
  const prepare = Effect.fnUntraced(function* (agent: Agent, binding: Binding) {
    const plan = yield* binding.session.plan(REACHING_TOOLS.every((tool) => maySee(ctx, agent, tool)))
    binding.tools.follow(plan)
    return (binding.plan = plan)
  })

  for (const tool of ownTools(settings)) {
    yield* own(() => ctx.tools.register(ownDefinitionOf(tool, execute, () => [...running.values()])))
  }
  yield* shapeRequests(ctx, (agent, signal) => withAgent(agent, (binding) => prepare(agent, binding), signal))

  yield* own(() =>
    ctx.on("agent/pre-step", async ({ agent, signal }, next) => {
      const decision = await next()
      if (decision.kind !== "enter") return decision
      const begin = ({ session, plan }: Binding): Effect.Effect<ReadonlyArray<string>> => {
        running.set(agent, session)
        return plan ? session.beginStep(plan) : Effect.succeed([])
      }
      const texts = (await withAgent(agent, begin, signal)) ?? []
      if (texts.length === 0 || !maySee(ctx, agent, searchTool)) return decision
      return { ...decision, messages: [...decision.messages, await notice(texts.join("\n"))] }
    }),
  )

  yield* own(() =>
    ctx.on("agent/inbox/claimed", ({ agent, message }) => {
      if (message.source.kind !== "user") return
      void withAgent(agent, ({ session }) => Effect.sync(() => session.hear(textOf(message))))
    }),
  )
  yield* own(() =>
    ctx.on("agent/status", ({ agent, status }) => {
      if (status !== "running" && running.delete(agent)) void withAgent(agent, ({ session }) => session.endTurn)
    }),
  )
  yield* own(() => ctx.on("agent/created", ({ agent }) => void withAgent(agent, () => Effect.void)))
  yield* own(() =>
    ctx.on("agent/disposed", ({ agent }) => {
      if (bindings.has(agent)) void withAgent(agent, ({ scope }) => Scope.close(scope, Exit.void))
      bindings.delete(agent)
      running.delete(agent)
    }),
  )

  // After a reload, a step that is under way still needs the tools that it was sent.
  for (const agent of ctx.get("agents")?.list() ?? []) {
    if (agent.status === "running") void withAgent(agent, (binding) => prepare(agent, binding))
  }
})
