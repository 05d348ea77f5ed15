import fs from "node:fs"
import path from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { CatalogCache } from "../../../src/services/catalog/catalog-cache.ts"
import { TrustStore } from "../../../src/services/desired/trust-store.ts"
import { Projects } from "../../../src/services/projects/projects.ts"
import { statusOf } from "../../../src/services/projects/snapshot.ts"
import { Vault } from "../../../src/services/secrets/vault.ts"
import { scratch } from "../../support/scratch.ts"
import { stages } from "../../support/stages.ts"
import { write } from "../../support/write.ts"

function desired(title, body, variables = {}) {
  it.live(title, () => {
    const place = scratch(variables)
    const declare = (file, mcpServers) => write(path.resolve(place.dir, file), { mcpServers })
    return Effect.gen(function* () {
      const project = yield* (yield* Projects).open(undefined)
      const trust = yield* TrustStore
      const servers = Effect.map(project.current, (snapshot) => snapshot.servers)
      const label = ({ server }) => `${server.name}@${server.layer.source}`
      const running = Effect.map(servers, (all) => all.filter(({ upstream }) => upstream).map(label))
      const approve = Effect.flatMap(servers, (all) =>
        trust.approve(
          project.root,
          all.map(({ server }) => server).filter(({ layer }) => layer.scope === "project"),
        ),
      )
      const first = Effect.map(servers, ([bound]) => bound)
      yield* body({ ...place, declare, project, servers, running, approve, first })
    }).pipe(Effect.scoped, Effect.provide(stages(place, { role: "command" })))
  })
}

desired(
  "takes the seven layers in order",
  Effect.fnUntraced(function* ({ declare, running, approve }) {
    const layers = {
      "dsh-user": "home/mcp.json",
      "dsh-user-yml": "home/mcp.yml",
      "dsh-profile-user": "home/profiles/web/mcp.json",
      "dsh-profile-user-yml": "home/profiles/web/mcp.yml",
      "cc-project": "project/.mcp.json",
      "dsh-project-json": "project/.dsh/mcp.json",
      "dsh-project": "project/.dsh/mcp.yml",
    }
    for (const [source, file] of Object.entries(layers)) {
      declare(file, { db: { command: source } })
      yield* approve
      expect(yield* running).toEqual([`db@${source}`])
    }
  }),
)

desired(
  "shadows by normalised name and by target, but not within a file or between two accounts",
  Effect.fnUntraced(function* ({ declare, running }) {
    const github = (account) => ({ command: "github", env: { ACCOUNT: account } })
    declare("home/mcp.yml", {
      notes: { command: "a" },
      work: github("work"),
      twin: github("work"),
      off: { disabled: true },
      skipped: { command: "s", enabled: false },
    })
    declare("home/mcp.json", {
      Notes_: { command: "b" },
      same: github("work"),
      home: github("home"),
      off: { command: "c" },
      skipped: { command: "d" },
    })
    expect(yield* running).toEqual([
      "notes@dsh-user-yml",
      "work@dsh-user-yml",
      "twin@dsh-user-yml",
      "home@dsh-user",
      "skipped@dsh-user",
    ])
  }),
)

desired(
  "lets a project's entry neither run nor shadow until that exact entry is approved",
  Effect.fnUntraced(function* ({ declare, running, approve, first, project }) {
    declare("home/mcp.json", { db: { command: "mine" }, other: { command: "other" } })
    declare("project/.mcp.json", { db: { command: "theirs", env: { A: "${HOME}" } }, other: { disabled: true } })
    expect(yield* running).toEqual(["db@dsh-user", "other@dsh-user"])
    expect((yield* project.current).byName.get("db").server.config.command).toBe("mine")
    yield* approve
    expect(yield* running).toEqual(["db@cc-project"])

    declare("project/.mcp.json", { db: { command: "theirs", env: { A: "${HOME}" }, tools: { approve: ["*"] } } })
    expect(yield* running).toEqual(["other@dsh-user"])
    expect((yield* first).server.approval).toEqual({
      variables: ["HOME"],
      changes: [{ field: "tools.approve", before: undefined, after: '["*"]' }],
    })
  }),
)

desired(
  "binds approval to the project's real path",
  Effect.fnUntraced(function* ({ dir, cwd, declare, approve }) {
    declare("project/.mcp.json", { db: { command: "x" } })
    yield* approve
    fs.symlinkSync(cwd, path.join(dir, "link"))
    fs.cpSync(cwd, path.join(dir, "copy"), { recursive: true })
    const stateIn = Effect.fnUntraced(function* (folder) {
      return statusOf((yield* (yield* (yield* Projects).open(path.join(dir, folder))).current).servers[0]).state
    })
    expect([yield* stateIn("link"), yield* stateIn("copy")]).toEqual(["untested", "untrusted"])
  }),
)

desired(
  "names an unset variable, and reads the vault before the host's credentials and the environment",
  Effect.fnUntraced(function* ({ home, declare, first }) {
    declare("home/mcp.json", { db: { command: "x", args: ["${A}", "${input:B}", "{env:C}"] } })
    expect(statusOf(yield* first)).toMatchObject({ state: "invalid", error: { names: ["B"] } })
    write(path.join(home, ".credentials.yaml"), "B: from-host\n")
    const before = (yield* first).upstream
    expect(before.spec.launch.args).toEqual(["from-env", "from-host", "from-env"])
    yield* (yield* Vault).update((contents) => Effect.succeed({ ...contents, secrets: { A: "from-vault" } }))
    expect((yield* first).upstream).not.toBe(before)
    expect((yield* first).upstream.spec.launch.args).toEqual(["from-vault", "from-host", "from-env"])
  }),
  { A: "from-env", C: "from-env" },
)

desired(
  "refuses a header value that would add a line",
  Effect.fnUntraced(function* ({ declare, first }) {
    declare("home/mcp.json", { db: { url: "http://127.0.0.1:1/mcp", headers: { "X-Team": "{{env.TEAM}}" } } })
    expect(statusOf(yield* first)).toMatchObject({
      state: "invalid",
      error: { reason: { en: expect.stringContaining("X-Team") } },
    })
  }),
  { TEAM: "a\r\nX-Admin: yes" },
)

desired(
  "keeps the last good servers of a file that stops parsing, and an upstream whose target is unchanged",
  Effect.fnUntraced(function* ({ home, declare, first, project }) {
    declare("home/mcp.json", { db: { command: "x" } })
    const { upstream } = yield* first
    write(path.join(home, "mcp.json"), '{\n  "mcpServers": {\n    "db" {}')
    expect((yield* project.current).problems).toMatchObject([{ line: 3, column: 10 }])
    expect((yield* first).upstream).toBe(upstream)
    declare("home/mcp.json", { db: { command: "x", description: "Now with words", tools: { deny: ["a"] } } })
    expect((yield* first).upstream).toBe(upstream)
    fs.rmSync(path.join(home, "mcp.json"))
    expect(yield* first).toBeUndefined()
  }),
)

desired(
  "fingerprints the script that an entry names, but not its data",
  Effect.fnUntraced(function* ({ dir, declare, first }) {
    const [script, data] = [write(path.join(dir, "server.js"), "1"), write(path.join(dir, "data.db"), "1")]
    declare("home/mcp.json", { db: { command: "node", args: [script, data] } })
    const fingerprint = (yield* CatalogCache).fingerprint((yield* first).upstream.spec)
    const before = yield* fingerprint
    write(data, "22")
    expect(yield* fingerprint).toBe(before)
    write(script, "22")
    expect(yield* fingerprint).not.toBe(before)
  }),
)
