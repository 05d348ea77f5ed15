import * as Effect from "effect/Effect"
import type { EntryConfig, StringMap } from "../../domain/entry.ts"
import { invalid } from "../../domain/errors.ts"
import { secretReason } from "../../domain/reasons/secret.ts"
import { valuesPicked } from "../../domain/secret-marks.ts"
import { MASK, replaceSecrets, restoreMasked } from "../../domain/secrets.ts"
import { fieldsIn, hasPlaceholder } from "../../domain/variables.ts"
import { digest } from "../digest.ts"
import { Redactor } from "./redactor.ts"
import { type Owner, secretsOf, Vault, withSecrets } from "./vault.ts"

export const variableName = (...words: ReadonlyArray<string>): string =>
  words
    .join("_")
    .toUpperCase()
    .replace(/[^A-Z\d]+/g, "_")
    .replace(/^(?=\d)|^_|_$/g, "")

export interface Owned<C extends EntryConfig> {
  readonly name: string
  /** With the name, it tells this server from every other. */
  readonly place: string
  readonly config: C
  /** Values that the user has marked as secrets. */
  readonly secrets?: ReadonlyArray<string>
}

/** Gives the entries with references in place of their secrets, and those secrets by name. */
function withReferences<C extends EntryConfig>(
  entries: ReadonlyArray<Owned<C>>,
  stored: StringMap,
  inVault: ReadonlyArray<string>,
) {
  const added = new Map<string, string>()
  const referring = entries.map(({ name, place, config, secrets = [] }) => {
    const plain = (config.notSecret ?? []).flatMap((selector) => valuesPicked(config, selector) ?? [])
    const known = [...secrets, ...inVault.filter((value) => !plain.some((text) => text.includes(value)))]
    function refer(secret: string, hint: string): string {
      // Never over another value: the file that refers to it is not written yet, and may not be.
      for (let count = 0; ; count++) {
        const variable = variableName("MCP", name, hint, digest([place, name, count]).slice(0, 6))
        if ((added.get(variable) ?? stored[variable] ?? secret) !== secret) continue
        added.set(variable, secret)
        return `\${${variable}}`
      }
    }
    return { name, place, config: replaceSecrets(config, refer, known) }
  })
  const kept = referring
    .flatMap(({ config }) => fieldsIn(config))
    .flatMap(({ text, field: { kind, key } }) =>
      (kind === "env" || kind === "header") && !hasPlaceholder(text) ? [key] : [],
    )
  return {
    stashed: { entries: referring, vaulted: [...added.keys()], kept: [...new Set(kept)] },
    added: Object.fromEntries(added),
  }
}

/**
 * Moves the entries' secrets into the vault, and gives the entries with references in their place. `kept` names the
 * variables and headers whose values stay in the open.
 */
export const stash = Effect.fnUntraced(function* <C extends EntryConfig>(
  entries: ReadonlyArray<Owned<C>>,
  owner?: Owner,
) {
  const inVault = (yield* Redactor).vaulted()
  const trial = withReferences(entries, {}, inVault).stashed
  if (trial.vaulted.length === 0) return trial
  return yield* (yield* Vault).modify((contents) => {
    const own = secretsOf(contents, owner)
    const { stashed, added } = withReferences(entries, { ...contents.secrets, ...own }, inVault)
    return Effect.succeed([stashed, withSecrets(contents, owner, { ...own, ...added })])
  })
})

/** Puts back the secrets that an edited entry still shows masked. A mask that stands for nothing is refused. */
export const unmask = Effect.fnUntraced(function* <C extends EntryConfig>(
  edited: C,
  original: EntryConfig | undefined,
) {
  const typed = new Set(fieldsIn(original ?? {}).map(({ text }) => text))
  const restored = original ? restoreMasked(edited, original, (yield* Redactor).vaulted()) : edited
  const lost = fieldsIn(restored).find(({ text }) => text.includes(MASK) && !typed.has(text))?.field
  return lost ? yield* invalid(secretReason("stillMasked", lost.key || lost.kind)) : restored
})
