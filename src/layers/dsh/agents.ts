import type { Events } from "@deepseek-ai/cordis"
import type { Agent } from "@deepseek-ai/dsh-agent"
import type { UserMessage } from "@deepseek-ai/dsh-session"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { inexactNumbersIn } from "../../domain/numbers.ts"
import { Notifier } from "../../services/ports/notifier.ts"
import type { Session } from "../../services/session/session.ts"
import type { ToolContext } from "../../tools/tool.ts"
import { type Binding, makeBinder } from "./binding.ts"
import { Bridge } from "./bridge.ts"
import { makeExecutor } from "./execute.ts"
import { Host } from "./host.ts"
import { notice, taskOf } from "./messages.ts"
import { offerOwnTools } from "./own-tools.ts"
import { offerPrompt } from "./prompt.ts"
import { amend } from "./results.ts"

/**
 * Follows the host's agents through their turns. A step goes: input is claimed, tools are collected, the prompt is
 * assembled, `agent/pre-step`, the request, its tool calls, `step/end`.
 */
export const bindAgents = Effect.fnUntraced(function* (management: ToolContext["management"]) {
  const host = yield* Host
  const { ctx } = host
  const { attempt, guard, register, recovered, report, start, wait } = yield* Bridge
  const notifier = yield* Notifier
  const bind = yield* makeBinder
  /** By the host's session, which is all that some events carry. */
  const bindings = new Map<Agent["session"], Binding>()
  /** The agents that are in a turn. */
  const running = new Map<Binding, Session>()
  /** Why the host did not let an agent's turn wait for its plan. */
  const notHeld = new WeakMap<Binding, unknown>()

  const { execute, executeIfAllowed } = yield* makeExecutor(bindingOf, management)
  const ownNames = yield* offerOwnTools(execute, () => [...running.values()])

  function bindingOf(agent: Agent): Binding {
    const binding = bindings.get(agent.session) ?? bind(agent, executeIfAllowed, ownNames())
    bindings.set(agent.session, binding)
    return binding
  }

  const prepare = (agent: Agent, signal?: AbortSignal): Promise<unknown> =>
    wait(
      "tools",
      Effect.suspend(() => bindingOf(agent).prepare),
      signal,
    )

  /** For a step that the host began before any plan was ready. It has only our own tools. */
  const latePlan = Effect.fnUntraced(function* (binding: Binding) {
    yield* report("first request", notHeld.get(binding) ?? "the agent/inbox events did not arrive")
    return { ...(yield* binding.prepare), listed: [] }
  })

  /** Each step, before its request. The first one starts the turn. Gives the notices to send with it. */
  const beginStep = Effect.fnUntraced(function* (binding: Binding, messages: ReadonlyArray<UserMessage>) {
    const plan = binding.collected() ?? (yield* latePlan(binding))
    const session = yield* binding.session
    running.set(binding, session)
    if (binding.maySearch()) session.hear(messages.map(taskOf).join("\n"))
    const texts = yield* session.beginStep(plan)
    if (texts.length === 0 || !binding.mayCall()) return undefined
    const message = yield* guard("notices", notice(texts.join("\n")))
    if (!message) binding.undelivered.push(...texts)
    return message
  })

  const lacksRequired = Effect.fnUntraced(function* (agent: Agent) {
    const reasons = yield* bindingOf(agent).unmetRequirements
    for (const reason of reasons) yield* notifier.tell(reason)
    return reasons.length > 0
  })

  /** The end of a turn, and of any that were queued behind it. */
  function endTurn(binding: Binding): void {
    const session = running.get(binding)
    running.delete(binding)
    binding.rest()
    if (session) start("agents", session.endTurn)
  }

  const on = <Name extends keyof Events>(name: Name, listener: Events[Name]) =>
    register("agents", () => ctx.on(name, listener))

  /** The host would only log what a listener throws, where nobody reads it. */
  const reporting =
    <Args extends ReadonlyArray<unknown>>(listener: (...args: Args) => void) =>
    (...args: Args): void =>
      attempt("agents", () => listener(...args))

  // A plan is prepared wherever the host waits for us before a step.
  yield* on(
    "agent/inbox/inserted",
    reporting(({ agent, message }) => {
      const binding = bindingOf(agent)
      binding.hear(taskOf(message))
      const held = Result.try(() => host.holdTurn(agent, (signal) => prepare(agent, signal)))
      if (Result.isSuccess(held)) return start("agents", recovered("first request"))
      // A busy agent refuses with a plain error, which becomes an incident only if a request goes without a plan.
      if (held.failure instanceof TypeError) start("first request", Effect.fail(held.failure))
      notHeld.set(binding, held.failure)
      start("tools", binding.prepare)
    }),
  )
  yield* on("tools/post-execute", async (call, result, next) => {
    const { agent, parent, signal } = call
    const decision = await next()
    if (agent && !parent) await prepare(agent, signal)
    const binding = agent && bindings.get(agent.session)
    const pointerTo = (name: string) => (binding?.mayCall() ? running.get(binding)?.pointerTo(name) : undefined)
    return attempt("results", () => amend(call, result, decision, pointerTo)) ?? decision
  })
  // Input may also be queued behind a turn, or restored with a conversation.
  const prepareForQueued = async ({ agent, signal }: { agent: Agent; signal?: AbortSignal }): Promise<undefined> => {
    if (attempt("agents", () => bindingOf(agent).agent.inbox.hasPending)) await prepare(agent, signal)
  }
  yield* on("agent/turn-stopping", prepareForQueued)
  yield* on("agent/created", prepareForQueued)

  // It is applied just before the host collects the tools. Between two steps there may be no input to claim.
  yield* on(
    "agent/inbox/claimed",
    reporting(({ agent }) => bindingOf(agent).apply()),
  )
  yield* on(
    "session/event",
    reporting((session, event) => {
      const binding = bindings.get(session)
      if (event.type === "tool/call" && event.data.name.startsWith("mcp_")) {
        const [literal] = inexactNumbersIn(event.data.arguments)
        if (literal) binding?.rounded.set(event.data.callId, literal)
      }
      if (event.type !== "step/end") return
      binding?.rounded.clear()
      binding?.apply()
    }),
  )

  yield* offerPrompt((agent) => bindings.get(agent.session)?.promptText())
  yield* on("agent/pre-step", async ({ agent, messages, signal }, next) => {
    // A headless run whose turn is rejected exits with 1, and has asked the model nothing.
    if (await wait("agents", lacksRequired(agent), signal)) return { kind: "reject" }
    const decision = await next()
    if (decision.kind !== "enter") return decision
    const begin = Effect.suspend(() => beginStep(bindingOf(agent), messages))
    const message = await wait("agents", begin, signal)
    return message ? { ...decision, messages: [...decision.messages, message] } : decision
  })

  yield* on(
    "agent/status",
    reporting(({ agent, status }) => {
      if (status !== "running") endTurn(bindingOf(agent))
    }),
  )
  yield* on(
    "agent/disposed",
    reporting(({ agent }) => {
      const binding = bindings.get(agent.session)
      if (!binding) return
      bindings.delete(agent.session)
      running.delete(binding)
      start("agents", binding.close)
    }),
  )

  // After a reload, a step that is under way still needs the tools that it was sent.
  for (const agent of attempt("agents", () => ctx.get("agents")?.list()) ?? []) {
    if (agent.status !== "running") continue
    const catchUp = Effect.gen(function* () {
      const binding = bindingOf(agent)
      yield* binding.prepare
      binding.apply()
      binding.collected()
    })
    start("tools", catchUp)
  }
})
