import { spawnSync } from "node:child_process"
import fs from "node:fs"
import path from "node:path"
import { describe, expect, it } from "vitest"
import { LastOutput } from "../../../src/layers/mcp/process/last-output.ts"
import { write } from "../../support/scratch.ts"
import { scriptedProgram } from "../../support/servers/scripted.ts"
import { harness, local, until } from "./harness.ts"

/** Runs the program in a call's arguments, and answers with its output. */
const runner = scriptedProgram(({ method, params }, { text }) => {
  if (method !== "tools/call") return
  const { stdout, stderr } = process.getBuiltinModule("child_process").spawnSync(params.name, params.arguments.args)
  return text(`${stderr}${stdout}`)
})

function executable(file, text) {
  fs.chmodSync(write(file, text), 0o755)
  return file
}

it("git keeps the settings in its numbered variables, but for those with a credential", async () => {
  const settings = [
    ["http.https://git.test/.extraheader", "Authorization: Basic c2VjcmV0"],
    ["color.ui", "never"],
    ["url.https://made-up@git.test/.insteadOf", "https://git.test/"],
    ["safe.directory", "*"],
  ]
  const variables = Object.fromEntries([
    ["GIT_CONFIG_COUNT", "4"],
    ["GIT_CONFIG_NOSYSTEM", "1"],
    ...settings.flatMap(([key, value], at) => [
      [`GIT_CONFIG_KEY_${at}`, key],
      [`GIT_CONFIG_VALUE_${at}`, value],
    ]),
  ])
  const { connect, home } = harness({ variables })
  const link = await connect(local(runner, { cwd: home.dir }))
  expect(await link.text("git", { args: ["config", "--list"] })).toBe("color.ui=never\nsafe.directory=*\n")
  expect(await link.text("env", { args: [] })).not.toMatch(/c2VjcmV0|made-up/)
})

it.runIf(spawnSync("python3", ["-V"]).status === 0)("Python writes UTF-8 whatever it would inherit", async () => {
  const link = await harness({ variables: { PYTHONIOENCODING: "gbk" } }).connect(local(runner))
  expect(await link.text("python3", { args: ["-c", String.raw`print("\u4f60\u597d")`] })).toBe("你好\n")
})

it("a log line that is not UTF-8 is marked, not garbled", async () => {
  const program = scriptedProgram(({ id }) => {
    if (id === 0) process.stderr.write("path \xc4\xe3\xba\xc3\n", "latin1")
  })
  const { seen } = await harness().connect(local(program))
  await until(() => expect(seen.log).toEqual(["path ? [not UTF-8]"]))
})

it("a command given by its full path uses the runtime beside it, not another on PATH", async () => {
  const { home } = harness()
  const [bin, other] = ["versions/bin", "other"].map((name) => path.join(home.dir, name))
  executable(path.join(other, "node"), "#!/bin/sh\nexit 9\n")
  const command = executable(path.join(bin, "serve"), `#!/usr/bin/env node\n${scriptedProgram(() => {}).args[1]}`)
  fs.symlinkSync(process.execPath, path.join(bin, "node"))
  const link = await harness({ variables: { PATH: other } }).connect(local({ command }))
  expect(await link.text("t")).toBe("done")
})

describe("a failed start", () => {
  it("names a missing module, and no stack frame", async () => {
    const { refusal, home } = harness()
    const script = write(path.join(home.dir, "server.cjs"), 'require("not-installed")')
    const { lastLines } = await refusal(local({ command: process.execPath, args: [script] }))
    expect(lastLines[0]).toBe("Error: Cannot find module 'not-installed'")
    expect(lastLines.join("\n")).not.toMatch(/^at |Node\.js v/m)
  })

  it("does not call a script missing whose interpreter is", async () => {
    const { refusal, home } = harness()
    const command = executable(path.join(home.dir, "serve"), "#!/bin/sh\r\necho\r\n")
    expect(await refusal(local({ command }))).toMatchObject({
      _tag: "SpawnFailed",
      detail: expect.stringContaining("interpreter"),
    })
  })

  it.each([
    ["Caused by: java.net.BindException: Address already in use", "\tat sun.nio.ch.Net.bind(Net.java:555)"],
    ["panic: open config.yaml: no such file", "\t/src/main.go:12 +0x1d"],
    ["ModuleNotFoundError: No module named 'mcp'", "cleaning up"],
    ["npm error code E404", "npm error more advice"],
  ])("shows %s, however much follows", (cause, rest) => {
    const output = new LastOutput()
    for (const line of [cause, ...Array(40).fill(rest)]) output.add(line)
    expect(output.lines()[0]).toBe(cause)
  })
})
