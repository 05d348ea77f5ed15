import fs from "node:fs"
import path from "node:path"
import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import { trackPlugins } from "../../../src/services/plugins/scan.ts"
import { Files } from "../../../src/services/ports/files.ts"
import { scratch, write } from "../../support/scratch.ts"

const manifestOf = (id, extra = {}) => ({ id, name: id, version: "1", entry: "main.py", ...extra })

async function setUp() {
  const { home, dir, layer } = scratch()
  const folder = path.join(home, "mcp-plugins")
  const files = await Effect.runPromise(Effect.provide(Files.use(Effect.succeed), layer))
  const used = []
  const spy =
    (name) =>
    (...args) => (used.push(name), files[name](...args))
  const spied = { ...files, stat: spy("stat"), list: spy("list"), read: spy("read") }
  const current = Effect.runSync(Effect.provideService(trackPlugins(folder), Files, spied))
  const at = (name) => path.join(folder, name)
  return {
    dir,
    at,
    used,
    pull: () => Effect.runSync(current),
    code: () => Effect.runSync(current).entries[0].config.code,
    add: (name, manifest = manifestOf(name)) => {
      write(at(`${name}/main.py`), "pass")
      write(at(`${name}/manifest.json`), manifest)
    },
  }
}

describe("finding plugins", () => {
  it("costs one stat while there is no folder", async () => {
    const { pull, used } = await setUp()
    const first = pull()
    expect(first).toEqual({ entries: [], problems: [] })
    expect(pull()).toBe(first)
    expect(used).toEqual(["stat", "list", "stat"])
  })

  it("declares each by its id, and then only stats", async () => {
    const { pull, add, at, used } = await setUp()
    add("Folder", `\uFEFF${JSON.stringify(manifestOf("team", { description: "团队" }))}`)
    add(".git", "{")
    write(at("README.md"), "not a plugin")
    const first = pull()
    const config = { plugin: at("Folder"), code: expect.any(String), description: "团队" }
    expect(first).toEqual({ entries: [{ name: "team", declaredName: "team", config }], problems: [] })
    await expect
      .poll(() => {
        used.length = 0
        expect(pull()).toBe(first)
        return [...new Set(used)]
      })
      .toEqual(["stat"])
  })

  it("takes a server's options from the manifest, which leave its code the same", async () => {
    const { pull, add, at, code } = await setUp()
    add("p")
    const before = code()
    const options = { tools: { deny: ["drop_*"] }, toolCallTimeoutMs: 5000, disabled: true }
    add("p", manifestOf("p", options))
    expect(pull().entries[0].config).toEqual({ plugin: at("p"), code: before, ...options })
  })

  it("gives a Chinese id a name that the host accepts", async () => {
    const { pull, add } = await setUp()
    add("手册")
    expect(pull().entries).toMatchObject([{ name: expect.stringMatching(/^[\w-]{1,32}$/), declaredName: "手册" }])
  })

  it.each([
    ["{", "not valid JSON"],
    ["[]", "JSON object"],
    [manifestOf("x", { version: 1 }), '"version"'],
    [manifestOf("x", { name: "" }), '"name"'],
    [manifestOf("a b"), "white space"],
    [manifestOf("x", { entry: "gone.py" }), "gone.py is not a file"],
    [manifestOf("x", { entry: "..\\good\\main.py" }), "inside the plugin's folder"],
    [manifestOf("x", { tools: { dney: ["a"] } }), '"tools.dney" is not a rule'],
    [manifestOf("x", { disabeld: true }), '"disabled"'],
    [manifestOf("x", { deny: ["a"] }), '"deny"'],
    [manifestOf("good"), "already has the id"],
  ])("a bad manifest costs only its plugin, until it is mended: %j", async (manifest, reason) => {
    const { pull, add, at } = await setUp()
    add("good")
    add("other", manifest)
    expect(pull()).toMatchObject({
      entries: [{ name: "good" }],
      problems: [{ file: at("other/manifest.json"), message: { en: expect.stringContaining(reason) } }],
    })
    add("other")
    expect(pull()).toMatchObject({ entries: [{ name: "good" }, { name: "other" }], problems: [] })
    fs.rmSync(at("good"), { recursive: true })
    expect(pull().entries).toMatchObject([{ name: "other" }])
  })
})

describe("a plugin's hash", () => {
  it("changes with everything that it can import", async () => {
    const { add, at, code, dir } = await setUp()
    add("p")
    const edits = [
      () => write(at("p/main.py"), "PASS"),
      () => write(at("p/manifest.json"), manifestOf("p", { entry: "run.txt" })) && write(at("p/run.txt"), "1"),
      () => write(at("p/run.txt"), "2"),
      () => write(at("p/包/deep/a.py"), "1"),
      () => write(at("p/包/deep/a.py"), "2"),
      () => fs.renameSync(at("p/包/deep/a.py"), at("p/包/deep/b.py")),
      () => write(at("p/gbk.py"), Uint8Array.of(0x23, 0xc4, 0xe3)),
      () => write(at("p/gbk.py"), Uint8Array.of(0x23, 0xba, 0xc3)),
      () => fs.rmSync(at("p/gbk.py")),
      () => {
        fs.symlinkSync(path.join(dir, "shared"), at("p/shared"))
        code()
        write(path.join(dir, "shared/a.py"), "1")
      },
      () => write(path.join(dir, "shared/a.py"), "2"),
    ]
    for (const edit of edits) {
      const before = code()
      edit()
      expect(code(), String(edit)).not.toBe(before)
    }
  })

  it("ignores data, a save with no change, and a link that loops", async () => {
    const { add, at, pull } = await setUp()
    add("p")
    const first = pull()
    for (const name of ["notes.json", "out/a.zip", "docs/a.md", ".venv/a.py", "__pycache__/main.pyc"]) {
      write(at(`p/${name}`), "1")
    }
    add("p")
    fs.symlinkSync("..", at("p/docs/up"))
    expect(pull()).toBe(first)
  })
})
