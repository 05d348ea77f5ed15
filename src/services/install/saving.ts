import { randomBytes } from "node:crypto"
import * as Effect from "effect/Effect"
import { invalid } from "../../domain/errors.ts"
import type { Installed } from "../../domain/install.ts"
import type { Change, ConfigScope } from "../../domain/overview.ts"
import {
  fill,
  foreignVariables,
  markingPublicText,
  missingInputs,
  replaceSecretValues,
  type Values,
} from "../../domain/fill-recipe.ts"
import type { RemoteConfig, StdioConfig } from "../../domain/entry.ts"
import { installReason } from "../../domain/reasons/install.ts"
import { removeSecret, setSecret } from "../editing/secrets.ts"
import { variableName } from "../secrets/stash.ts"
import { type Candidate, loadBundles } from "./plan.ts"
import { readRecords, saveRecord } from "./records.ts"
import type { Prepared } from "./recipes.ts"

/** Never a name that is in use, so no server gets what was stored for another. */
const newVariable = (server: string, input: string): string =>
  variableName("MCP", server, input, randomBytes(4).toString("hex"))

interface Saving {
  readonly server: string
  readonly candidate: Candidate & { readonly prepared: Prepared }
  readonly values: Values
  readonly secretsLater: boolean
  readonly cwd: string | undefined
  /** Of the entry. */
  readonly scope: ConfigScope
}

/** Vaults the secrets, has `write` save the entry, and records where it came from. If `write` fails, no secret stays. */
export const saveInstall = Effect.fnUntraced(function* <E, R>(
  { server, candidate, values, secretsLater, cwd, scope }: Saving,
  write: (config: StdioConfig | RemoteConfig) => Effect.Effect<Change, E, R>,
) {
  const { listing, via, registry, prepared } = candidate
  const { recipe, sha256 } = prepared
  const missing = missingInputs(recipe, values)
  const needed = missing.filter(({ secret }) => !secret || !secretsLater).map(({ name }) => name)
  if (needed.length > 0) return yield* invalid(installReason("missing", needed))

  const secrets = new Map<string, string>()
  const referring = new Map(
    replaceSecretValues(recipe, values, (secret, input) => {
      const variable = newVariable(server, input)
      secrets.set(variable, secret)
      return `\${${variable}}`
    }),
  )
  const unset = missing.map(({ name }) => {
    const variable = newVariable(server, name)
    referring.set(name, [`\${${variable}}`])
    return variable
  })
  const foreign = foreignVariables(recipe, referring)
  if (foreign.length > 0) return yield* invalid(installReason("readsVariables", foreign))

  // A record that cannot be saved should stop the install before anything is written.
  yield* readRecords
  if (sha256) yield* (yield* loadBundles).keepBundle(sha256, recipe)
  const config = markingPublicText(recipe, fill(recipe, referring))
  const owner = { cwd, scope: scope === "project" || scope === "local" ? "project" : "user" } as const
  const change = yield* Effect.forEach(secrets, ([name, value]) => setSecret({ ...owner, name, value })).pipe(
    Effect.andThen(write(config)),
    Effect.tapError(() => Effect.forEach(secrets.keys(), (name) => Effect.ignore(removeSecret({ ...owner, name })))),
  )
  const { version } = listing
  if (registry) {
    const origin = { registry: registry.address, listing: listing.name, version, via, pin: recipe.pin }
    yield* saveRecord({
      file: change.file,
      server: change.name,
      ...origin,
      values: Object.fromEntries(referring),
      config,
    })
  }
  return { ...change, vaulted: [...secrets.keys(), ...change.vaulted], version, unset } satisfies Installed
}, Effect.uninterruptible)
