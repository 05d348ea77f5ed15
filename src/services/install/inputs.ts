import { isDeepStrictEqual } from "node:util"
import type { Argument, Input, Template, Templates } from "../../domain/recipe.ts"
import { isCredentialName } from "../../domain/secrets.ts"
import { hasPlaceholder } from "../../domain/variables.ts"
import { oneLine } from "../registry/prose.ts"
import type { ListedInput } from "../registry/server-json.ts"

/** A name that is safe to type after `--set`. */
export const inputName = (name: string): string =>
  name
    .replace(/[^\p{L}\d_.-]+/gu, "_")
    .replace(/^[_-]+(?=.)/, "")
    .slice(0, 64) || "value"

/** `{name}`, and `${name}` as publishers also write it. */
const BLANK = /(\$?)\{(?:input:|env:)?([\w.-]+)\}/g

const FORMATS = new Map<unknown, Input["format"]>([
  ["number", "number"],
  ["boolean", "boolean"],
  ["filepath", "path"],
])

/** Reads a listing's arguments, variables and headers into templates, and collects what the user is asked for. */
export class Inputs {
  readonly #inputs = new Map<string, Input>()

  get all(): ReadonlyArray<Input> {
    return [...this.#inputs.values()]
  }

  /**
   * The blanks in a value become inputs. By the schema a blank that is not declared stays as it is. But in a secret or
   * an address it can only be a blank, and `${NAME}` must not read the user's variable.
   */
  template(name: string, listed: ListedInput, isAddress: boolean = false): Template {
    const { value, variables } = listed
    if (typeof value !== "string") return [this.#ask(name, listed)]
    const parts: Array<Template[number]> = []
    let from = 0
    for (const { 0: blank, 1: dollar, 2: variable = "", index } of value.matchAll(BLANK)) {
      const declared = variables && Object.hasOwn(variables, variable) ? variables[variable] : undefined
      if (!declared && !dollar && !listed.isSecret && !isAddress) continue
      const question = {
        ...declared,
        description: declared?.description ?? listed.description,
        isRequired: declared?.isRequired || listed.isRequired,
        isSecret: declared?.isSecret || listed.isSecret,
        isRepeated: listed.isRepeated,
      }
      parts.push(value.slice(from, index), declared?.value ?? this.#ask(variable, question))
      from = index + blank.length
    }
    return [...parts, value.slice(from)].filter((part) => part !== "")
  }

  templates(listed: ReadonlyArray<ListedInput> | null | undefined): Templates {
    return Object.fromEntries((listed ?? []).map((each) => [each.name ?? "", this.template(each.name ?? "", each)]))
  }

  argument(listed: ListedInput): Argument {
    const flag = listed.type === "positional" ? undefined : listed.name
    if (!flag) return { words: [this.template(listed.valueHint || listed.name || "argument", listed)] }
    if (listed.value === "") return { words: [[flag]] }
    if (listed.format !== "boolean" || typeof listed.value === "string")
      return { words: [[flag], this.template(flag, listed)] }
    // Most programs take a switch without a value, and would read `--flag false` as on.
    const otherwise = listed.default === "true" ? [`${flag}=false`] : []
    return { words: [[flag]], onlyIf: this.#ask(flag, listed).input, otherwise }
  }

  /** The same question is asked once. Another one under the same name gets a number. */
  #ask(listedName: string, listed: ListedInput): { readonly input: string } {
    const format = FORMATS.get(listed.format) ?? "string"
    const choices = listed.choices?.filter((choice) => choice === oneLine(choice) && !/[${}]/.test(choice))
    // A default such as `${HOME}/notes` shows what to type, and reads nothing by itself.
    const isExample = hasPlaceholder(listed.default ?? "")
    const question = {
      description: oneLine(listed.description) || undefined,
      format,
      required: listed.isRequired === true,
      secret: listed.isSecret === true || (format === "string" && !choices?.length && isCredentialName(listedName)),
      repeated: listed.isRepeated === true,
      default: listed.default && !isExample ? [listed.default] : [],
      choices: choices?.length ? choices : undefined,
      example: oneLine(isExample ? listed.default : listed.placeholder) || undefined,
    }
    for (let count = 1; ; count++) {
      const name = inputName(listedName) + (count > 1 ? `_${count}` : "")
      const input = { name, ...question }
      if (!isDeepStrictEqual(this.#inputs.get(name) ?? input, input)) continue
      this.#inputs.set(name, input)
      return { input: name }
    }
  }
}
