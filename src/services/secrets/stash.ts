import * as Effect from "effect/Effect"
import type { EntryConfig, StringMap } from "../../domain/entry.ts"
import { invalid, type InvalidInput } from "../../domain/errors.ts"
import { MASK, replaceSecrets, restoreMasked } from "../../domain/secrets.ts"
import { mapFields } from "../../domain/variables.ts"
import { secretReason } from "../../domain/reasons/secret.ts"
import { digest } from "../digest.ts"
import { Vault } from "./vault.ts"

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
}

/** Gives the entries with references in place of credential-like literals, and the secrets with those added. */
function withReferences<C extends EntryConfig>(entries: ReadonlyArray<Owned<C>>, stored: StringMap) {
  const secrets = new Map(Object.entries(stored))
  const vaulted = new Set<string>()
  const referring = entries.map((entry) => ({
    ...entry,
    config: replaceSecrets(entry.config, (secret, hint) => {
      // Never over another value: the file that refers to it is not written yet, and may not be.
      for (let count = 0; ; count++) {
        const variable = variableName("MCP", entry.name, hint, digest([entry.place, entry.name, count]).slice(0, 6))
        if ((secrets.get(variable) ?? secret) !== secret) continue
        secrets.set(variable, secret)
        vaulted.add(variable)
        return `\${${variable}}`
      }
    }),
  }))
  return { stashed: { entries: referring, vaulted: [...vaulted] }, secrets: Object.fromEntries(secrets) }
}

/** Moves credential-like literals into the vault, and gives the entries with references in their place. */
export const stash = Effect.fnUntraced(function* <C extends EntryConfig>(entries: ReadonlyArray<Owned<C>>) {
  const trial = withReferences(entries, {}).stashed
  if (trial.vaulted.length === 0) return trial
  return yield* (yield* Vault).modify((contents) => {
    const { stashed, secrets } = withReferences(entries, contents.secrets)
    return Effect.succeed([stashed, { ...contents, secrets }])
  })
})

/** Puts back the secrets that an edited entry still shows masked. A mask that stands for nothing is refused. */
export function unmask<C extends EntryConfig>(
  edited: C,
  original: EntryConfig | undefined,
): Effect.Effect<C, InvalidInput> {
  const typed = new Set<string>()
  if (original)
    mapFields(original, (text) => {
      typed.add(text)
      return text
    })
  const restored = original ? restoreMasked(edited, original) : edited
  let lost: string | undefined
  mapFields(restored, (text, { kind, key }) => {
    if (text.includes(MASK) && !typed.has(text)) lost = key || kind
    return text
  })
  if (lost === undefined) return Effect.succeed(restored)
  return Effect.fail(invalid(secretReason("stillMasked", lost)))
}
