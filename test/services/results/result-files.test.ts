import fs from "node:fs"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { extensionOf, saveResult } from "../../../src/services/results/result-files.ts"
import { resultForModel } from "../../../src/services/results/shape.ts"
import { scratch, write } from "../../support/scratch.ts"

it.effect.each([
  ["application/pdf", "a://b/report", "pdf"],
  ["audio/mpeg", undefined, "mp3"],
  ["audio/wav; rate=8000", undefined, "wav"],
  ["application/octet-stream", "a://b/sheet.XLSX?v=1", "xlsx"],
  ["image/png", "a://b/run.exe", "png"],
  ["made/up", "a://b/../../x", "bin"],
])("names a file of type %s at %s", ([mimeType, uri, extension]) =>
  Effect.map(extensionOf({ mimeType, uri }), (given) => expect(given).toBe(extension)),
)

it.live("keeps files private, and removes them after a week", () =>
  Effect.gen(function* () {
    const [old, recent] = [yield* saveResult("old", "txt"), yield* saveResult("recent", "txt")]
    const eightDaysAgo = Date.now() / 1000 - 8 * 86_400
    fs.utimesSync(old, eightDaysAgo, eightDaysAgo)
    yield* saveResult("new", "txt")
    expect([fs.existsSync(old), fs.statSync(recent).mode & 0o777]).toEqual([false, 0o600])
  }).pipe(Effect.provide(scratch().layer)),
)

it.live("still gives the result of a call when nothing can be saved", () => {
  const place = scratch()
  write(`${place.stateDir}/results`, "a file in the folder's place")
  const content = [
    { type: "text", text: "x".repeat(2000) },
    { type: "audio", mimeType: "audio/wav", data: "AAAA" },
  ]
  return Effect.map(resultForModel({ content }, 1000), (result) =>
    expect(result).toEqual({
      content: [{ type: "text", text: expect.stringMatching(/^x{2000}\n.*could not be saved/) }],
    }),
  ).pipe(Effect.provide(place.layer))
})
