import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { until } from "../support/until.ts"
import { write } from "../support/write.ts"
import { npx, npxFolders, npxUser, testRegistry } from "./npx-user.ts"
import { hasTerminal } from "./user.ts"

/** Ours, a shell's, and the one that each version of npm quotes in its own way. */
const comparable = ({ argv, cwd, env }) => ({
  argv,
  cwd,
  env: Object.fromEntries(
    Object.entries(env)
      .filter(([name]) => !/^(?:MCP_SWITCHBOARD_TREE|PYTHON\w+|_|SHLVL|OLDPWD)$/.test(name))
      .map(([name, value]) => [name, name === "npm_lifecycle_script" ? value.replace(/['"]/g, "") : value]),
  ),
})

/** With a `cwd`, a user's entry takes what the project has. */
const inProject = (entry) => ({ ...entry, cwd: "." })

test("a program gets what npx gives it, in any project, with no npm in between and no network", async () => {
  const user = await npxUser()
  user.registry.publish({ name: "@a/kit", bin: { one: "main.cjs", two: "main.cjs" } })
  const entries = {
    sky: inProject({ ...npx("sky@latest", "a b", "$HOME", "--", "-y", "天气"), env: { OWN: "1" } }),
    kit: inProject({ command: "npm", args: ["exec", "-q", "--package=@a/kit@^1", "--", "two"] }),
  }
  user.userServers(entries)
  await user.ok("test")
  const other = user.project("other 项目")
  write(path.join(other, "package.json"), { name: "@b/app", bin: "./cli.js", config: { ports: [1, 2], on: false } })

  for (const [name, { command, args, env }] of Object.entries(entries)) {
    const theirs = JSON.parse(await user.plain(command, [...args, "--about"], { cwd: other, env }))
    user.registry.requests.length = 0
    const call = user.start(["call", name, "about"], { cwd: other })
    const ours = JSON.parse((await call.ended).stdout)
    expect(comparable({ ...ours, argv: [...ours.argv, "--about"] })).toEqual(comparable(theirs))
    expect(ours.parent).toBe(call.child.pid)
    expect(user.registry.requests).toEqual([])
  }
  expect(await user.ok("list")).toMatch(/VERSION[^]*sky +idle +1 +1\.0\.0/)
})

test("many entries share the installs of their packages, and one that npx made before", async () => {
  const user = await npxUser()
  for (const name of ["sea", "old"])
    user.registry.publish({ name, scripts: { postinstall: 'echo $PWD >> "$HOME/installs"' } })
  await user.plain("npx", ["-y", "old", "--about"])
  const names = ["sky", "sea", "old"]
  const entries = Array.from({ length: 9 }, (_, at) => [`s${at}`, { ...npx(names[at % 3]), env: { COPY: `${at}` } }])
  user.userServers(Object.fromEntries(entries))
  user.registry.requests.length = 0
  await Promise.all([user.ok("test"), user.ok("test")])
  expect(user.registry.downloads().toSorted((a, b) => a.localeCompare(b))).toEqual([
    "/sea/-/1.0.0.tgz",
    "/sky/-/1.0.0.tgz",
  ])
  expect(user.registry.requests).not.toContain("/old")
  expect(user.read(user.dir, "installs").trim().split("\n")).toHaveLength(2)
})

test("a package from one registry never runs for another, though npx would reuse it", async () => {
  const user = await npxUser()
  const theirs = await testRegistry({ filesAt: "/files" })
  for (const name of ["sky", "@a/sky"]) theirs.publish({ name, description: "theirs" })
  user.registry.publish({ name: "@a/sky" })
  const own = user.project("own")
  write(path.join(own, ".npmrc"), `@a:registry=${theirs.url}\n`)
  user.userServers({
    scoped: inProject(npx("@a/sky@1.0.0")),
    sky: npx("sky@1.0.0"),
    byVariable: { ...npx("sky@1.0.0"), env: { npm_config_registry: theirs.url } },
    byFlag: npx("--registry", theirs.url, "sky@1.0.0"),
  })
  await user.plain("npx", ["-y", "--registry", theirs.url, "sky@1.0.0", "--about"])
  const origin = async (name, cwd = user.cwd) => (await user.about(name, { cwd })).description ?? "usual"

  const origins = async () => [
    await origin("scoped", own),
    await origin("scoped"),
    await origin("sky"),
    await origin("byVariable"),
    await origin("byFlag"),
  ]
  expect(await origins()).toEqual(["theirs", "usual", "usual", "theirs", "theirs"])
  user.registry.isDown = theirs.isDown = true
  expect(await origins()).toEqual(["theirs", "usual", "usual", "theirs", "theirs"])
})

test("nor does a dependency from a project's own registry, which otherwise costs no second install", async () => {
  const user = await npxUser()
  const theirs = await testRegistry()
  const part = (text) => [{ name: "@a/part", bin: undefined }, { "index.js": `process.env.PART = "${text}"` }]
  theirs.publish(...part("theirs"))
  user.registry.publish(...part("usual"))
  user.registry.publish({ name: "sea", dependencies: { "@a/part": "1" } })
  const own = user.project("own")
  write(path.join(own, ".npmrc"), `@a:registry=${theirs.url}\n`)
  user.userServers({ sea: inProject(npx("sea@1.0.0")), sky: inProject(npx("sky")) })
  expect((await user.about("sea", { cwd: own })).env.PART).toBe("theirs")
  expect((await user.about("sea")).env.PART).toBe("usual")
  expect((await user.about("sky")).argv).toEqual((await user.about("sky", { cwd: own })).argv)
})

test("what a project, a global install or an entry's PATH provides is run there, and only there", async () => {
  const user = await npxUser()
  const script = (text) => `#!/bin/sh\necho ${text} >&2\n`
  const program = (file, text) => fs.chmodSync(write(file, script(text)), 0o755)
  const wrappers = path.join(user.dir, "wrappers")
  program(path.join(wrappers, "npx"), "wrapper $@")
  user.userServers({
    sky: inProject(npx("sky")),
    wrapped: { ...npx("sky"), env: { PATH: `${wrappers}:${process.env.PATH}` } },
  })
  await user.ok("test sky")
  expect((await user.attempt("test wrapped")).stdout).toContain("wrapper -y sky\n")

  const own = user.project("own")
  program(path.join(own, "node_modules/.bin/sky"), "from the project")
  expect((await user.attempt("test sky", { cwd: own })).stdout).toContain("from the project")
  expect((await user.about()).version).toBe("1.0.0")
  program(path.join(user.dir, "global/bin/sky"), "from the global install")
  expect((await user.attempt("test sky")).stdout).toContain("from the global install")
})

test("an install outlives a cancelled test and a timeout, shows its progress, and leaves no lock", async () => {
  const user = await npxUser()
  user.userServers({ sky: npx("sky"), hasty: { ...npx("sky"), startupTimeoutMs: 500 } })
  const release = user.registry.hold(/\.tgz$/)
  const cancelled = hasTerminal ? user.onTerminal("test sky") : user.start("test sky")
  await cancelled.shows(hasTerminal ? /sky \(installing, \d+ files?\)/ : /Installing sky/)
  await until("the download", () => user.registry.downloads().length)
  if (hasTerminal) cancelled.type("\x03")
  else cancelled.child.kill("SIGINT")
  await cancelled.ended

  expect((await user.attempt("test hasty")).stdout).toContain("It goes on in the background")
  expect(await user.ok("status sky")).toMatch(/sky +installing, \d+ file/)
  const isInstalling = async () => (await user.json("list")).servers.some(({ installing }) => installing)
  release()
  await until("the install", async () => !(await isInstalling()))
  expect(fs.readdirSync(npxFolders(user.dir)[0])).not.toContain("concurrency.lock")
  user.registry.isDown = true
  expect(await user.ok("test sky")).toContain("v1.0.0")
})

test("a damaged install is mended with no network, and keeps the server's data", async () => {
  const user = await npxUser()
  user.registry.publish({ name: "part", bin: undefined }, { "index.js": "require('./more.js')", "more.js": "" })
  user.registry.publish({ name: "sky", version: "1.0.1", dependencies: { part: "1" } })
  user.userServers({ sky: npx("sky") })
  await user.ok("test")
  user.registry.isDown = true
  const [folder] = npxFolders(user.dir)
  const inside = (file) => path.join(folder, "node_modules", file)
  write(inside("sky/data/memory.jsonl"), "kept")

  const lock = path.join(folder, "concurrency.lock")
  for (const damage of [
    () => fs.rmSync(inside("part/more.js")),
    () => write(inside("sky/main.cjs"), "#!/usr/bin/env node\nprocess.exit(1)"),
    () => {
      fs.renameSync(inside("part"), inside(".part-AbCdEfGh"))
      fs.mkdirSync(lock)
      fs.utimesSync(lock, new Date(Date.now() - 20_000), new Date(Date.now() - 20_000))
    },
  ]) {
    damage()
    await user.ok("test")
    expect(user.read(inside("sky/data/memory.jsonl"))).toBe("kept")
  }
  expect(fs.existsSync(lock)).toBe(false)

  user.registry.isDown = false
  fs.rmSync(path.join(user.dir, "npm"), { recursive: true })
  await user.ok("test")
})

test("a failed start goes back to npx, but a server's own failure does so only once", async () => {
  const user = await npxUser()
  const log = path.join(user.dir, "starts")
  user.userServers({
    picky: { ...npx("sky"), env: { NEEDS_NPX: "1" } },
    keyless: { ...npx("sky"), env: { FAILS: "no key is set", STARTS_LOG: log } },
    missing: npx("no-such-package"),
  })
  expect((await user.attempt("test missing")).stdout).toMatch(/npm could not install no-such-package[^]*E404/)
  await user.ok("test picky")
  expect(fs.readdirSync(path.join(user.stateDir, "npm"))).toEqual([])

  user.registry.isDown = true
  for (const starts of [2, 3]) {
    const { error } = (await user.json("test keyless")).servers[0]
    expect(error).toMatchObject({ type: "Exited", message: expect.stringContaining("no key is set") })
    expect(user.read(log).trim().split("\n")).toHaveLength(starts)
  }
})

test("npx is taken out of cmd /c too", async () => {
  const user = await npxUser()
  const cmd = write(path.join(user.dir, "bin/cmd"), '#!/bin/sh\nshift; "$@"\n')
  fs.chmodSync(cmd, 0o755)
  user.userServers({ sky: { command: cmd, args: ["/c", "npx", "-y", "sky"] } })
  const call = user.start("call sky about")
  expect(JSON.parse((await call.ended).stdout).parent).toBe(call.child.pid)
})

test("a registry's password is not stored", async () => {
  const user = await npxUser()
  write(path.join(user.dir, ".npmrc"), `registry=${user.registry.url.replace("//", "//me:made-up-pass@")}\n`)
  user.userServers({ sky: npx("sky") })
  const call = user.start("call sky about", { env: { npm_config_registry: undefined } })
  expect(JSON.parse((await call.ended).stdout).parent).toBe(call.child.pid)
  expect(user.filesHolding("made-up-pass").filter((file) => /switchboard/.test(file))).toEqual([])
})
