import * as Effect from "effect/Effect"
import { invalid, NotFound } from "../../domain/errors.ts"
import { secretReason } from "../../domain/reasons/secret.ts"
import type { SetSecret } from "../../domain/requests.ts"
import { suggest } from "../search/suggest.ts"
import { Vault } from "../secrets/vault.ts"

export const secrets = () =>
  Effect.map(
    Vault.use(({ read }) => read),
    (contents) => Object.keys(contents.secrets).sort(),
  )

export const setSecret = Effect.fnUntraced(function* ({ name, value }: SetSecret) {
  // Wider than a variable's name, for the ids of `${input:id}`.
  if (!/^[\p{L}\d_][\p{L}\d_. -]{0,127}(?<! )$/u.test(name)) {
    return yield* invalid(secretReason("badName"))
  }
  if (value === "") return yield* invalid(secretReason("emptyValue"))
  yield* (yield* Vault).update((contents) =>
    Effect.succeed({ ...contents, secrets: { ...contents.secrets, [name]: value } }),
  )
})

export const removeSecret = ({ name }: { readonly name: string }) =>
  Vault.use((vault) =>
    vault.update((contents) => {
      const { [name]: _removed, ...others } = contents.secrets
      if (Object.hasOwn(contents.secrets, name)) return Effect.succeed({ ...contents, secrets: others })
      return Effect.fail(
        new NotFound({ kind: "secret", wanted: name, suggestions: suggest(name, Object.keys(others)) }),
      )
    }),
  )
