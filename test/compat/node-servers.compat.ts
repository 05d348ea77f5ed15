import { execFileSync } from "node:child_process"
import fs from "node:fs"
import path from "node:path"
import { DatabaseSync } from "node:sqlite"
import { afterAll, beforeAll, expect, test } from "vitest"
import { createWorld, realServer, write } from "../support/host.ts"
import { succeeded } from "../support/processes.ts"
import { APPROVED, nodeServer, toolsOf } from "./servers.ts"

let world
let web

beforeAll(async () => {
  world = await createWorld()
  write(path.join(world.dir, ".gitconfig"), "[user]\nname = Test\nemail = test@example.com\n")
  const dbhub = "test/compat/node_modules/@bytebase/dbhub/dist/index.js"
  world.userServers({
    git: {
      ...nodeServer("node_modules/@cyanheads/git-mcp-server/dist/index.js"),
      env: { OTEL_ENABLED: "false", LOGS_DIR: path.join(world.dir, "git-logs") },
      ...APPROVED,
    },
    db: { ...nodeServer(dbhub, "--transport", "stdio", "--dsn", "${DATABASE}"), ...APPROVED },
    notion: {
      ...nodeServer("test/compat/node_modules/@notionhq/notion-mcp-server/bin/cli.mjs"),
      env: { BASE_URL: "http://127.0.0.1:1" },
    },
    files: realServer("filesystem", "."),
    all: { ...realServer("everything"), ...APPROVED },
  })
  await useDatabase("paper", 100)
  succeeded(await world.cli(["test"]))
  web = await world.web()
}, 240_000)

afterAll(() => world.dispose())

/** Makes a database with one position, and points the variable at it. */
async function useDatabase(name, volume) {
  const file = path.join(world.dir, `${name}.db`)
  using database = new DatabaseSync(file)
  database.exec(`create table positions (stock text, volume int); insert into positions values ('平安银行', ${volume})`)
  succeeded(await world.cli(["secret", "set", "DATABASE"], { input: `sqlite://${file}` }))
}

test("git commits in the folder that it was given a turn earlier", async () => {
  const root = path.dirname(write(path.join(world.dir, "仓库 一", "说明.md"), "你好"))
  const inRoot = (...args) => execFileSync("git", args, { cwd: root, env: world.env, encoding: "utf8" })
  inRoot("init", "-q")
  inRoot("commit", "-qm", "Begin", "--allow-empty")
  const chat = await web.open()
  const git = toolsOf(chat, "git")

  await git("git_set_working_dir", { path: root })
  await chat.say("Commit it.")
  await git("git_add", { all: true })
  await git("git_commit", { message: "添加说明" })
  expect(inRoot("-c", "core.quotePath=off", "show", "--name-only", "--format=%s")).toMatch(/^添加说明\s+说明.md\s*$/)
  expect(await git("git_log")).toContain("添加说明")
})

test("DBHub queries the database that a variable names, and sends no planned call to another", async () => {
  const chat = await web.open()
  const query = (sql) => toolsOf(chat, "db")("execute_sql", { sql })
  expect(await query("select * from positions")).toMatch(/平安银行[^]*\b100\b/)
  expect(await query("select * from nothing_here")).toMatch(/^Error: [^]*no such table/)
  await useDatabase("live", 7700)
  expect(await query("delete from positions")).toContain("the call was not sent")
  expect(await query("select * from positions")).toMatch(/平安银行[^]*\b7700\b/)
})

test("Notion's tools are all usable, and one is found with only the definitions that it needs", async () => {
  expect(await web.api.get("servers/get", { name: "notion" })).toMatchObject({ toolCount: 24, withheldCount: 0 })
  const chat = await web.open()
  const found = await chat.call("mcp_search", { query: "retrieve a Notion user", limit: 1 })
  expect(found).toMatch(/API-get-user[^]*user_id/)
  expect(found).not.toContain("$defs")
})

test("filesystem reads in each conversation's own project, and its file result is saved", async () => {
  for (const name of ["一", "二"]) {
    const cwd = world.project(name)
    write(path.join(cwd, "name.txt"), name)
    fs.writeFileSync(path.join(cwd, "data.bin"), Buffer.from([0, 255, name.codePointAt(0) % 256]))
    const files = toolsOf(await web.open({ cwd }), "files")
    expect(await files("read_text_file", { path: "name.txt" })).toBe(name)
    const [, saved] = /Saved to (\S+)/.exec(await files("read_media_file", { path: "data.bin" }))
    expect(fs.readFileSync(saved)).toEqual(fs.readFileSync(path.join(cwd, "data.bin")))
  }
})

test("everything gives a resource and a structured result, and runs a task that asks a question", async () => {
  const chat = await web.open()
  const all = toolsOf(chat, "all")
  expect(await all("get-resource-reference")).toContain("This is a plaintext resource")
  expect(JSON.parse(await all("get-structured-content", { location: "Chicago" }))).toHaveProperty("temperature")
  const report = all("simulate-research-query", { topic: "python", ambiguous: true })
  const ask = await chat.nextAsk()
  const [{ id, options }] = ask.questions
  await ask.answer([{ id, selected: [options[1].label] }])
  expect(await report).toMatch(/Research Report: python \(snake\)/)
})
