import type { Agent } from "@deepseek-ai/dsh-agent"
import type { ToolRunContext } from "@deepseek-ai/dsh-tools"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Result from "effect/Result"
import { type ActionError, invalid } from "../../domain/errors.ts"
import { describe, explain } from "../../domain/explain.ts"
import { callReason } from "../../domain/reasons/call.ts"
import type { ToolContext } from "../../tools/tool.ts"
import type { Binding } from "./binding.ts"
import { Bridge } from "./bridge.ts"
import { definitionOf, type Execute, keepDispatched } from "./definitions.ts"
import { Host } from "./host.ts"
import { makeCallContexts } from "./user.ts"

/** With the code that the plain client gives a cancelled call. */
const CANCELLED = "MCP error -32001: The call was cancelled, and may have run."

/** A server's own refusal reads as it does with the plain client. */
const textFor = (error: ActionError): string => (error._tag === "Rejected" ? explain(error).cause.en : describe(error))

/** Runs the model's calls in their agents' sessions. */
export const makeExecutor = Effect.fnUntraced(function* (
  bindingOf: (agent: Agent) => Binding,
  management: ToolContext["management"],
) {
  const host = yield* Host
  const bridge = yield* Bridge
  const callContextOf = yield* makeCallContexts
  const run = yield* FiberSet.makeRuntimePromise()
  /** The calls of `mcp_call` whose inner call the host has not started yet. */
  const unstarted = new Set<ToolRunContext["parent"]>()

  /** Through the host and under the tool's own name, so that the user's hooks and guards see it as a direct call. */
  const dispatcherOf = (binding: Binding, outer: ToolRunContext): ToolContext["dispatch"] =>
    Effect.fnUntraced(function* (serverTool, args) {
      const { agent, callId, rootCallId, signal, token } = outer
      unstarted.add(token)
      yield* Effect.addFinalizer(() => Effect.sync(() => unstarted.delete(token)))
      const call = { arguments: args, agent, callId, rootCallId, signal, parent: token }
      const definition = definitionOf(serverTool, executeIfAllowed)
      const dispatched = Effect.map(host.callTool(call, definition, binding.tools.lend(serverTool)), (result) => {
        if (!Array.isArray(result.content)) throw new TypeError("the host gave no result for the call")
        for (const context of result.additionalContexts ?? []) outer.deferContext(context)
        keepDispatched(outer, result.content)
        return result.isError ? Result.fail(result.error.message) : Result.succeed(result.value)
      })
      const outcome = yield* bridge.guard("mcp_call", dispatched)
      if (outcome) return outcome
      // Sending it ourselves would skip the user's hooks. A direct call does not.
      binding.request(serverTool.publicName)
      const fate = unstarted.has(token) ? "The call was not sent" : "The call may have run"
      return Result.fail(
        `${fate}: mcp_call does not work on this host. Use ${serverTool.publicName}, now in your list.`,
      )
    }, Effect.scoped)

  const execute: Execute = async (call, work) => {
    const { agent, signal } = call
    if (!agent) throw new Error("MCP tools belong to an agent's project, and this call has no agent.")
    unstarted.delete(call.parent)
    const binding = bindingOf(agent)
    const notices = binding.undelivered.splice(0)
    if (notices.length > 0) throw new Error(`The call was not sent. Read this, then call again: ${notices.join("\n")}`)
    const rounded = binding.rounded.get(call.callId)
    if (rounded) throw new Error(describe(invalid(callReason("roundedNumber", rounded))))
    const context = { ...callContextOf(agent, call), management, dispatch: dispatcherOf(binding, call) }
    const outcome = Effect.flatMap(binding.session, (session) => work({ ...context, session })).pipe(
      Effect.mapError(textFor),
      Effect.flatMap(Effect.fromResult),
    )
    const result = await run(Effect.result(outcome), { signal }).catch((error: unknown) => {
      throw new Error(
        signal.aborted ? CANCELLED : `The MCP plugin stopped during the call, which may have run. (${String(error)})`,
      )
    })
    return Result.getOrThrowWith(result, (text) => new Error(text))
  }

  /** For a server's tools. A restriction holds at once, though the step under way was sent the tool. */
  const executeIfAllowed: Execute = (call, work) =>
    call.agent && !bindingOf(call.agent).mayCall()
      ? Promise.reject(new Error("This agent may no longer use MCP tools, so the call was not sent."))
      : execute(call, work)

  return { execute, executeIfAllowed }
})
