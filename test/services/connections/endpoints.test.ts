import fs from "node:fs"
import path from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { FileError } from "../../../src/domain/errors.ts"
import { fileReason } from "../../../src/domain/reasons/file.ts"
import { at, inCommand, sleepHost, startHost } from "../../support/in-process.ts"
import { scratch } from "../../support/scratch.ts"
import { eventually } from "../../support/stages.ts"

const name = "desk"

function desk(title, body, { confirm = false } = {}) {
  it.live(title, () =>
    Effect.gen(function* () {
      const place = scratch()
      yield* inCommand(place, ({ connections }) =>
        Effect.forEach(["paper", "live", "test"], (label) =>
          connections.addEndpoint({ name, label, baseUrl: at(label).url, confirm: confirm && label === "live" }),
        ),
      )
      const file = path.join(place.stateDir, "connections.json")
      const editSaved = (change) => {
        const { version, data } = JSON.parse(fs.readFileSync(file, "utf8"))
        fs.writeFileSync(file, JSON.stringify({ version, data: [{ ...data[0], ...change }] }))
      }
      yield* body({ place, file, editSaved, command: inCommand(place, ({ call }) => call(name)) })
    }),
  )
}

desk(
  "stays on the chosen endpoint while the host sleeps, but not once its id is another's",
  function* ({ place, command }) {
    const host = yield* startHost(place)
    yield* host.connections.setDefault({ name, label: "live" })
    yield* host.connections.useEndpoint({ name, label: "paper" })
    const record = path.join(place.stateDir, "status", `${process.pid}.json`)
    yield* eventually("the host's start time", () => JSON.parse(fs.readFileSync(record, "utf8")).data.started)
    sleepHost(place, 40_000)
    // The first command leaves its own status, and clears away that of ended processes.
    expect([yield* command, yield* command]).toEqual(["paper", "paper"])
    const second = startHost(place, { environment: { pid: 2 ** 30 } })
    expect(yield* Effect.scoped(Effect.flatMap(second, ({ call }) => call(name)))).toBe("paper")
    sleepHost(place, 0, { started: 1 })
    expect(yield* command).toBe("live")
  },
)

desk(
  "starts on the default although that cannot be saved, and saves it when it can",
  function* ({ place, file, editSaved, command }) {
    editSaved({ default: "paper", active: "live" })
    let isFull = true
    const full = new FileError({ file, reason: fileReason("diskFull") })
    const host = yield* startHost(place, {
      files: (real) => ({ modify: (...args) => (isFull ? full : real.modify(...args)) }),
    })
    expect([yield* host.call(name), yield* command]).toEqual(["paper", "paper"])
    expect((yield* host.inspection.overview({})).incidents).toMatchObject([{ subject: file }])
    expect(yield* Effect.flip(host.connections.useEndpoint({ name, label: "live" }))).toBe(full)
    isFull = false
    yield* host.connections.useEndpoint({ name, label: "live" })
    expect([yield* host.call(name), yield* command]).toEqual(["live", "live"])
    expect((yield* host.inspection.overview({})).incidents).toEqual([])
  },
)

desk("starts on the default of a file that was damaged at the start", function* ({ place, file, editSaved }) {
  editSaved({ default: "paper", active: "live" })
  const text = fs.readFileSync(file)
  fs.writeFileSync(file, "{")
  const host = yield* startHost(place)
  expect(yield* host.qmt.mcpStatus({ server: name })).toMatchObject({
    state: "disconnected",
    error: expect.stringContaining(file),
  })
  fs.writeFileSync(file, text)
  expect(yield* host.call(name)).toBe("paper")
  yield* eventually("the default to be saved", () => fs.readFileSync(file, "utf8").includes('"active":"paper"'))
})

desk(
  "goes by the default, and not by an ended host's choice, when it changes a connection",
  function* ({ place, editSaved, command }) {
    editSaved({ default: "paper", active: "live" })
    yield* inCommand(place, ({ connections }) => connections.setDefault({ name }))
    expect(yield* command).toBe("paper")
  },
)

desk("takes no other endpoint for an active one that is not there", function* ({ editSaved, command }) {
  editSaved({ active: "gone" })
  expect(yield* command).toMatch(/^refused: .*connections\.json/)
})

desk(
  "takes every route onto a confirm endpoint only once that endpoint is confirmed",
  function* ({ place }) {
    const { connections, call } = yield* startHost(place)
    const asks = Effect.fnUntraced(function* (action, request, from) {
      const before = yield* call(name)
      for (const confirmed of [undefined, "paper"]) {
        const needed = yield* Effect.flip(connections[action]({ name, ...request, confirmed }))
        expect(needed).toMatchObject({ _tag: "ConfirmationNeeded", label: "live", from })
      }
      expect(yield* call(name)).toBe(before)
      yield* connections[action]({ name, ...request, confirmed: "live" })
    })
    yield* asks("setDefault", { label: "live" }, "start")
    yield* connections.setDefault({ name, label: "test" })
    yield* asks("useEndpoint", { label: "live" }, "now")
    yield* connections.useEndpoint({ name, label: "live" })
    yield* asks("setDefault", {}, "start")
    yield* connections.useEndpoint({ name, label: "paper" })
    yield* connections.removeEndpoint({ name, label: "test" })
    yield* asks("removeEndpoint", { label: "paper" }, "now")
    expect(yield* call(name)).toBe("live")
  },
  { confirm: true },
)
