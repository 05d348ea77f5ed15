import * as Effect from "effect/Effect"
import type { Prompt } from "../domain/catalog.ts"
import type { StringMap } from "../domain/entry.ts"
import { type ActionError, invalid } from "../domain/errors.ts"
import { describe, describeProblem, describeReason, explain } from "../domain/explain.ts"
import { type Locale, say } from "../domain/localized.ts"
import type { Overview } from "../domain/overview.ts"
import { STATE_NAMES } from "../domain/status.ts"
import type { Management } from "../services/management/management.ts"

export interface SlashOutcome {
  readonly text: string
  /** To send to the model as the user's message. */
  readonly prompt?: string
}

const USAGE =
  "/mcp, /mcp tools [server], /mcp refresh, /mcp use <connection> <label>, /mcp prompt <server> [name] [key=value]"

const YES = "--yes"

const wordsOf = (input: string): ReadonlyArray<string> =>
  (input.match(/(?:"[^"]*"|“[^”]*”|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|“([^”]*)”/g, "$1$2"))

function statusText({ servers, connections, problems }: Overview, locale: Locale): string {
  const lines = servers
    .filter(({ shadowedBy }) => !shadowedBy)
    .map(({ name, state, toolCount, error }) => {
      const { active: endpoint, missingHalf } = connections.find((connection) => connection.name === name) ?? {}
      const detail =
        error && missingHalf
          ? describeReason(missingHalf, locale)
          : error
            ? describe(error, locale)
            : say(`${toolCount} tools`, `${toolCount} 个工具`)[locale]
      return `${name}${endpoint ? ` → ${endpoint}` : ""}: ${STATE_NAMES[state][locale]} · ${detail}`
    })
  const all = [...lines, ...problems.map((problem) => describeProblem(problem, locale))]
  return all.join("\n") || say("No MCP servers yet. Add one in Settings.", "还没有 MCP 服务，可在设置中添加。")[locale]
}

/** `key=value` names an argument. Other words fill the rest in order, and the last one takes what remains. */
function argumentsOf(prompt: Prompt | undefined, words: ReadonlyArray<string>): StringMap {
  const names = prompt?.arguments?.map(({ name }) => name) ?? []
  const keyOf = (word: string): string | undefined => names.find((name) => word.startsWith(`${name}=`))
  const named = words.flatMap((word) => {
    const key = keyOf(word)
    return key ? [[key, word.slice(key.length + 1)] as const] : []
  })
  const loose = words.filter((word) => !keyOf(word))
  const open = names.filter((name) => !named.some(([key]) => key === name)).slice(0, loose.length)
  const filled = open.map(
    (name, at) => [name, loose.slice(at, at === open.length - 1 ? undefined : at + 1).join(" ")] as const,
  )
  return Object.fromEntries([...named, ...filled])
}

/** `/mcp`, as typed in a conversation. */
export const slashCommand = Effect.fnUntraced(function* (
  management: Management["Service"],
  cwd: string | undefined,
  input: string,
  locale: Locale,
): Effect.fn.Return<SlashOutcome, ActionError> {
  const [verb = "status", name, ...rest] = wordsOf(input)
  if (verb === "tools") {
    const { servers } = yield* management.inspection.overview({ cwd })
    const names = name ? [name] : servers.filter(({ toolCount }) => toolCount > 0).map((server) => server.name)
    const lists = yield* Effect.forEach(names, (server) => management.running.tools({ cwd, name: server }))
    const lines = lists.map(
      ({ server, tools }) => `${server}: ${tools.flatMap((tool) => (tool.off ? [] : [tool.name])).join(", ")}`,
    )
    return { text: lines.join("\n") || say("No tools are known yet.", "还没有已知的工具。")[locale] }
  }
  if (verb === "prompt" && name) {
    const [wanted, ...words] = rest
    const prompts = yield* management.running.prompts({ cwd, name })
    const signature = (prompt: Prompt): string =>
      [prompt.name, ...(prompt.arguments ?? []).map((argument) => `${argument.name}=`)].join(" ")
    if (!wanted)
      return {
        text: prompts.map(signature).join("\n") || say(`${name} has no prompts.`, `${name} 没有提示词。`)[locale],
      }
    const args = argumentsOf(
      prompts.find((prompt) => prompt.name === wanted),
      words,
    )
    const prompt = yield* management.running.getPrompt({ cwd, name, prompt: wanted, arguments: args })
    if (prompt.trim() === "")
      return { text: say(`The prompt ${wanted} is empty.`, `提示词 ${wanted} 的内容为空。`)[locale] }
    return { prompt, text: say(`Sent the prompt ${wanted} of ${name}.`, `已发送 ${name} 的提示词 ${wanted}。`)[locale] }
  }
  if (verb === "use" && name && rest.length > 0) {
    const label = rest.filter((word) => word !== YES).join(" ")
    const switching = management.connections.useEndpoint({
      name,
      label,
      confirmed: rest.includes(YES) ? label : undefined,
    })
    yield* Effect.catchTag(switching, "ConfirmationNeeded", (needed) => {
      const again = `/mcp use ${name} ${label} ${YES}`
      // The step comes first, since the conversation may show only the start of a line.
      return invalid({
        ...say(`Not switched yet. To confirm, send: ${again}`, `尚未切换。确认请发送：${again}`),
        next: explain(needed).cause,
      })
    })
  } else if (verb === "refresh") yield* management.running.test({ cwd, names: name ? [name, ...rest] : undefined })
  else if (verb !== "status") return yield* invalid({ en: `Use one of: ${USAGE}.`, zh: `用法：${USAGE}。` })
  return { text: statusText(yield* management.inspection.overview({ cwd }), locale) }
})
