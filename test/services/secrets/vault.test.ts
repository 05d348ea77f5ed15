import fs from "node:fs"
import path from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Vault } from "../../../src/services/secrets/vault.ts"
import { scratch } from "../../support/scratch.ts"

const inVault = (place, work) => Effect.provide(Vault.use(work), Layer.provide(Vault.layer, place.layer))
const put = (name, value) => (vault) =>
  vault.update((contents) => Effect.succeed({ ...contents, secrets: { ...contents.secrets, [name]: value } }))

it.live("encrypts what racing writers put in, for the owner alone", () =>
  Effect.gen(function* () {
    const place = scratch()
    const names = Array.from({ length: 10 }, (_, n) => `NAME_${n}`)
    yield* Effect.forEach(names, (name) => inVault(place, put(name, "plain-value")), { concurrency: "unbounded" })
    expect(Object.keys((yield* inVault(place, ({ read }) => read)).secrets).sort()).toEqual(names)
    for (const name of ["vault.json", "vault.key"]) {
      const file = path.join(place.stateDir, name)
      expect(fs.statSync(file).mode & 0o777).toBe(0o600)
      expect(fs.readFileSync(file, "utf8")).not.toMatch(/plain-value|NAME_/)
    }
  }),
)

it.live.each([
  ["its key is missing", "vault.key", () => undefined, /key .* is missing/],
  ["it was altered", "vault.json", (text) => text.replace(/"ciphertext":"..../, '"ciphertext":"AAAA'), /damaged/],
  ["it is cut short", "vault.json", (text) => text.slice(0, 30), /damaged/],
  ["a newer release wrote it", "vault.json", (text) => text.replace('"version":1', '"version":99'), /newer release/],
])("reports a vault and leaves it alone if %s", ([, name, damage, reason]) =>
  Effect.gen(function* () {
    const place = scratch()
    yield* inVault(place, put("A", "one"))
    const file = path.join(place.stateDir, name)
    const damaged = damage(fs.readFileSync(file, "utf8"))
    if (damaged) fs.writeFileSync(file, damaged)
    else fs.rmSync(file)
    const sealed = fs.readFileSync(path.join(place.stateDir, "vault.json"))
    expect((yield* Effect.flip(inVault(place, put("B", "two")))).reason.en).toMatch(reason)
    expect(fs.readFileSync(path.join(place.stateDir, "vault.json"))).toEqual(sealed)
  }),
)
