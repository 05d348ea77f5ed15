import { isCredentialName, isHarmless } from "./credential-signs.ts"
import type { EntryConfig } from "./entry.ts"
import { say } from "./localized.ts"
import { labelled, packagesOf, replaceInField } from "./secret-fields.ts"
import { MASK, replaceInText, type ReplaceSecret } from "./secret-forms.ts"
import { type Field, fieldsIn, mapDefaults, mapFields, mapLiterals } from "./variables.ts"

// One judgement of what is a secret in an entry serves masking, redaction, export and the move into the vault.

export { isCredentialName, isHarmless, MASK, replaceInText, type ReplaceSecret }

export const isMasked = (config: EntryConfig): boolean => JSON.stringify(config).includes(MASK)

/** For whoever approves a masked entry: anything can be written so as to look like a credential, code included. */
export const MASK_NOTE = say(
  `${MASK} hides what may be a credential. If you do not know what it is, read it in the file first.`,
  `${MASK} 处是疑似凭据的内容。如果不清楚它是什么，请先打开文件核对。`,
)

/** Whether a word of the user's picks this field: by its variable, header or flag, as `url`, or by its value. */
export function picks(selector: string, text: string, field: Field): boolean {
  const { label, name } = labelled(text, field)
  const bare = (word: string): string => word.replace(/^-+/, "").toLowerCase()
  return (
    selector === text.slice(label.length) ||
    (field.kind === "url" ? selector === "url" : name !== "" && bare(selector) === bare(name))
  )
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")

/** A short or plain value counts only as a word of its own, so that "test" is not cut out of "latest". */
function replaceKnown(text: string, known: ReadonlyArray<string>, hint: string, replace: ReplaceSecret): string {
  if (known.length === 0) return text
  const forms = known
    .toSorted((a, b) => b.length - a.length)
    .map((value) =>
      value.length >= 8 && /[^a-z]/.test(value) ? escaped(value) : `(?<![A-Za-z\\d])${escaped(value)}(?![A-Za-z\\d])`,
    )
  const pattern = new RegExp(forms.join("|"), "g")
  const inLiteral = (part: string): string => part.replace(pattern, (value) => replace(value, hint))
  return mapDefaults(mapLiterals(text, inLiteral), inLiteral)
}

/**
 * Replaces each literal of an entry that is not plainly ordinary, unless the entry's `notSecret` picks it, and each
 * of the `known` secrets wherever it stands. Variables stay as typed.
 */
export function replaceSecrets<C extends EntryConfig>(
  config: C,
  replace: ReplaceSecret,
  known: ReadonlyArray<string> = [],
): C {
  const { notSecret = [] } = config
  const packages = packagesOf(config)
  const unlessMarked: ReplaceSecret = (secret, hint) =>
    notSecret.includes(secret) || notSecret.includes(hint) ? secret : replace(secret, hint)
  let argument = 0
  return mapFields(config, (text, field) => {
    const isPackage = field.kind === "arg" && packages.has(argument++)
    const isOrdinary = isPackage || notSecret.some((selector) => picks(selector, text, field))
    const judged = (current: string, by: ReplaceSecret): string =>
      isOrdinary ? current : replaceInField(current, field, by)
    const inside = known.filter((value) => text.includes(value))
    if (inside.length === 0) return judged(text, unlessMarked)

    // A known value inside a longer secret goes with that, or the rest of it would be left in the open.
    const longer: Array<string> = []
    judged(text, (secret) => {
      longer.push(secret)
      return secret
    })
    const apart = inside.filter((value) => !longer.some((secret) => secret !== value && secret.includes(value)))
    const hint = labelled(text, field).name || "value"
    return replaceKnown(judged(replaceKnown(text, apart, hint, replace), unlessMarked), inside, hint, replace)
  })
}

export function maskSecrets<C extends EntryConfig>(config: C, known: ReadonlyArray<string> = []): C {
  const { description = "" } = config
  const inside = known.filter((value) => description.includes(value))
  const masked = replaceSecrets(config, () => MASK, known)
  return inside.length > 0 ? { ...masked, description: replaceKnown(description, inside, "", () => MASK) } : masked
}

/** Puts back what `maskSecrets` hid, in the fields of an edited entry that still show it masked. */
export function restoreMasked<C extends EntryConfig>(
  edited: C,
  original: EntryConfig,
  known: ReadonlyArray<string> = [],
): C {
  const slot = (text: string, { kind, key }: Field): string => JSON.stringify([kind, key, text])
  const shown = maskSecrets(original, known)
  const texts = fieldsIn(original)
  const hidden = new Map<string, Array<string>>()
  for (const [at, { text: masked, field }] of fieldsIn(shown).entries()) {
    const anchor = slot(masked, field.kind === "arg" && masked !== MASK ? { ...field, key: "" } : field)
    hidden.set(anchor, [...(hidden.get(anchor) ?? []), texts[at]?.text ?? masked])
  }
  const restored = mapFields(edited, (text, field) => {
    if (!text.includes(MASK)) return text
    const originals = hidden.get(slot(text, field)) ?? hidden.get(slot(text, { ...field, key: "" }))
    return originals?.shift() ?? text
  })
  return edited.description && edited.description === shown.description
    ? { ...restored, description: original.description }
    : restored
}
