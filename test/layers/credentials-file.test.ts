import path from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { credentialsFile } from "../../src/layers/node/credentials-file.ts"
import { scratch, write } from "../support/scratch.ts"

function resolve(text, name, prefersStored) {
  const { home, layer } = scratch({ BOTH: "environment", PLAIN: "environment" })
  write(path.join(home, ".credentials.yaml"), text)
  const credentials = credentialsFile(Effect.succeed(prefersStored))
  return Effect.provide(
    Effect.flatMap(credentials, (file) => file.resolve(name)),
    layer,
  )
}

const FLAT = "BOTH: file\nSTORED: file\n"
const NESTED = "version: 1\nrefs:\n  BOTH: file\n  STORED: file\nFOREIGN: ignored\n"

it.effect.each([
  [FLAT, "STORED", undefined, "file"],
  [FLAT, "BOTH", undefined, "environment"],
  [NESTED, "STORED", false, "file"],
  [NESTED, "BOTH", false, "environment"],
  [NESTED, "BOTH", true, "file"],
  [NESTED, "BOTH", undefined, "file"],
  [NESTED, "PLAIN", true, "environment"],
  [NESTED, "FOREIGN", true, undefined],
  [NESTED, "version", true, undefined],
])("reads both layouts in the host's order: case %#", ([text, name, prefersStored, value]) =>
  Effect.map(resolve(text, name, prefersStored), (found) => expect(found).toBe(value)),
)

it.effect("takes no other value for a name in a damaged file, and does not quote the file", () =>
  Effect.gen(function* () {
    const damaged = 'version: 1\nrefs:\n  BOTH: "made-up-key\n'
    const { reason } = yield* Effect.flip(resolve(damaged, "BOTH", true))
    expect(reason.code).toBe("host.credentialsUnreadable")
    expect(JSON.stringify(reason)).not.toContain("made-up-key")
    expect(yield* resolve(damaged, "PLAIN", true)).toBe("environment")
  }),
)
