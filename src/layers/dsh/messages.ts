import type { Message } from "@deepseek-ai/dsh-llm"
import type { UserMessage } from "@deepseek-ai/dsh-session"
import * as Effect from "effect/Effect"

/** From 0.1.7 the host refuses the bare kind `plugin`. */
const OUR_KIND = "plugin:mcp-switchboard"

/** A message to the model that is marked as ours, so that the host does not take it for the user's word. */
export const notice = (text: string): Effect.Effect<UserMessage> =>
  Effect.promise(async () => {
    const { createUserMessage } = await import("@deepseek-ai/dsh-llm")
    const summary = `MCP: ${text.slice(0, 100).toWellFormed()}`
    return createUserMessage({ content: [{ type: "text", text }], source: { kind: OUR_KIND, form: "notice", summary } })
  })

export const textOf = ({ content }: Pick<Message, "content">): string =>
  content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n")

/** What a message asks the agent to do: the user's words, a prompt run with `/mcp`, or a subagent's task. */
export function taskOf({ source, content }: UserMessage): string {
  // The first block of another agent's message only names its sender.
  if (source.kind === "agent-message") return textOf({ content: content.slice(1) })
  return source.kind === "user" || source.kind === OUR_KIND ? textOf({ content }) : ""
}
