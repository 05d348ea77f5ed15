import type { Context } from "@deepseek-ai/cordis"
import type { Agent } from "@deepseek-ai/dsh-agent"
import type { ToolRunContext } from "@deepseek-ai/dsh-tools"
import type {} from "@deepseek-ai/dsh-user-approval"
import type {} from "@deepseek-ai/dsh-user-questions"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { type Mode, MODES } from "../../domain/consent.ts"
import { PROMPT_MARK } from "../../domain/grants.ts"
import { say } from "../../domain/localized.ts"
import type { Answer } from "../../services/session/consent.ts"
import { type ApprovalPrompt, OpenPrompts } from "../../services/session/consent-prompts.ts"
import { type Ask, fillForm } from "../../services/session/form.ts"
import type { CallContext } from "../../services/session/session.ts"
import { Bridge } from "./bridge.ts"
import { Host } from "./host.ts"
import { notice } from "./messages.ts"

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

const UNTITLED = say("Allow this?", "是否允许？")
const ALLOW = say("Allow once", "允许一次")
const REJECT = say("Reject", "拒绝")

/** The host gives a code to each usual way in which a question goes unanswered, such as a run with no page. */
function unanswered(error: unknown): "dismissed" | undefined {
  if (!Predicate.hasProperty(error, "code")) throw error
  return error.code === "ASK_CANCELLED" ? "dismissed" : undefined
}

/**
 * The host renders a question's detail as Markdown, with TeX. A character reference is text in both, where a
 * backslash before a bracket would open a formula.
 */
const asMarkdown = (text: string): string =>
  text
    .replace(/[\\`*_~[\]<>&$|#]|^[ \t]+|^[-+=:]|(?<=^\d+)[.)]/gm, (marks) =>
      marks.replace(/./g, (mark) => `&#${mark === " " ? 160 : mark.charCodeAt(0)};`),
    )
    .replace(/(?<=.)\r?\n(?=.)/g, "  \n")

/** Gives the function by which a call reaches the person behind its agent: the host's approvals and its questions. */
export const makeCallContexts = Effect.gen(function* () {
  const { ctx, locale, modeOf } = yield* Host
  const { attempt, guard } = yield* Bridge
  const prompts = yield* OpenPrompts

  return (agent: Agent, hostCall: ToolRunContext): CallContext => {
    const { name: toolName, callId } = hostCall

    /** A subagent starts with a copy of its parent's mode, which the user may tighten while it runs. */
    function mode(): Mode | undefined {
      const modes = [...new Set([agent, lineageOf(ctx, agent).root ?? agent])].map(modeOf)
      return modes.includes(undefined) ? undefined : MODES.find((strictest) => modes.includes(strictest))
    }

    const askQuestions: Ask = (plain) => {
      const questions = plain.map(({ detail, ...question }) =>
        detail ? { ...question, detail: asMarkdown(detail) } : question,
      )
      const asked = Effect.promise(async (signal) =>
        ctx
          .get("userQuestions")
          ?.ask({ questions, agent, signal })
          .then(({ answers }) => answers, unanswered),
      )
      return guard("questions", asked)
    }

    /** Full access turns the host's approvals off, but not its questions. */
    const askAsQuestion = Effect.fnUntraced(function* ({ text }: ApprovalPrompt): Effect.fn.Return<Answer> {
      const language = locale()
      // The host does not scroll a question's title, so a text that has no title of its own goes below it.
      const titled = text[language].includes("\n") ? text[language] : `${UNTITLED[language]}\n${text[language]}`
      const [question = "", ...lines] = titled.split("\n")
      const options = [ALLOW, REJECT].map((label) => ({ label: label[language] }))
      const replies = yield* askQuestions([
        { id: "approval", header: "MCP", question, detail: lines.join("\n"), options },
      ])
      if (!replies) return "fullAccess"
      return replies !== "dismissed" && replies[0]?.selected[0] === ALLOW[language] ? "allowed" : "rejected"
    })

    const ask = Effect.fnUntraced(function* (prompt: ApprovalPrompt): Effect.fn.Return<Answer> {
      if (agent.session.header.origin === "subagent") return "inSubagent"
      const approval = ctx.get("approval")
      const policy = attempt("approvals", () => approval?.overrideOf(agent.session) ?? approval?.config.policy)
      if (policy === "never") return mode() === "danger-full-access" ? yield* askAsQuestion(prompt) : "promptsOff"
      const reason = PROMPT_MARK + prompt.text[locale()]
      const request = Effect.promise(async (signal) => approval?.request({ agent, toolName, callId, reason, signal }))
      const outcome = yield* prompts.during(
        { sessionId: agent.session.header.id, callId },
        prompt,
        guard("approvals", request),
      )
      if (outcome === "allowed-once") return "allowed"
      return outcome === undefined || outcome === "unavailable" ? "nobodyToAsk" : "rejected"
    })

    const noteUnasked = (server: string, why: string): Effect.Effect<void> => {
      const text = `${server} had a question for the user. It was declined without being shown to them, because ${why}. Tell the user.`
      return Effect.asVoid(
        guard(
          "notices",
          Effect.map(notice(text), (message) => hostCall.deferContext(message)),
        ),
      )
    }

    return {
      hostCall,
      // `mcp_call` passes its own id on, so only a program makes a call under another.
      isForProgram: callId !== hostCall.rootCallId,
      user: { mode, ask },
      noteUnasked,
      elicit: (elicitation) =>
        fillForm(elicitation, locale(), (questions) =>
          Effect.tap(askQuestions(questions), (replies) =>
            replies ? Effect.void : noteUnasked(elicitation.server, "nobody can be asked here"),
          ),
        ),
    }
  }
})
