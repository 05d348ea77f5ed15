import * as Effect from "effect/Effect"
import type { Prompt } from "../domain/catalog.ts"
import type { StringMap } from "../domain/entry.ts"
import { invalid } from "../domain/errors.ts"
import { type Localized, say } from "../domain/localized.ts"
import { linesOf, type Run } from "./verb.ts"

/** `key=value` names an argument. Other words fill the rest in order, and the last one takes what remains. */
function argumentsOf(prompt: Prompt, words: ReadonlyArray<string>): StringMap {
  const names = prompt.arguments?.map(({ name }) => name) ?? []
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

function signatureOf({ name, arguments: args = [] }: Prompt): Localized {
  const withMark = (mark: string): string =>
    [name, ...args.map((argument) => (argument.required ? `${argument.name}=<${mark}>` : `[${argument.name}=]`))].join(
      " ",
    )
  return say(withMark("required"), withMark("必填"))
}

export const prompt: Run = Effect.fnUntraced(function* ({
  management: { running },
  cwd,
  name,
  rest: [wanted, ...words],
}) {
  const prompts = yield* running.prompts({ cwd, name })
  if (!wanted)
    return { text: linesOf(prompts.map(signatureOf), say(`${name} has no prompts.`, `${name} 没有提示词。`)) }

  // A server may answer for a prompt that it does not list.
  const known = prompts.find((each) => each.name === wanted) ?? { name: wanted }
  const args = argumentsOf(known, words)
  const missing = (known.arguments ?? []).filter((each) => each.required && !args[each.name]).map((each) => each.name)
  if (missing.length > 0) {
    const { en, zh } = signatureOf(known)
    return yield* invalid({
      ...say(`${wanted} needs ${missing.join(", ")}.`, `${wanted} 需要参数 ${missing.join("、")}。`),
      next: say(`Send: /mcp prompt ${name} ${en}`, `请发送：/mcp prompt ${name} ${zh}`),
    })
  }
  const text = yield* running.getPrompt({ cwd, name, prompt: wanted, arguments: args })
  if (text.trim() === "") return { text: say(`The prompt ${wanted} is empty.`, `提示词 ${wanted} 的内容为空。`) }
  return { prompt: text, text: say(`Sent the prompt ${wanted} of ${name}.`, `已发送 ${name} 的提示词 ${wanted}。`) }
})
