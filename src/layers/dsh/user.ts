import type { Context } from "@deepseek-ai/cordis"
import type { Agent } from "@deepseek-ai/dsh-agent"
import type { ToolRunContext } from "@deepseek-ai/dsh-tools"
import type {} from "@deepseek-ai/dsh-user-approval"
import type {} from "@deepseek-ai/dsh-user-questions"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { fillForm } from "../../services/session/form.ts"
import type { CallContext } from "../../services/session/session.ts"
import type { Bridge } from "./bridge.ts"
import type { Host } from "./host.ts"

interface Lineage {
  /** The id of the conversation that the user started. It is the agent's own, unless that is a subagent. */
  readonly conversation: string
  /** That conversation's agent, while it is live. */
  readonly root: Agent | undefined
}

export function lineageOf(ctx: Context, agent: Agent): Lineage {
  const { id, origin, parentSession } = agent.session.header
  if (origin !== "subagent") return { conversation: id, root: agent }
  const parent = parentSession && ctx.get("agents")?.get(parentSession)
  return parent ? lineageOf(ctx, parent) : { conversation: parentSession ?? id, root: undefined }
}

/** The host gives a code to each usual way in which a question goes unanswered, such as a run with no page. */
function unlessUnanswered(error: unknown): undefined {
  if (!Predicate.hasProperty(error, "code")) throw error
}

/** How a call reaches the person behind its agent: the host's approvals and its questions. */
export function callContextOf(
  { ctx, locale }: Host["Service"],
  { attempt, guard }: Bridge["Service"],
  agent: Agent,
  hostCall: ToolRunContext,
): CallContext {
  const { name: toolName, callId } = hostCall

  function neverAsks(whose: Agent | undefined): boolean {
    const approval = ctx.get("approval")
    const policy = () => whose && (approval?.overrideOf(whose.session) ?? approval?.config.policy)
    return attempt("approvals", policy) === "never"
  }

  return {
    hostCall,
    // `mcp_call` passes its own id on, so only a program makes a call under another.
    isForProgram: callId !== hostCall.rootCallId,
    user: {
      // A subagent's own policy always reads "never".
      promptsOff: () => neverAsks(lineageOf(ctx, agent).root),
      ask: Effect.fnUntraced(function* (question) {
        const request = Effect.promise(async (signal) =>
          ctx.get("approval")?.request({ agent, toolName, callId, reason: question[locale()], signal }),
        )
        const outcome = yield* guard("approvals", request)
        if (outcome === "allowed-once") return "allowed"
        return outcome === undefined || outcome === "unavailable" || neverAsks(agent) ? "nobody" : "rejected"
      }),
    },
    elicit: (elicitation) =>
      fillForm(elicitation, locale(), (questions) => {
        const asked = Effect.promise(async (signal) =>
          ctx.get("userQuestions")?.ask({ questions, agent, signal }).catch(unlessUnanswered),
        )
        return Effect.map(guard("questions", asked), (reply) => reply?.answers)
      }),
  }
}
