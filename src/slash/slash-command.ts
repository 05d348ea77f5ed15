import * as Effect from "effect/Effect"
import type { ActionError } from "../domain/errors.ts"
import { type Localized, say } from "../domain/localized.ts"
import type { Management } from "../services/management/management.ts"
import { prompt } from "./prompt.ts"
import * as servers from "./servers.ts"
import { status } from "./status.ts"
import { linesOf, type Outcome, type Run } from "./verb.ts"

/** In `operands`, each `<word>` is required, and `…` takes any number. */
const VERBS: ReadonlyArray<readonly [verb: string, operands: string, about: Localized, run: Run]> = [
  ["status", "", say("each server's state; also plain /mcp", "各服务的状态，也可只输入 /mcp"), status],
  ["tools", "[server]", say("list tools", "列出工具"), servers.tools],
  ["refresh", "[server…]", say("connect, and list the tools again", "连接并重新获取工具"), servers.refresh],
  ["restart", "<server>", say("restart it", "重启服务"), servers.restart],
  ["enable", "<server>", say("switch it on", "启用服务"), servers.switchTo(true)],
  ["disable", "<server>", say("switch it off", "停用服务"), servers.switchTo(false)],
  ["logs", "<server> [lines]", say("the end of its log", "查看最近的日志"), servers.logs],
  ["login", "<server>", say("log in with OAuth", "通过 OAuth 登录"), servers.login],
  ["use", "<connection> <label…>", say("switch the endpoint", "切换端点"), servers.use],
  ["prompt", "<server> [name] [key=value…]", say("list its prompts, or send one", "列出或发送提示词"), prompt],
]

const usageOf = (verbs: typeof VERBS): Localized =>
  linesOf([
    say("Usage:", "用法："),
    ...verbs.map(([verb, operands, { en, zh }]) => {
      const typed = `/mcp ${verb} ${operands}`.trim()
      return say(`${typed} · ${en}`, `${typed} · ${zh}`)
    }),
  ])

const refusal = (text: Localized): Effect.Effect<Outcome> => Effect.succeed({ text, hasFailed: true })

function fits(operands: string, given: number): boolean {
  const all = operands.split(" ").filter(Boolean)
  return (
    given >= all.filter((operand) => operand.startsWith("<")).length && (operands.includes("…") || given <= all.length)
  )
}

const wordsOf = (input: string): ReadonlyArray<string> =>
  (input.match(/(?:"[^"]*"|“[^”]*”|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|“([^”]*)”/g, "$1$2"))

/** `/mcp`, as typed in a conversation. */
export function slashCommand(
  management: Management["Service"],
  cwd: string | undefined,
  input: string,
): Effect.Effect<Outcome, ActionError> {
  const [typed = "status", ...words] = wordsOf(input)
  const wanted = typed.normalize("NFKC").toLowerCase()
  if (wanted === "help") return Effect.succeed({ text: usageOf(VERBS) })
  const found = VERBS.find(([verb]) => verb === wanted)
  if (!found)
    return refusal(linesOf([say(`/mcp has no “${typed}”.`, `/mcp 没有“${typed}”这个子命令。`), usageOf(VERBS)]))
  const [, operands, , run] = found
  const [name = "", ...rest] = words
  return fits(operands, words.length) ? run({ management, cwd, name, rest }) : refusal(usageOf([found]))
}
