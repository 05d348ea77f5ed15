import type { EntryConfig } from "../domain/entry.ts"
import { type Localized, say } from "../domain/localized.ts"
import { summarize } from "../domain/summary.ts"
import { variablesOf } from "../domain/variables.ts"

/** Asks about a change, with all that the entry would run, connect to and read. */
export function questionOf(change: Localized, name: string, entry: EntryConfig): Localized {
  const { target, config } = summarize(name, entry)
  const rest = Object.entries(config).filter(
    ([field]) => !["command", "args", "url", "docs", "plugin", "code"].includes(field),
  )
  const whole = rest.length > 0 ? `${target} ${JSON.stringify(Object.fromEntries(rest))}` : target
  const variables = variablesOf(entry).join(", ")
  return say(
    `${change.en}: ${whole} · Variables that it reads: ${variables || "none"}`,
    `${change.zh}：${whole} · 读取的变量：${variables || "无"}`,
  )
}

/** What the model writes to a project is never approved by that act. */
export const withApprovalNote = (question: Localized, awaitsApproval: boolean = false): Localized =>
  awaitsApproval
    ? say(
        `${question.en} · A further approval will be needed before it runs: \`dsh-mcp trust\`, or in Settings.`,
        `${question.zh} · 运行之前还需要再批准一次：使用 \`dsh-mcp trust\` 或在设置中批准。`,
      )
    : question
