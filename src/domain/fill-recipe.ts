import * as Result from "effect/Result"
import type { EntryConfig, RemoteConfig, StdioConfig, StringMap } from "./entry.ts"
import { normalName } from "./names.ts"
import type { Reason } from "./reason.ts"
import { installReason } from "./reasons/install.ts"
import type { Argument, Input, Recipe, Template, Templates, Typed } from "./recipe.ts"
import { MASK, type ReplaceSecret, replaceSecrets } from "./secrets.ts"
import { hasPlaceholder, mapLiterals, variablesOf } from "./variables.ts"

/** Checked values, by the exact names of their inputs. An input that was left empty is absent. */
export type Values = ReadonlyMap<string, ReadonlyArray<string>>

/** Such a value, as `${TOKEN}`, says where a secret is and holds none. */
export const isReference = (value: string): boolean => /^(?:Bearer )?\$\{[\p{L}\w-]+\}$/u.test(value)

const BOOLEANS = new Map([
  ...["true", "yes", "y", "on", "1", "是"].map((word) => [word, "true"] as const),
  ...["false", "no", "n", "off", "0", "否"].map((word) => [word, "false"] as const),
])
const ABSOLUTE = /^(?:[\\/]|~(?:[\\/]|$)|[A-Za-z]:[\\/])/

/** The value as the server should get it. No reason repeats it, for it may be a secret. */
export function checkValue(input: Input, typed: string): Result.Result<string, Reason> {
  const { name, format, choices, min = -Infinity, max = Infinity } = input
  const value = typed.trim()
  const accept = (checked: string | undefined | false, otherwise: Reason): Result.Result<string, Reason> =>
    checked ? Result.succeed(checked) : Result.fail(otherwise)
  if (hasPlaceholder(value)) return Result.succeed(value)
  if (choices) {
    const chosen = choices.includes(value) ? value : choices.find((each) => each.toLowerCase() === value.toLowerCase())
    return accept(chosen, installReason("notAChoice", name, choices))
  }
  const plain = value.normalize("NFKC").toLowerCase()
  if (format === "boolean") return accept(BOOLEANS.get(plain), installReason("notAChoice", name, ["true", "false"]))
  if (format === "path") return accept(ABSOLUTE.test(value) && value, installReason("notAbsolute", name))
  if (format === "string") return Result.succeed(value)
  const fits = /^-?\d+(?:\.\d+)?$/.test(plain) && Number(plain) >= min && Number(plain) <= max
  return accept(fits && plain, installReason("notANumber", name, input.min, input.max))
}

/** Names are matched without their case and punctuation, unless that leaves a doubt. */
export function inputNamed(inputs: ReadonlyArray<Input>, typed: string): Input | undefined {
  const alike = inputs.filter(({ name }) => normalName(name) === normalName(typed))
  return alike.length === 1 ? alike[0] : alike.find(({ name }) => name === typed)
}

export const valuesOf = ({ inputs }: Pick<Recipe, "inputs">, typed: Typed): Result.Result<Values, Reason> =>
  Result.gen(function* () {
    const values = new Map<string, ReadonlyArray<string>>()
    const names = inputs.map(({ name }) => name)
    for (const [name, given] of Object.entries(typed)) {
      const input = inputNamed(inputs, name)
      if (!input) return yield* Result.fail(installReason("unknownInput", name, names))
      const filled = [given].flat().filter((value) => value.trim() !== "")
      const checked = yield* Result.all(filled.map((value) => checkValue(input, value)))
      const all = [...(values.get(input.name) ?? []), ...checked]
      if (all.length > 1 && !input.repeated) return yield* Result.fail(installReason("onlyOneValue", input.name))
      if (all.length > 0) values.set(input.name, all)
    }
    return values
  })

export const missingInputs = ({ inputs }: Recipe, values: Values): ReadonlyArray<Input> =>
  inputs.filter((input) => input.required && input.default.length === 0 && !values.has(input.name))

type ValuesOf = (input: string) => ReadonlyArray<string>

const inputsIn = (template: Template): ReadonlyArray<string> =>
  template.flatMap((part) => (typeof part === "string" ? [] : part.input))

const textOf = (template: Template, valueOf: (input: string) => string): string =>
  template.map((part) => (typeof part === "string" ? part : valueOf(part.input))).join("")

function wordsOf({ words, needs = [], onlyIf, otherwise = [] }: Argument, valuesOf: ValuesOf): ReadonlyArray<string> {
  const counts = words.flatMap(inputsIn).map((input) => valuesOf(input).length)
  const isOn = onlyIf === undefined || valuesOf(onlyIf)[0] === "true"
  if (!isOn || counts.includes(0) || inputsIn(needs).some((input) => valuesOf(input).length === 0)) return otherwise
  return Array.from({ length: Math.max(1, ...counts) }, (_, at) =>
    words.map((word) => textOf(word, (input) => valuesOf(input)[at] ?? valuesOf(input).at(-1) ?? "")),
  ).flat()
}

function mapOf(templates: Templates, valuesOf: ValuesOf): StringMap | undefined {
  const filled = Object.entries(templates)
    .filter(([, template]) => inputsIn(template).every((input) => valuesOf(input).length > 0))
    .map(([name, template]) => [name, textOf(template, (input) => valuesOf(input).join(","))])
  return filled.length > 0 ? Object.fromEntries(filled) : undefined
}

/** A value cannot end the part of the address that it stands in, unless it is the start of the address. */
function urlOf([first = "", ...rest]: Template, valuesOf: ValuesOf): string {
  const plain = (input: string): string => valuesOf(input).join(",")
  const encoded = (input: string): string =>
    mapLiterals(plain(input), (literal) => literal.replace(/[\s#?&@\\]/g, encodeURIComponent))
  return textOf([first], plain) + textOf(rest, encoded)
}

/** The entry, with defaults where nothing was given. What needs an input that has no value is left out. */
export function fill({ inputs, target, description }: Recipe, values: Values): StdioConfig | RemoteConfig {
  const valuesOf: ValuesOf = (name) => values.get(name) ?? inputs.find((input) => input.name === name)?.default ?? []
  const about = description ? { description } : {}
  if ("url" in target) {
    const headers = mapOf(target.headers, valuesOf)
    return { type: target.type, url: urlOf(target.url, valuesOf), ...(headers && { headers }), ...about }
  }
  const { command, cwd } = target
  const args = target.args.flatMap((argument) => wordsOf(argument, valuesOf))
  const env = mapOf(target.env, valuesOf)
  return { command, ...(args.length > 0 && { args }), ...(env && { env }), ...(cwd && { cwd }), ...about }
}

function credentialsIn(entry: EntryConfig): ReadonlyArray<string> {
  const credentials = new Set<string>()
  replaceSecrets(entry, (credential) => {
    credentials.add(credential)
    return credential
  })
  return [...credentials]
}

/** What a listing publishes is no secret, though it may look like one. Vaulted, it would hide where the entry points. */
export function markingPublicText<C extends EntryConfig>(recipe: Recipe, entry: C): C {
  const published = JSON.stringify([recipe.target, recipe.inputs])
  const notSecret = credentialsIn(entry).filter((text) => published.includes(JSON.stringify(text).slice(1, -1)))
  return notSecret.length > 0 ? { ...entry, notSecret } : entry
}

/** Replaces each secret value: of a secret input, or with a credential in it, such as a database's address. */
export function replaceSecretValues(recipe: Recipe, values: Values, replace: ReplaceSecret): Values {
  const credentials = credentialsIn(fill(recipe, values))
  const isSecret = (name: string, value: string): boolean =>
    recipe.inputs.some((input) => input.name === name && input.secret) ||
    credentials.some((credential) => value.includes(credential))
  return new Map(
    Array.from(values, ([name, all]) => [
      name,
      all.map((value) => (isSecret(name, value) && !isReference(value) ? replace(value, name) : value)),
    ]),
  )
}

/** The entry as it is shown before an install: all of the publisher's text, none of the user's secrets. */
export function preview(recipe: Recipe, values: Values): StdioConfig | RemoteConfig {
  const blanks = missingInputs(recipe, values).map(({ name }) => [name, [`<${name}>`]] as const)
  return fill(recipe, new Map([...replaceSecretValues(recipe, values, () => MASK), ...blanks]))
}

/** Variables that the entry would read though the user did not write them, as `${TOKEN}` in a listed header. */
export function foreignVariables(recipe: Recipe, values: Values): ReadonlyArray<string> {
  const typed = variablesOf({ command: "", args: [...values.values()].flat() })
  return variablesOf(fill(recipe, values)).filter((name) => !typed.includes(name))
}
