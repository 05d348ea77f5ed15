import { randomBytes } from "node:crypto"
import fs from "node:fs"
import path from "node:path"
import { packExtension } from "@anthropic-ai/mcpb"
import { unzipSync } from "fflate"
import { describe, expect, test } from "vitest"
import { bundle, listed, serverProgram, sha256 } from "../support/registry.ts"
import { write } from "../support/write.ts"
import { withRegistry } from "./registry-user.ts"

const NOTHING_ON_PATH = { programs: [] }
const setting = (type, fields) => ({ type, title: "A setting", description: "", ...fields })
const server = (type, mcp_config) => ({ server: { type, entry_point: "server/main.cjs", mcp_config } })
const unpacked = (user) => fs.readdirSync(path.join(user.stateDir, "bundles"))

describe("installing a bundle", () => {
  test("one from the official packer runs on our own Node, with its settings", async () => {
    const { user, registry, started, environment } = await withRegistry([], NOTHING_ON_PATH)
    const files = unzipSync(
      bundle({
        ...server("node", {
          command: "node",
          args: [
            "server/main.cjs",
            "--label",
            "${user_config.label}",
            "--most=${user_config.most}",
            "${user_config.folders}",
          ],
          env: { PHRASE: "${user_config.phrase}", DATA: "${__dirname}${/}data", UNSET: "${user_config.label}" },
        }),
        user_config: {
          phrase: setting("string", { sensitive: true, required: true }),
          label: setting("string"),
          most: setting("number", { default: 10, min: 1, max: 99 }),
          folders: setting("directory", { multiple: true, default: ["${HOME}/a", "${DOCUMENTS}"] }),
        },
      }),
    )
    for (const [name, bytes] of Object.entries(files)) write(path.join(user.dir, "source", name), bytes)
    const outputPath = path.join(user.cwd, "notes.mcpb")
    await packExtension({ extensionPath: path.join(user.dir, "source"), outputPath, silent: true })

    expect((await user.attempt("install notes.mcpb --yes")).stderr).toContain("a value for phrase")
    expect((await user.attempt("install notes.mcpb --yes --set most=100")).stderr).toContain("at most 99")
    const hash = sha256(fs.readFileSync(outputPath))
    expect(await user.ok(`install notes.mcpb --yes --set phrase=sunny$& --sha256 ${hash.toUpperCase()}`)).toContain(
      hash,
    )
    fs.rmSync(outputPath)
    expect(await started("notes")).toEqual([
      "1.0.0",
      "--label",
      "",
      "--most=10",
      path.join(user.dir, "a"),
      path.join(user.dir, "Documents"),
    ])
    const env = await environment("notes")
    expect(env).toMatchObject({ PHRASE: "sunny$&", ELECTRON_RUN_AS_NODE: "1" })
    expect(env.DATA).toBe(path.join(user.stateDir, "bundles", hash.slice(0, 32), "data"))
    expect(env).not.toHaveProperty("UNSET")
    expect(user.filesHolding("sunny")).toEqual([])
    expect(registry.requests).toEqual([])
  })

  test("a listed one is the one for this system, and is unpacked only if its hash is right", async () => {
    const { user, registry, started } = await withRegistry([], NOTHING_ON_PATH)
    const bytes = bundle()
    const item = (name, fileSha256) => ({ registryType: "mcpb", identifier: registry.host(name, bytes), fileSha256 })
    const foreign = item(`notes-${process.platform === "linux" ? "darwin" : "linux"}.mcpb`, sha256("foreign"))
    const publish = (hash) =>
      registry.publish(listed("com.example/jot", { packages: [foreign, item(`notes-${process.platform}.mcpb`, hash)] }))
    publish(sha256("another"))
    expect((await user.attempt("install com.example/jot --yes")).stderr).toContain(
      `is ${sha256(bytes)}, not ${sha256("another")}`,
    )
    expect(unpacked(user)).toEqual([])
    publish(sha256(bytes))
    registry.requests.length = 0
    await user.ok("install com.example/jot --yes")
    expect(await started("jot")).toEqual(["1.0.0"])
    expect(registry.requests.filter(({ search }) => search === "?signed")).toHaveLength(1)
  })

  test("a program runs though its archive has folders and no file modes", async () => {
    const { user, started } = await withRegistry([], NOTHING_ON_PATH)
    const files = { bin: { notes: Buffer.from(serverProgram("binary")) } }
    write(path.join(user.cwd, "a.mcpb"), bundle(server("binary", { command: "bin/notes" }), files))
    await user.ok("install ./a.mcpb --yes")
    expect(await started("notes")).toEqual(["binary"])
  })

  /** Its table of contents says that the last file has over 1 GiB, as so much compressed data could. */
  function swollen() {
    const bytes = Buffer.from(bundle({}, { padding: randomBytes(1_200_000) }))
    bytes.writeUInt32LE(2 ** 30 + 1, bytes.lastIndexOf("PK\x01\x02") + 24)
    return bytes
  }
  const one = Buffer.from("1")
  test.each([
    ["a path upwards", () => bundle({}, { "../../escaped": one }), "outside its own folder"],
    ["a path upwards on Windows", () => bundle({}, { "a\\..\\..\\escaped": one }), "outside its own folder"],
    ["a full path", (dir) => bundle({}, { [path.join(dir, "escaped")]: one }), "outside its own folder"],
    ["too much in it", swollen, "unpack to 1024 MiB"],
    ["no archive", () => "<html>Not found</html>", "not an MCP Bundle"],
    ["a broken manifest", () => bundle({ author: 1 }), "manifest.json, author"],
    ["a later format", () => bundle({ manifest_version: "9.0" }), 'manifest_version "9.0"'],
    [
      "another system",
      () => bundle({ compatibility: { platforms: [process.platform === "linux" ? "win32" : "linux"] } }),
      "is only for",
    ],
    ["a missing program", () => bundle(server("python", { command: "python" })), "needs python"],
    [
      "a variable of the user's",
      () => bundle(server("node", { command: "node", args: ["${TOKEN}"] })),
      "would read your variables",
    ],
  ])("one with %s is refused", async (_what, make, message) => {
    const { user } = await withRegistry([], NOTHING_ON_PATH)
    write(path.join(user.cwd, "a.mcpb"), make(user.dir))
    expect(await user.attempt("install a.mcpb --yes")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(message),
    })
    expect(
      fs.readdirSync(user.dir, { recursive: true }).filter((name) => /escaped|mcp\.(json|yml)/.test(name)),
    ).toEqual([])
  })

  test("one that was only looked at is removed after a day, and an installed one is not", async () => {
    const { user } = await withRegistry([], NOTHING_ON_PATH)
    const [kept] = ["1", "2", "3"].map((version) =>
      sha256(fs.readFileSync(write(path.join(user.cwd, `${version}.mcpb`), bundle({ version })))),
    )
    await user.ok("install 1.mcpb --yes")
    await user.ok("install 2.mcpb --dry-run --name second")
    const before = unpacked(user)
    for (const name of before) fs.utimesSync(path.join(user.stateDir, "bundles", name), 0, 0)
    await user.ok("install 3.mcpb --dry-run --name third")
    expect(before.filter((name) => unpacked(user).includes(name))).toEqual([
      kept.slice(0, 32),
      `${kept.slice(0, 32)}.installed`,
    ])
    expect(before).toHaveLength(3)
  })
})
