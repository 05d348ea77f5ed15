import { spawnSync } from "node:child_process"
import fs from "node:fs"
import path from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { onTestFinished, vi } from "vitest"
import { ticketLock } from "../../../src/layers/node/locks.ts"
import { replaceFile } from "../../../src/layers/node/replace-file.ts"
import { Files } from "../../../src/services/ports/files.ts"
import { at, inCommand } from "../../support/in-process.ts"
import { scratch, write } from "../../support/scratch.ts"

const read = (file) => fs.readFileSync(file, "utf8")

function withFiles(title, body) {
  it.live(title, () => {
    const place = scratch()
    const file = write(path.join(place.dir, "notes", "file"), "first")
    onTestFinished(() => vi.restoreAllMocks())
    return Effect.provide(
      Files.use((files) => Effect.gen(() => body({ ...place, files, file }))),
      place.layer,
    )
  })
}

const appending =
  (word, meanwhile = () => {}) =>
  (text) =>
    Effect.sync(() => [meanwhile(), `${text} ${word}`])

withFiles("makes its change again on what an editor has saved meanwhile", function* ({ files, file }) {
  const saves = ["typed", "typed more"]
  yield* files.modify(
    file,
    appending("ours", () => saves.length > 0 && write(file, saves.shift())),
  )
  expect(read(file)).toBe("typed more ours")
  expect(fs.readdirSync(path.dirname(file))).toEqual(["file"])
})

withFiles("waits for an editor that has emptied the file", function* ({ files, file }) {
  fs.truncateSync(file)
  setTimeout(() => fs.appendFileSync(file, "typed"), 100)
  yield* files.modify(file, appending("ours"))
  expect(read(file)).toBe("typed ours")
})

withFiles("fails, and leaves the other's text, if that keeps changing", function* ({ files, file }) {
  let saves = 0
  const error = yield* Effect.flip(
    files.modify(
      file,
      appending("ours", () => write(file, `save ${++saves}`)),
    ),
  )
  expect([error.reason.code, read(file)]).toEqual(["file.keepsChanging", `save ${saves}`])
})

withFiles("does not let a writer that was paused after its last check overwrite another", function* ({ file }) {
  const other = `import { replaceFile } from ${JSON.stringify(import.meta.resolve("../../../src/layers/node/replace-file.ts"))}
    await replaceFile(process.argv[1], "the other's", {}, () => true)`
  const pausedAfterCheck = () => spawnSync(process.execPath, ["--input-type=module", "-e", other, file]).status === 0
  expect(yield* Effect.promise(() => replaceFile(file, "ours", {}, pausedAfterCheck))).toBe(false)
  expect(read(file)).toBe("the other's")
})

it.live("keeps both entries and both secrets when a paused writer has lost its locks", () =>
  Effect.gen(function* () {
    const place = scratch()
    const adding =
      (name) =>
      ({ editing }) =>
        editing.add(
          {
            name,
            scope: "user",
            format: "json",
            config: at(name, { headers: { "X-API-Key": `made-up-${name}-4711` } }),
          },
          "user",
        )
    const pauses = [
      Effect.suspend(() => {
        fs.rmSync(path.join(place.stateDir, "locks"), { recursive: true })
        return inCommand(place, adding("second"))
      }),
    ]
    const files = (real) => ({
      modify: (file, change, options) =>
        real.modify(
          file,
          (text) => Effect.andThen((file.endsWith("vault.json") && pauses.pop()) || Effect.void, change(text)),
          options,
        ),
    })
    yield* inCommand(place, adding("first"), { files })
    const reached = yield* inCommand(place, ({ call }) => Effect.all([call("first"), call("second")]))
    expect(reached).toEqual(["first", "second"])
  }),
)

withFiles("gives a stale lock to one of two waiters", function* ({ dir }) {
  const folder = path.join(dir, "locks")
  const waiter = (isRunning) => ticketLock(folder, "lock", isRunning)
  waiter(() => true)()
  // The quick one breaks the lock and takes it, just as the slow one has found it stale.
  let quick
  const isDead = [true]
  const slow = waiter(() => {
    if (!isDead.pop()) return true
    quick = waiter(() => false)()
    return false
  })
  expect(slow()).toBeUndefined()
  quick()
  slow()()
  expect(fs.readdirSync(folder)).toEqual([])
})

withFiles("takes a living holder's lock only after watching it stay silent", function* ({ dir }) {
  const folder = path.join(dir, "locks")
  const release = ticketLock(folder, "lock", () => true)()
  // As after a sleep of the whole machine.
  fs.utimesSync(path.join(folder, fs.readdirSync(folder)[0]), 1, 1)
  const take = ticketLock(folder, "lock", () => true)
  expect(take()).toBeUndefined()
  vi.spyOn(performance, "now").mockReturnValue(performance.now() + 11_000)
  const releaseSecond = take()
  release()
  expect(fs.readdirSync(folder)).toHaveLength(1)
  releaseSecond()
})

withFiles("tries once to write where it may not", function* ({ files, file }) {
  const open = vi.spyOn(fs.promises, "open").mockRejectedValue(Object.assign(new Error("denied"), { code: "EACCES" }))
  expect((yield* Effect.flip(files.write(file, "cached", { cache: true }))).reason.en).toBe("denied")
  expect(open).toHaveBeenCalledOnce()
})

withFiles("does not take what it cannot look at for missing", function* ({ files, dir }) {
  const loop = path.join(dir, "loop")
  fs.symlinkSync(loop, loop)
  expect(yield* files.stat(loop)).toBeDefined()
  for (const action of [files.read(loop), files.list(loop)]) expect((yield* Effect.flip(action)).file).toBe(loop)
})
