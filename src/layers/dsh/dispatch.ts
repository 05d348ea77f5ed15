import type { Context } from "@deepseek-ai/cordis"
import type { ToolExecutionResult, ToolRunContext } from "@deepseek-ai/dsh-tools"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import type { ToolContext } from "../../tools/tool.ts"
import type { AgentTools } from "./agent-tools.ts"

const dispatched = new WeakMap<object, ToolExecutionResult>()

/** What the host made of the call that another call dispatched. The host renders by a call's arguments. */
export const dispatchedBy = (args: unknown): ToolExecutionResult | undefined =>
  Predicate.isObject(args) ? dispatched.get(args) : undefined

/** Through the host and under the tool's own name, so that the user's hooks and guards see it as a direct call. */
export const dispatcherOf = (ctx: Context, tools: AgentTools, outer: ToolRunContext): ToolContext["dispatch"] =>
  Effect.fnUntraced(function* (serverTool, args) {
    const { agent, callId, rootCallId, signal, token } = outer
    const name = yield* tools.lend(serverTool)
    const result = yield* Effect.promise(() =>
      ctx.tools.execute({ name, arguments: args, agent, callId, rootCallId, signal, parent: token }),
    )
    for (const context of result.additionalContexts ?? []) outer.deferContext(context)
    if (Predicate.isObject(outer.arguments)) dispatched.set(outer.arguments, result)
    return result.isError ? Result.fail(result.error.message) : Result.succeed(result.value)
  }, Effect.scoped)
