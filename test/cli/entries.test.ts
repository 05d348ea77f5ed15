import fs from "node:fs"
import path from "node:path"
import { describe, expect, test } from "vitest"
import { write } from "../support/write.ts"
import { newUser } from "./user.ts"

describe("add", () => {
  test("takes the older plugin's flags, and gives unknown ones to the server", async () => {
    const user = newUser()
    const text = await user.ok("add files npx -y server -v --root=/a -e MODE=a=b -e K=${K} -c sub -- -e --json --help")
    expect(text).toContain("dsh-mcp took -e, -c for itself")
    const { config, file } = await user.json("get files")
    expect(config).toMatchObject({ command: "npx", cwd: "sub", env: { K: "${K}" } })
    expect(config.args).toEqual(["-y", "server", "-v", "--root=/a", "-e", "--json", "--help"])
    expect(file).toBe(path.join(user.cwd, ".dsh/mcp.json"))
    expect(user.read(file)).toContain("a=b")
  })

  test("a project's program runs in the root, approved; a user's has no cwd", async () => {
    const user = newUser()
    const deep = path.join(user.cwd, "src/deep")
    fs.mkdirSync(deep, { recursive: true })
    await user.ok("add -f json here program", { cwd: deep })
    await user.ok("add --scope=user --format json everywhere other")
    expect(JSON.parse(user.read(".dsh/mcp.json")).mcpServers.here).toMatchObject({ command: "program", cwd: "." })
    expect(JSON.parse(user.read(user.home, "mcp.json")).mcpServers.everywhere).not.toHaveProperty("cwd")
    expect(await user.servers()).toMatchObject({ here: { state: "untested" }, everywhere: { scope: "user" } })
    expect(Object.keys(await user.servers({ cwd: user.project("other") }))).toEqual(["everywhere"])
    expect(fs.readdirSync(path.join(user.cwd, ".dsh"))).toEqual(["mcp.json"])
  })

  test("leaves the program the flags whose values cannot be ours", async () => {
    const user = newUser()
    const args = "run -e TOKEN image -h localhost".split(" ")
    await user.ok(["add", "db", "docker", ...args, "-f", "json"])
    expect(JSON.parse(user.read(".dsh/mcp.json")).mcpServers.db.args).toEqual(args)
  })

  test("takes variables before the program as a shell does, and none for a name", async () => {
    const user = newUser()
    await user.ok("add -f json db -e A=1 B=2 C=3 -- npx x D=4")
    const { db } = JSON.parse(user.read(".dsh/mcp.json")).mcpServers
    expect(db).toMatchObject({ command: "npx", args: ["x", "D=4"], env: { A: "1", B: "2", C: "3" } })
    expect((await user.attempt("add -e A=1 B=2 other -- npx x")).code).toBe(2)
  })

  test("writes no .mcp.json through a link", async () => {
    const user = newUser()
    const shared = user.projectServers({ a: { command: "x" } })
    const before = user.read(shared)
    fs.mkdirSync(path.join(user.cwd, ".dsh"))
    fs.symlinkSync(shared, path.join(user.cwd, ".dsh/mcp.json"))
    for (const line of ["add b y", "remove a"]) expect((await user.json(line)).error.message).toContain("never written")
    expect(user.read(shared)).toBe(before)
  })

  test("knows a URL by its form or by --transport", async () => {
    const user = newUser()
    await user.ok(["add", "a", "https://a.example.com/mcp", "-H", "X-Team： red: 1"])
    await user.ok("add -t sse b https://b.example.com/sse")
    await user.ok("add -t http c ${BASE}/mcp")
    expect(await user.servers()).toMatchObject({
      a: { transport: "streamable-http", url: "https://a.example.com/mcp", headerKeys: ["X-Team"] },
      b: { transport: "sse" },
      c: { url: "${BASE}/mcp", state: "invalid", error: { type: "MissingVariable" } },
    })
  })

  test("takes a Chinese name, a command line in one word, and an address with no scheme", async () => {
    const user = newUser()
    const { name } = await user.json(["add", "天气 服务", "npx -y weather"])
    await user.ok("add local localhost:8000/mcp")
    expect(await user.servers()).toMatchObject({
      [name]: { state: "untested", command: "npx", args: ["-y", "weather"] },
      local: { url: "http://localhost:8000/mcp" },
    })
    expect((await user.attempt("add socket ws://a.example.com")).code).toBe(1)
    expect((await user.servers())[name].description).toBe("天气 服务")
    await user.ok(["remove", "天气 服务"])
  })

  test("writes a profile's file only when the profile is known", async () => {
    const user = newUser({ DSH_MCP_CLI_FORMAT: "json" })
    expect((await user.attempt("add -s profile a x")).stderr).toMatch(/profile/)
    await user.ok("-p web add -s profile a x")
    expect(user.read(user.home, "profiles/web/mcp.json")).toContain('"a"')
    expect(await user.servers()).toEqual({})
    expect(await user.servers({ env: { DSH_MCP_PROFILE: "web" } })).toHaveProperty("a")
  })

  test("refuses a name that the file has, and warns of one that is shadowed", async () => {
    const user = newUser()
    await user.ok("add db first")
    const before = user.read(".dsh/mcp.json")
    expect((await user.json("add db second")).error.type).toBe("AlreadyExists")
    expect(user.read(".dsh/mcp.json")).toBe(before)
    expect(await user.ok("add --override -s user db third")).toMatch(/db is shadowed here: .*mcp\.json/)
  })

  test("warns of a relative path that the server will not find", async () => {
    const user = newUser()
    write(path.join(user.cwd, "server.js"), "")
    expect(await user.ok("add a node server.js")).not.toContain("relative")
    expect(await user.ok("add -s user b node server.js 2")).toContain("server.js is relative to this folder")
  })

  test("concurrent writers lose nothing", async () => {
    const user = newUser({ A_TOKEN: "expanded-value" })
    const old = '"old": { "command": "x", "env": { "T": "${A_TOKEN}" } }'
    write(path.join(user.cwd, ".dsh/mcp.json"), `{\r\n  // keep me\r\n  "mcpServers": { ${old} }\r\n}\r\n`)
    const names = Array.from({ length: 8 }, (_, n) => `s${n}`)
    await Promise.all(names.map((name) => user.ok(`add ${name} run-${name} -e API_KEY=secret-of-${name}`)))
    expect(user.read(".dsh/mcp.json")).toContain("// keep me\r\n")
    expect(user.read(".dsh/mcp.json")).toContain(old)
    const servers = await user.servers()
    expect(names.map((name) => servers[name].state)).toEqual(names.map(() => "untested"))
    expect(servers.old.state).toBe("untrusted")
    expect((await user.json("secret list")).secrets).toHaveLength(8)
  })

  test("leaves a file that does not parse, and the vault, alone", async () => {
    const user = newUser()
    const file = write(path.join(user.cwd, ".dsh/mcp.json"), '{ "mcpServers": { "half": ')
    expect((await user.json("add -f json more program -e API_KEY=some-secret-1")).error.type).toBe("FileError")
    expect(user.read(file)).toBe('{ "mcpServers": { "half": ')
    expect((await user.json("secret list")).secrets).toEqual([])
  })
})

describe("list", () => {
  test("--json has the documented shape, with messages as strings", async () => {
    const user = newUser()
    const file = user.userServers({
      a: { command: "x" },
      b: { url: "https://b.example.com/mcp", disabled: true },
      c: { args: [] },
    })
    expect(await user.json("list")).toMatchObject({
      servers: [
        { name: "a", transport: "stdio", command: "x", args: [], enabled: true, envKeys: [] },
        { name: "b", transport: "streamable-http", url: "https://b.example.com/mcp", enabled: false, headerKeys: [] },
      ],
      problems: [{ file, server: "c", message: expect.stringContaining("command") }],
    })
  })

  test("shows what shadows an entry, and narrows by scope", async () => {
    const user = newUser()
    user.userServers({ Notes_: { command: "old" }, other: { command: "y" } })
    await user.ok("add --override notes new")
    expect(await user.ok("list")).toMatch(/Notes_ +shadowed .* shadowed by notes in \.dsh.mcp\.json/)
    expect((await user.json("list -s project")).servers.map(({ name }) => name)).toEqual(["notes"])
  })

  test("an entry with enabled: false leaves its name to the one below", async () => {
    const user = newUser()
    user.userServers({ notes: { command: "lower" } })
    user.projectServers({ notes: { command: "higher", enabled: false } })
    expect((await user.json("list")).servers).toMatchObject([
      { command: "higher", ownsName: false },
      { command: "lower", ownsName: true },
    ])
    for (const line of ["get notes", "get notes -f json"]) expect((await user.json(line)).command).toBe("lower")
  })

  test("a problem comes with its next step", async () => {
    const user = newUser()
    user.userServers({ both: { command: "x", url: "https://b.example.com/mcp" } })
    const message = 'It has both "command" and "url". Keep one, or set "type".'
    expect(await user.ok("list")).toContain(message)
    expect((await user.json("list")).problems).toMatchObject([{ message }])
    expect((await user.attempt("get both")).stderr).toContain(message)
  })

  test("names the line of a file that does not parse, and keeps the others", async () => {
    const user = newUser()
    user.userServers({ good: { command: "x" } })
    write(path.join(user.cwd, ".mcp.json"), '{\n  "mcpServers": {\n    "a" 1\n}}')
    expect(await user.ok("list")).toMatch(/good[^]*\.mcp\.json:3:\d+: /)
  })

  test("writes nothing", async () => {
    const user = newUser()
    expect(await user.ok("list")).toContain("No servers yet")
    expect(fs.existsSync(user.home)).toBe(false)
  })
})

describe("remove, disable and enable", () => {
  test("remove takes the winner, unless told where to look", async () => {
    const user = newUser()
    user.userServers({ db: { command: "of-user" } })
    await user.ok("add --override -f json db of-json")
    await user.ok("add --override -f yml db of-yml")
    await user.ok("remove db -s project -f json")
    expect((await user.servers()).db.command).toBe("of-yml")
    expect(await user.ok("remove db")).toContain("db is also declared in")
    expect((await user.servers()).db.command).toBe("of-user")
  })

  test("off and on again leaves the file as it was, and the approval", async () => {
    const user = newUser()
    await user.ok("add db program")
    const before = user.read(".dsh/mcp.json")
    await user.ok("disable db")
    expect((await user.servers()).db).toMatchObject({ state: "disabled", enabled: false })
    await user.ok("enable db")
    expect(user.read(".dsh/mcp.json")).toBe(before)
    expect((await user.servers()).db.state).toBe("untested")
  })

  test(".mcp.json is adjusted in the local scope, and never written", async () => {
    const user = newUser()
    const before = user.read(user.projectServers({ shared: { command: "x" } }))
    await user.ok("trust --yes")
    expect((await user.json("remove shared")).error).toMatchObject({ message: expect.stringContaining(".mcp.json") })
    await user.ok("disable shared")
    expect((await user.servers()).shared.state).toBe("disabled")
    await user.ok("edit shared --set toolCallTimeoutMs=5000")
    expect(await user.ok("get shared")).toMatch(/Adjusted .*"disabled":true,"toolCallTimeoutMs":5000/)
    expect((await user.json("edit shared -e A=b")).error.type).toBe("ReadOnlySource")
    await user.ok("enable shared")
    await user.ok("remove -s local shared")
    expect((await user.json("list")).servers).toMatchObject([{ name: "shared", state: "untested" }])
    expect(user.read(".mcp.json")).toBe(before)
  })
})

test("docs add stores a folder that means the same from anywhere", async () => {
  const user = newUser()
  write(path.join(user.cwd, "site/手册/leave.md"), "# Leave\n\nAsk for holidays two weeks ahead.\n")
  const inSite = { cwd: path.join(user.cwd, "site") }
  expect((await user.json("docs add handbook 手册", inSite)).docs).toBe("./site/手册")
  expect((await user.json("docs add -s user mine 手册", inSite)).docs).toBe(path.join(user.cwd, "site/手册"))
  expect(await user.ok("call handbook search query=holidays")).toContain("two weeks ahead")
  expect((await user.attempt("docs add none missing")).stderr).toContain("There is no folder missing")
})

test.each(["get", "test", "tools"])("%s says what is wrong with a malformed entry", async (command) => {
  const user = newUser()
  user.userServers({ bad: { args: [] } })
  expect((await user.json(`${command} bad`)).error.message).toContain('needs a "command"')
})
