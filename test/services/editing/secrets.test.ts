import fs from "node:fs"
import path from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { loginKey, Vault } from "../../../src/services/secrets/vault.ts"
import { at, inCommand } from "../../support/in-process.ts"
import { scratch, write } from "../../support/scratch.ts"

function withCommand(title, body, variables = {}) {
  it.live(title, () => {
    const place = scratch(variables)
    const declare = (root, mcpServers, file = ".mcp.json") => write(path.join(root, file), { mcpServers })
    const versionOf = (name) => JSON.parse(fs.readFileSync(path.join(place.stateDir, name), "utf8")).version
    return inCommand(place, (command) =>
      Effect.gen(function* () {
        const approveIn = Effect.fnUntraced(function* (cwd) {
          const { servers } = yield* command.inspection.overview({ cwd })
          yield* command.trust.approve({
            cwd,
            revisions: servers.flatMap(({ approval, revision }) => (approval ? revision : [])),
          })
        })
        yield* body({ ...command, ...place, place, declare, versionOf, approveIn })
      }),
    )
  })
}

withCommand(
  "reads the project's secret, then the environment, then the user's, and says which",
  function* ({ cwd, home, project, declare, approveIn, secrets, call, inspection }) {
    const other = project("other")
    const db = { command: "${DSN}", args: ["${SHELL_DSN}"] }
    declare(home, { mine: db }, "mcp.json")
    for (const root of [cwd, other]) {
      declare(root, { db: { ...db, cwd: ".", env: { OF: "project" } } })
      yield* approveIn(root)
    }
    expect(yield* secrets.setSecret({ name: "DSN", value: "own" })).toEqual({
      name: "DSN",
      scope: "project",
      project: cwd,
    })
    expect(yield* secrets.setSecret({ name: "UNNEEDED", value: "any" })).toEqual({ name: "UNNEEDED", scope: "user" })
    expect([yield* call("db", "write", { cwd: other }), yield* call("mine")]).toEqual(
      Array(2).fill(expect.stringContaining("not set: DSN")),
    )

    for (const name of ["DSN", "SHELL_DSN"]) yield* secrets.setSecret({ name, value: "users", scope: "user" })
    expect([yield* call("db"), yield* call("db", "write", { cwd: other }), yield* call("mine")]).toEqual([
      "own shell",
      "users shell",
      "users users",
    ])
    expect((yield* inspection.get({ name: "db" })).variables).toEqual([
      { name: "DSN", from: "project" },
      { name: "SHELL_DSN", from: "environment" },
    ])
    yield* secrets.removeSecret({ name: "DSN" })
    expect(yield* call("db")).toBe("users shell")
  },
  { SHELL_DSN: "shell" },
)

withCommand(
  "takes a name that works as a variable, trims the value, and can leave one that exists",
  function* ({ home, declare, secrets, call }) {
    const refusalOf = (request) =>
      Effect.map(Effect.flip(secrets.setSecret({ value: "other", ...request })), ({ _tag }) => _tag)
    expect([yield* refusalOf({ name: "api.key" }), yield* refusalOf({ name: "2fa" })]).toEqual([
      "InvalidInput",
      "InvalidInput",
    ])
    declare(home, { mine: { command: "${my-token}", args: ["${令牌}", "${input:api.key}"] } }, "mcp.json")
    for (const name of ["my-token", "令牌", "api.key"]) yield* secrets.setSecret({ name, value: ` of-${name}\u3000\n` })
    expect(yield* refusalOf({ name: "令牌", replace: false })).toBe("AlreadyExists")
    expect(yield* call("mine")).toBe("of-my-token of-令牌 of-api.key")
  },
)

withCommand(
  "masks a value of the vault in every listing and export, and keeps it out of a new entry",
  function* (world) {
    const { cwd, home, declare, secrets, inspection, transfer, editing, call, connections } = world
    yield* connections.addEndpoint({ name: "desk", label: "a", baseUrl: at("desk").url, headers: { Desk: "bluebird" } })
    declare(home, { mine: { command: "run", args: ["bluebird"], description: "As bluebird" } }, "mcp.json")
    declare(cwd, { team: at("bluebird") })
    yield* secrets.setSecret({ name: "WORD", value: "bluebird" })
    const text = JSON.stringify({ mcpServers: { pasted: at("x?as=bluebird") } })
    const shown = [
      yield* inspection.overview({}),
      yield* transfer.exportFile({}),
      yield* transfer.importServers({ from: { text }, dryRun: true }, "user"),
    ]
    expect(JSON.stringify(shown)).not.toContain("bluebird")

    const { config } = yield* inspection.get({ name: "mine" })
    const changes = [
      yield* editing.update({ name: "mine", config: { ...config, description: "Edited" } }, "user"),
      yield* editing.add({ name: "new", config: { command: "other", args: ["bluebird"] } }, "user"),
    ]
    expect(changes.map(({ file }) => fs.readFileSync(file, "utf8")).join()).not.toContain("bluebird")
    expect([yield* call("mine"), yield* call("new")]).toEqual(["run bluebird", "other bluebird"])
  },
)

withCommand("finds the secrets and logins that no file uses, in any project or profile", function* (world) {
  const { cwd, home, project, declare, approveIn, secrets, connections, get } = world
  const other = project("other")
  declare(other, { db: { command: "${OF_OTHER}", args: ["${OWN}"] } })
  yield* approveIn(other)
  declare(
    path.join(home, "profiles/headless"),
    { off: at("kept", { disabled: true, headers: { A: "${OF_PROFILE}" } }) },
    "mcp.json",
  )
  yield* connections.addEndpoint({ name: "desk", label: "a", baseUrl: at("a").url })
  yield* connections.addEndpoint({ name: "desk", label: "b", baseUrl: at("b").url, headers: { A: "${OF_ENDPOINT}" } })
  for (const name of ["OF_OTHER", "OF_PROFILE", "OF_ENDPOINT", "OF"])
    yield* secrets.setSecret({ name, value: "made-up" })
  for (const root of [cwd, other])
    yield* secrets.setSecret({ cwd: root, scope: "project", name: "OWN", value: "made-up" })
  const login = (resource) => ({ tokens: { access_token: "made-up" }, grant: { resource } })
  const logins = Object.fromEntries(["kept", "gone"].map((tag) => [loginKey("off", at(tag).url), login(at(tag).url)]))
  yield* get(Vault).update((contents) => Effect.succeed({ ...contents, logins }))

  const unused = yield* secrets.unused({})
  expect(unused).toMatchObject([{ name: "OF" }, { name: "OWN", project: cwd }, { kind: "login", name: at("gone").url }])
  // What a damaged file may use stays, although it was listed.
  write(path.join(home, "mcp.json"), '{ "a": "${OF}" <<<')
  expect(yield* secrets.removeUnused({ ids: unused.map(({ id }) => id) })).toEqual([unused[1]])
  write(path.join(home, "mcp.json"), "{}")
  yield* secrets.removeUnused({ ids: unused.map(({ id }) => id) })
  expect([yield* secrets.unused({}), Object.keys((yield* get(Vault).read).logins).length]).toEqual([[], 1])
})

withCommand("says in which field a secret has changed, also since an approval of format 1", function* (world) {
  const { cwd, stateDir, declare, trustAll, inspection } = world
  const entry = (password) => ({ db: { command: "db", env: { TOKEN: "the-same", PASSWORD: password } } })
  const changes = Effect.map(inspection.get({ name: "db" }), ({ approval }) =>
    approval.changes.map(({ field, masked }) => `${field} ${masked}`),
  )
  declare(cwd, entry("first"))
  yield* trustAll
  declare(cwd, entry("second"))
  expect(yield* changes).toEqual(["env.PASSWORD changed"])

  const file = path.join(stateDir, "trust.json")
  const { data } = JSON.parse(fs.readFileSync(file, "utf8"), (key, value) => (key === "masked" ? undefined : value))
  write(file, { version: 1, data })
  expect(yield* changes).toEqual(["env.TOKEN perhaps", "env.PASSWORD perhaps"])
})

withCommand("lists only what is approved as it is now, and revokes under a newer repository", function* (world) {
  const { dir, cwd, declare, approveIn, trust, editing } = world
  declare(cwd, { same: at("same"), changed: at("first"), gone: at("gone") })
  yield* approveIn(cwd)
  declare(cwd, { same: at("same"), changed: at("second"), never: at("never") })
  yield* editing.setEnabled({ name: "never", scope: "project", enabled: false }, "user")
  expect(yield* trust.trusted()).toEqual([{ root: cwd, servers: ["same"] }])

  const inner = path.join(dir, "outer/inner")
  for (const request of [{ root: inner }, { cwd: inner }]) {
    fs.rmSync(path.join(dir, "outer/.git"), { recursive: true, force: true })
    declare(inner, { db: at("db") })
    yield* approveIn(inner)
    fs.mkdirSync(path.join(dir, "outer/.git"))
    expect(yield* trust.untrust(request)).toEqual(["db"])
    expect(yield* trust.trusted()).toHaveLength(1)
  }
})

withCommand("marks a file as format 2 once it holds what a reader of format 1 would drop", function* (world) {
  const { cwd, declare, trustAll, secrets, connections, versionOf } = world
  const versions = () => ["vault.json", "trust.json", "connections.json"].map(versionOf)
  declare(cwd, { db: at("db") })
  yield* trustAll
  yield* secrets.setSecret({ name: "MINE", value: "made-up" })
  yield* connections.addEndpoint({ name: "desk", label: "a", baseUrl: at("desk").url })
  expect(versions()).toEqual([1, 1, 1])

  declare(cwd, { db: at("db?token=made-up-too") })
  yield* trustAll
  yield* secrets.setSecret({ name: "OWN", value: "made-up", scope: "project" })
  yield* connections.editConnection({ name: "desk", options: { required: true } })
  expect(versions()).toEqual([2, 2, 2])
})
