import type { EntryConfig } from "../../domain/entry.ts"
import { labelled } from "../../domain/secret-fields.ts"
import type { Marks } from "../../domain/requests.ts"
import { MASK, maskSecrets } from "../../domain/secrets.ts"
import { fieldsIn, hasPlaceholder } from "../../domain/variables.ts"

/** Whether the user has called a value a secret, by the word that picks it. */
export type Marked = ReadonlyMap<string, boolean>

/** The literal values of an entry, by the word that picks each, and whether it counts as a secret unless marked. */
export function judged(config: EntryConfig): ReadonlyMap<string, boolean> {
  const masked = fieldsIn(maskSecrets(config))
  const found = new Map<string, boolean>()
  for (const [at, { text, field }] of fieldsIn(config).entries()) {
    const { label, name } = labelled(text, field)
    const value = text.slice(label.length)
    const word = field.kind === "url" ? "url" : field.kind === "arg" ? name || value : name
    const isFlag = field.kind === "arg" && !name && /^-[\w-]+$/.test(value)
    if (field.kind === "command" || !word || !value || isFlag || hasPlaceholder(value) || word.includes(MASK)) continue
    found.set(word, found.get(word) === true || masked[at]?.text.includes(MASK) === true)
  }
  return found
}

/** For the request. A mark whose value has been removed since is left out. */
export function marksOf(config: EntryConfig, marked: Marked): Marks {
  const words = [...judged(config).keys()]
  return {
    secret: words.filter((word) => marked.get(word) === true),
    plain: words.filter((word) => marked.get(word) === false),
  }
}
