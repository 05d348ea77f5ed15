import { stripVTControlCharacters } from "node:util"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import { keepingDigits } from "../../domain/arguments.ts"
import type { JsonObject } from "../../domain/catalog.ts"
import { MAX_DELAY_MS } from "../../domain/limits.ts"
import type { Management } from "../../services/management/management.ts"
import type { Elicitation } from "../../services/ports/connector.ts"
import { command } from "../define.ts"
import { usageError } from "../failure.ts"
import { ASSIGNMENT, operand, operands, option } from "../parameters.ts"
import { readStdin } from "../terminal/input.ts"
import { t } from "../terminal/locale.ts"
import { wantsJson, withProgress } from "../terminal/output.ts"
import { paragraph } from "../terminal/text.ts"

const parsed = Option.liftThrowable((text: string): unknown => JSON.parse(text, keepingDigits))

const malformed = usageError(
  'The arguments must be one JSON object, such as {"a": 1}, or name=value pairs, which need no quotes in any shell.',
  '参数应为一个 JSON 对象（如 {"a": 1}），或若干 name=value（在任何终端里都不必转义引号）。',
)

const field = (value: unknown, key: string): unknown => (Predicate.isObject(value) ? value[key] : undefined)

function takesText(schema: unknown): boolean {
  const alternatives = [field(schema, "anyOf") ?? field(schema, "oneOf") ?? []].flat()
  return [field(schema, "type")].flat().includes("string") || alternatives.some(takesText)
}

/** The tool's schema decides whether `code=600000` is a number or text. */
const fromPairs = Effect.fnUntraced(function* (words: ReadonlyArray<string>, inputSchema: JsonObject | undefined) {
  const entries: Array<[string, unknown]> = []
  for (const word of words) {
    const [, name, text = ""] = ASSIGNMENT.exec(word) ?? []
    if (!name) return yield* malformed
    const isText = takesText(field(inputSchema?.["properties"], name))
    const value = isText ? text : Option.getOrElse(parsed(text), () => text)
    entries.push([name, value])
  }
  return Object.fromEntries(entries)
})

const argumentsOf = Effect.fnUntraced(function* (
  management: Management["Service"],
  { name, tool, words }: { name: string; tool: string; words: ReadonlyArray<string> },
) {
  const [first] = words
  if (first === undefined) return {}
  if (/^[^\s={]+=/.test(first)) {
    const { tools } = yield* management.running.tools({ name })
    return yield* fromPairs(words, tools.find((each) => each.name === tool)?.inputSchema)
  }
  const typed = first === "-" ? yield* readStdin : first
  const object = Option.filter(parsed(typed), Predicate.isObject)
  return words.length === 1 && Option.isSome(object) ? object.value : yield* malformed
})

const UNITS = new Map([
  ["ms", 1],
  ["s", 1000],
  ["m", 60_000],
  ["h", 3_600_000],
])

function millisecondsOf(text: string): number {
  const [, amount, unit = "s"] = /^(\d+(?:\.\d+)?)\s*(ms|s|m|h)?$/.exec(text.trim().toLowerCase()) ?? []
  return Math.ceil(Number(amount) * (UNITS.get(unit) ?? NaN))
}

const timeout = option(
  "timeout",
  "time",
  t("The limit of this call: seconds, or as in 500ms or 5m", "本次调用的时限：秒数，或写成 500ms、5m"),
).pipe(
  Flag.map((text) => (text === undefined ? undefined : millisecondsOf(text))),
  Flag.filter(
    (ms) => ms === undefined || (ms >= 1 && ms <= MAX_DELAY_MS),
    () =>
      t(
        "Give seconds, or a time such as 500ms or 5m, from 1ms to 596h.",
        "请填写秒数，或 500ms、5m 这样的时长，范围为 1ms 到 596h。",
      ),
  ),
)

export const call = command(
  "call",
  {
    about: t(
      "Call a tool\nExits with 1 if the tool reports an error. --json prints the whole MCP result. The server's questions are asked in the terminal.",
      "调用工具\n工具报错时退出码为 1。--json 会输出完整的 MCP 结果。服务的提问会在终端中询问。",
    ),
    examples: [
      "call memory search_nodes query=alice",
      `call memory search_nodes '{"query": "alice"}'`,
      "call memory create_entities - < entities.json",
    ],
    input: {
      name: operand("server", t("The server's name", "服务名称")),
      tool: operand("tool", t("The tool's name", "工具名称")),
      timeoutMs: timeout,
      words: operands(
        "arguments",
        t(
          "A JSON object, name=value pairs, or - for JSON on stdin",
          "JSON 对象、若干 name=value，或用 - 从标准输入读取 JSON",
        ),
      ),
    },
  },
  Effect.fnUntraced(function* (input, management) {
    const { name, tool, timeoutMs } = input
    const elicit = (question: Elicitation) =>
      Effect.promise(() => import("../terminal/questions.ts")).pipe(
        Effect.flatMap(({ elicitOnTerminal }) => elicitOnTerminal(question)),
      )
    const answer = yield* management.running
      .call({ name, tool, arguments: yield* argumentsOf(management, input), timeoutMs, elicit })
      .pipe(withProgress(t(`Calling ${tool}`, `正在调用 ${tool}`)))
    // A program that reads the output needs it as it is.
    const result = process.stdout.isTTY ? yield* management.running.masked(answer) : answer
    const texts = wantsJson ? [] : yield* management.running.resultTexts(result)
    const text = texts.flatMap((each) => paragraph(stripVTControlCharacters(each).replace(/\r?\n$/, "")))
    return { json: result, text, failed: result["isError"] === true }
  }),
)
