import path from "node:path"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { invalid, type InvalidInput } from "../../domain/errors.ts"
import type { Input, Recipe } from "../../domain/recipe.ts"
import { checkValue, inputNamed, missingInputs, type Values, valuesOf } from "../../domain/fill-recipe.ts"
import { installReason } from "../../domain/reasons/install.ts"
import { NotConfirmed, usageError } from "../failure.ts"
import { ASSIGNMENT } from "../parameters.ts"
import { listed, t } from "../terminal/locale.ts"
import { ask } from "../terminal/input.ts"
import { tell } from "../terminal/output.ts"
import { bold, dim, visible } from "../terminal/text.ts"
import { warningLines } from "./listings.ts"

export type Settings = ReadonlyArray<readonly [name: string, value: string]>

export const settingsOf = (flags: ReadonlyArray<string>) =>
  Effect.forEach(flags, (flag) => {
    const [, name, value = ""] = ASSIGNMENT.exec(flag) ?? []
    return name
      ? Effect.succeed([name, value] as const)
      : usageError("Write --set as NAME=value.", "--set 应写成 NAME=value。")
  })

/** The server runs in another folder than the shell does. */
const fromHere = (input: Input | undefined, value: string): string =>
  input?.format === "path" && /^[^~$]/.test(value.trim()) ? path.resolve(value.trim()) : value

function hintOf({ required, secret, repeated, choices, format, example, default: byDefault }: Input): string {
  const allowed = choices ?? (format === "boolean" ? ["true", "false"] : undefined)
  return [
    byDefault.length > 0
      ? t(`default ${listed(byDefault)}`, `默认 ${listed(byDefault)}`)
      : !required && t("optional", "可留空"),
    allowed?.join(" | "),
    example && t(`as in ${example}`, `例如 ${example}`),
    repeated && t("one a line, then an empty line", "每行一个，以空行结束"),
    secret && t("hidden", "输入不会显示"),
  ]
    .filter(Boolean)
    .join(t("; ", "；"))
}

const askFor = Effect.fnUntraced(function* (input: Input) {
  const hint = hintOf(input)
  yield* tell([[bold(input.name), "  ", input.description ?? "", dim(hint && `  (${hint})`)]])
  const values: Array<string> = []
  while (values.length === 0 || input.repeated) {
    const typed = yield* ask(`${visible(input.name)}: `, { hidden: input.secret })
    if (typed === undefined) return yield* new NotConfirmed({ message: t("Nothing was changed.", "未做任何更改。") })
    const isEmpty = typed.trim() === ""
    if (isEmpty && (values.length > 0 || !input.required || input.default.length > 0)) break
    if (isEmpty) continue
    const checked = checkValue(input, fromHere(input, typed))
    if (Result.isSuccess(checked)) values.push(checked.success)
    else yield* tell(warningLines([checked.failure]))
  }
  return values
})

/** The values of `--set`, and then the answers to `questions`, unless those have a value already. */
export const gather = Effect.fnUntraced(function* (
  inputs: ReadonlyArray<Input>,
  settings: Settings,
  questions: ReadonlyArray<Input>,
) {
  const typed = new Map<string, ReadonlyArray<string>>()
  for (const [name, value] of settings)
    typed.set(name, [...(typed.get(name) ?? []), fromHere(inputNamed(inputs, name), value)])
  const values = new Map(
    yield* Effect.mapError(Effect.fromResult(valuesOf({ inputs }, Object.fromEntries(typed))), invalid),
  )
  for (const input of questions.filter(({ name }) => !values.has(name))) {
    const answers = yield* askFor(input)
    if (answers.length > 0) values.set(input.name, answers)
  }
  return values
})

export function requireAll(recipe: Recipe, values: Values): Effect.Effect<void, InvalidInput> {
  const missing = missingInputs(recipe, values).map(({ name }) => name)
  return missing.length > 0 ? Effect.fail(invalid(installReason("missing", missing))) : Effect.void
}
