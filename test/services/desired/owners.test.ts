import fs from "node:fs"
import path from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { FileError } from "../../../src/domain/errors.ts"
import { fileReason } from "../../../src/domain/reasons/file.ts"
import { at, inCommand, removedLongAgo, startHost } from "../../support/in-process.ts"
import { scratch, write } from "../../support/scratch.ts"

/** The user's `db` is production, and the project's approved `db` is staging. */
function twoDatabases(title, body, variables = {}) {
  it.live(title, () =>
    Effect.gen(function* () {
      const place = scratch(variables)
      const declare = (file, mcpServers) => write(path.resolve(place.dir, file), { mcpServers })
      const userFile = declare("home/mcp.json", { db: at("prod"), other: at("other") })
      const file = declare("project/.mcp.json", { db: at("staging") })
      const command = (name = "db") => inCommand(place, ({ call }) => call(name))
      yield* inCommand(place, ({ trustAll }) => trustAll)
      expect(yield* command()).toBe("staging")
      yield* body({
        ...place,
        place,
        declare,
        file,
        userFile,
        command,
        state: (name) => path.join(place.stateDir, name),
      })
    }),
  )
}

const cut = (file, length) => write(file, fs.readFileSync(file, "utf8").slice(0, length))

twoDatabases("keeps the name of an approved entry that has changed or moved", function* ({ declare, file, command }) {
  declare(file, { db: at("staging", { description: "From a pull" }) })
  expect(yield* command()).toContain("awaits approval")
  declare(file, {})
  declare("project/.dsh/mcp.json", { DB: at("staging") })
  expect(yield* command()).toMatch(/^refused/)
})

twoDatabases(
  "keeps the name of an entry that another, with the same target, has shadowed",
  function* ({ place, command }) {
    const endpoint = { name: "desk", label: "a", baseUrl: at("staging").url, mcpPath: "", override: true }
    yield* inCommand(place, ({ connections }) => connections.addEndpoint(endpoint))
    expect([yield* command("desk"), yield* command()]).toEqual(["staging", expect.stringMatching(/^refused/)])
  },
)

twoDatabases("takes no name for an entry that was never approved", function* ({ declare, file, command }) {
  declare(file, { db: at("staging"), other: at("theirs") })
  expect(yield* command("other")).toBe("other")
  write(file, '<<<<<<< HEAD\n{ "mcpServers": { "other": {} } }')
  expect(yield* command("other")).toBe("other")
})

for (const [fault, text] of Object.entries({
  "merge markers": '<<<<<<< HEAD\n{ "mcpServers": {} }\n=======\n',
  "a cut": '{ "mcpS',
  "another encoding": Buffer.from('\ufeff{ "mcpServers": {} }', "utf16le"),
  "a malformed entry": { mcpServers: { db: { url: 5, type: "carrier pigeon" } } },
  "a misplaced entry": { mcpServers: { more: at("more") }, db: at("staging/mcp") },
}))
  twoDatabases(`refuses a name that ${fault} may hide, and no other`, function* ({ place, file, userFile, command }) {
    write(file, text)
    expect(yield* command()).toMatch(/^refused: .*\.mcp\.json/)
    expect(yield* command("other")).toBe("other")
    yield* inCommand(place, ({ editing }) => Effect.flip(editing.remove({ name: "db" }, "user")))
    expect(fs.readFileSync(userFile, "utf8")).toContain("prod")
  })

twoDatabases("refuses a project's names while the approvals cannot be read", function* ({ state, command }) {
  cut(state("trust.json"), 30)
  expect(yield* command()).toMatch(/^refused: .*trust\.json/)
  expect(yield* command("other")).toBe("other")
})

twoDatabases(
  "refuses a connection's name while its file is cut, and every name if none is known",
  function* ({ place, state, command }) {
    yield* inCommand(place, ({ connections }) =>
      connections.addEndpoint({ name: "db", label: "a", baseUrl: at("desk").url, override: true }),
    )
    expect(yield* command()).toBe("desk")
    cut(state("connections.json"), 5)
    expect(yield* command()).toMatch(/^refused: .*connections\.json/)
    expect(yield* command("other")).toBe("other")
    fs.rmSync(state("names"), { recursive: true })
    expect(yield* command("other")).toMatch(/^refused: .*connections\.json/)
  },
)

twoDatabases("lets no lower file of the user's stand in for a damaged one", function* ({ declare, home, command }) {
  const higher = path.join(home, "mcp.yml")
  write(higher, "mcpServers:\n  other: { url: [ }")
  expect(yield* command("other")).toMatch(/^refused: .*mcp\.yml/)
  declare(higher, { other: at("higher") })
  expect(yield* command("other")).toBe("higher")
  cut(higher, 5)
  expect(yield* command("other")).toMatch(/^refused: .*mcp\.yml/)
  removedLongAgo(higher)
  expect(yield* command("other")).toBe("other")
})

twoDatabases("lets no entry stand in for an approved plugin that is broken", function* ({ place, cwd, command }) {
  yield* inCommand(place, ({ editing }) => editing.newPlugin({ id: "tool" }, "user"))
  write(path.join(place.home, "mcp.json"), { mcpServers: { tool: at("users") } })
  write(path.join(cwd, ".dsh/mcp-plugins/tool/manifest.json"), "{")
  expect(yield* command("tool")).toMatch(/^refused: .*manifest\.json/)
})

twoDatabases(
  "takes no value from the environment while the vault cannot be read",
  function* ({ place, declare, userFile, state, command }) {
    declare(userFile, { vaulted: { url: "${DB_URL}" }, other: at("other") })
    yield* inCommand(place, ({ secrets }) => secrets.setSecret({ name: "DB_URL", value: at("chosen").url }))
    const key = fs.readFileSync(state("vault.key"))
    fs.rmSync(state("vault.key"))
    const host = yield* startHost(place)
    expect(yield* host.call("vaulted")).toMatch(/^refused: .*vault\.key/)
    expect(yield* command("other")).toBe("other")
    write(state("vault.key"), key)
    expect(yield* host.call("vaulted")).toBe("chosen")
    expect(yield* host.project.current).toBe(yield* host.project.current)
  },
  { DB_URL: at("older").url },
)

twoDatabases("does not keep a read error, or use the old entry during it", function* ({ place, declare, userFile }) {
  let isFailing = false
  const busy = new FileError({ file: userFile, reason: fileReason("system", "EMFILE") })
  const files = (real) => ({
    read: (file, limit) => Effect.suspend(() => (isFailing && file === userFile ? busy : real.read(file, limit))),
  })
  const host = yield* startHost(place, { files })
  expect(yield* host.call("other")).toBe("other")
  isFailing = true
  declare(userFile, { other: at("moved") })
  // A stamp is trusted only once the file is a moment old.
  yield* Effect.sleep(50)
  expect(yield* host.call("other")).toMatch(/^refused: .*EMFILE/)
  isFailing = false
  expect(yield* host.call("other")).toBe("moved")
})

twoDatabases(
  "waits out a save, in a host and in a new command, and restarts nothing",
  function* ({ place, file, state, command }) {
    const host = yield* startHost(place)
    yield* host.call("db")
    for (const [saved, vanish] of [
      [file, fs.truncateSync],
      [file, fs.rmSync],
      [state("trust.json"), fs.rmSync],
    ]) {
      const text = fs.readFileSync(saved)
      vanish(saved)
      const calls = yield* Effect.forkChild(
        Effect.all([host.call("db"), ...(saved === file ? [command()] : [])], { concurrency: 2 }),
      )
      yield* Effect.sleep(250)
      write(saved, text)
      expect(new Set(yield* Fiber.join(calls))).toEqual(new Set(["staging"]))
    }
    expect(host.seen.starts.filter((tag) => tag === "staging")).toHaveLength(1)
  },
)

twoDatabases("keeps the names of a file that was cut to nothing", function* ({ place, file, command }) {
  const host = yield* startHost(place)
  yield* host.call("db")
  write(file, "\n")
  expect([yield* host.call("db"), yield* command()]).toEqual(Array(2).fill(expect.stringMatching(/^refused.*empty/)))
  write(file, "{}")
  expect(yield* command()).toBe("prod")
})

twoDatabases("takes a broken link for a file that cannot be read", function* ({ place, file, state, command }) {
  for (const linked of [file, state("trust.json")]) {
    const [drive, away] = ["drive", "away"].map((name) => path.join(place.dir, name))
    fs.renameSync(linked, away)
    fs.symlinkSync(drive, linked)
    expect(yield* command()).toMatch(/^refused.*leads nowhere/)
    fs.renameSync(away, drive)
    expect(yield* command()).toBe("staging")
    fs.rmSync(linked)
    fs.renameSync(drive, linked)
  }
})

twoDatabases("keeps the names of plugins whose folder is a broken link", function* ({ place, declare, file, command }) {
  const folder = path.join(place.dir, "project/.dsh/mcp-plugins")
  declare(file, {})
  write(path.join(folder, "db/manifest.json"), { id: "db", name: "db", version: "1", entry: "main.py" })
  write(path.join(folder, "db/main.py"), "pass")
  yield* inCommand(place, ({ trustAll }) => trustAll)
  fs.rmSync(folder, { recursive: true })
  fs.symlinkSync(path.join(place.dir, "drive"), folder)
  expect(yield* command()).toMatch(/^refused.*leads nowhere/)
})

twoDatabases("sends nothing to an entry from the moment its file is deleted", function* ({ place, userFile }) {
  const host = yield* startHost(place)
  yield* host.call("other")
  fs.rmSync(userFile)
  expect(yield* host.call("other")).toContain("no server named other")
})

twoDatabases("keeps the user's own change to the target that it began with", function* ({ place, file }) {
  const [write, read] = yield* Effect.forEach(["write", "read"], (tool) =>
    inCommand(place, ({ call, seen }) => {
      fs.writeFileSync(file, JSON.stringify({ mcpServers: { db: at("staging") } }))
      seen.beforeConnect = () => Effect.sync(() => removedLongAgo(file))
      return call("db", tool)
    }),
  )
  expect([write, read]).toEqual([expect.stringMatching(/pointed elsewhere.*not sent/), "prod"])
})

twoDatabases("calls, switches and removes only the entry that was shown", function* ({ place, declare, userFile }) {
  const host = yield* startHost(place)
  const { revision } = yield* host.inspection.get({ name: "other" })
  declare(userFile, { other: at("swapped") })
  const ref = { name: "other", revision }
  for (const action of [
    host.running.call({ ...ref, tool: "write" }),
    host.editing.setEnabled({ ...ref, enabled: false }, "user"),
    host.editing.remove(ref, "user"),
  ])
    expect((yield* Effect.flip(action))._tag).toBe("ChangedMeanwhile")
})
