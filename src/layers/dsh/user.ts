import type { Context } from "@deepseek-ai/cordis"
import type { Agent } from "@deepseek-ai/dsh-agent"
import type { ToolRunContext } from "@deepseek-ai/dsh-tools"
import type {} from "@deepseek-ai/dsh-user-approval"
import type {} from "@deepseek-ai/dsh-user-questions"
import * as Effect from "effect/Effect"
import { fillForm } from "../../services/session/form.ts"
import type { CallContext } from "../../services/session/session.ts"
import { hostLocale } from "./locale.ts"

function rootOf(ctx: Context, agent: Agent): Agent | undefined {
  const { origin, parentSession } = agent.session.header
  if (origin !== "subagent") return agent
  const parent = parentSession && ctx.get("agents")?.get(parentSession)
  return parent ? rootOf(ctx, parent) : undefined
}

function neverAsks(ctx: Context, agent: Agent | undefined): boolean {
  const approval = ctx.get("approval")
  return agent !== undefined && (approval?.overrideOf(agent.session) ?? approval?.config.policy) === "never"
}

/** How a call reaches the person behind its agent: the host's approvals and its questions. */
export function callContextOf(ctx: Context, agent: Agent, hostCall: ToolRunContext): CallContext {
  const { name: toolName, callId } = hostCall
  return {
    hostCall,
    user: {
      // A subagent's own policy always reads "never".
      promptsOff: () => neverAsks(ctx, rootOf(ctx, agent)),
      ask: (question) =>
        Effect.tryPromise(async (signal) =>
          ctx.get("approval")?.request({ agent, toolName, callId, reason: question[hostLocale(ctx)], signal }),
        ).pipe(
          Effect.match({
            onFailure: () => "nobody" as const,
            onSuccess: (outcome) => {
              if (outcome === "allowed-once") return "allowed"
              return outcome === undefined || outcome === "unavailable" || neverAsks(ctx, agent) ? "nobody" : "rejected"
            },
          }),
        ),
    },
    elicit: (elicitation) =>
      fillForm(elicitation, hostLocale(ctx), (questions) =>
        Effect.tryPromise(
          async (signal) => (await ctx.get("userQuestions")?.ask({ questions, agent, signal }))?.answers,
        ).pipe(Effect.orElseSucceed(() => undefined)),
      ),
  }
}
