import * as Effect from "effect/Effect"
import { invalid } from "../domain/errors.ts"
import { describe, explain } from "../domain/explain.ts"
import { type Localized, say } from "../domain/localized.ts"
import type { TestResult } from "../domain/overview.ts"
import { STATE_NAMES } from "../domain/status.ts"
import { status } from "./status.ts"
import { linesOf, type Outcome, type Run } from "./verb.ts"

const YES = "--yes"
const LOG_LINES = 40

const outcomeOf = ({ name, tools, error }: TestResult, done: Localized): Outcome =>
  error
    ? { hasFailed: true, text: say(`${name}: ${describe(error, "en")}`, `${name}：${describe(error, "zh")}`) }
    : { text: say(`${done.en} Tools: ${tools.length}.`, `${done.zh}共 ${tools.length} 个工具。`) }

export const tools: Run = Effect.fnUntraced(function* ({ management: { inspection, running }, cwd, name }) {
  const { servers } = yield* inspection.overview({ cwd })
  const names = name ? [name] : servers.filter(({ toolCount }) => toolCount > 0).map((server) => server.name)
  const lists = yield* Effect.forEach(names, (server) => running.tools({ cwd, name: server }))
  const lines = lists.map(
    ({ server, tools }) => `${server}: ${tools.flatMap((tool) => (tool.off ? [] : [tool.name])).join(", ")}`,
  )
  return { text: linesOf(lines, say("No tools are known yet.", "还没有已知的工具。")) }
})

export const refresh: Run = Effect.fnUntraced(function* (invocation) {
  const { management, cwd, name, rest } = invocation
  yield* management.running.test({ cwd, names: name ? [name, ...rest] : undefined })
  return yield* status(invocation)
})

export const restart: Run = ({ management, cwd, name }) =>
  Effect.map(management.running.restart({ cwd, name }), (result) =>
    outcomeOf(result, say(`Restarted ${result.name}.`, `已重启 ${result.name}。`)),
  )

/** It says what is then so, since a server that is on may still await trust, or be kept off by another file. */
export const switchTo = (enabled: boolean): Run =>
  Effect.fnUntraced(function* ({ management: { editing, inspection }, cwd, name: typed }) {
    const { name, file } = yield* editing.setEnabled({ cwd, name: typed, enabled }, "user")
    if (!enabled) return { text: say(`Disabled ${name} in ${file}.`, `已在 ${file} 中停用 ${name}。`) }
    const { state, error } = yield* inspection.get({ cwd, name })
    const now = error ? say(describe(error, "en"), describe(error, "zh")) : STATE_NAMES[state]
    return {
      text: say(`Enabled ${name} in ${file}.\n${name}: ${now.en}`, `已在 ${file} 中启用 ${name}。\n${name}：${now.zh}`),
    }
  })

export const logs: Run = Effect.fnUntraced(function* ({ management, cwd, name, rest: [typed = String(LOG_LINES)] }) {
  const count = Number(typed.normalize("NFKC"))
  if (!Number.isInteger(count) || count < 1)
    return yield* invalid(say(`${typed} is not a number of lines.`, `${typed} 不是有效的行数。`))
  const all = yield* management.inspection.logs({ cwd, name })
  const more = `/mcp logs ${name} ${all.length}`
  const note =
    all.length > count ? [say(`The last ${count} lines. For all: ${more}`, `最后 ${count} 行。查看全部：${more}`)] : []
  const lines = all
    .slice(-count)
    .map(({ at, text }) => `${new Date(at).toLocaleString("sv")} ${text.replaceAll("\n", "\n  ")}`)
  return { text: linesOf([...note, ...lines], say(`${name} has logged nothing.`, `${name} 还没有日志。`)) }
})

/** The browser's return finishes the login. No address is pasted here: a conversation keeps what is typed into it. */
export const login: Run = Effect.fnUntraced(function* ({ management, cwd, name }) {
  const { url } = yield* management.login.beginLogin({ cwd, name })
  if (!url)
    return outcomeOf(
      yield* management.login.finishLogin({ cwd, name }),
      say(`Logged in to ${name}.`, `已登录 ${name}。`),
    )
  const elsewhere = say(
    "If your browser is not on the machine that runs DSH, log in under Settings › MCP servers instead.",
    "如果浏览器不在运行 DSH 的电脑上，请改在“设置 › MCP 服务”中登录。",
  )
  return { text: linesOf([say(`Log in to ${name} at this address:`, `请打开以下地址登录 ${name}：`), url, elsewhere]) }
})

export const use: Run = Effect.fnUntraced(function* (invocation) {
  const { management, name, rest } = invocation
  const label = rest.filter((word) => word !== YES).join(" ")
  const switching = management.connections.useEndpoint({
    name,
    label,
    confirmed: rest.includes(YES) ? label : undefined,
  })
  yield* Effect.catchTag(switching, "ConfirmationNeeded", (needed) => {
    const again = `/mcp use ${name} ${label} ${YES}`
    return invalid({
      ...say(`Not switched yet. To confirm, send: ${again}\n`, `尚未切换。确认请发送：${again}\n`),
      next: explain(needed).cause,
    })
  })
  return yield* status(invocation)
})
