import fs from "node:fs"
import path from "node:path"
import { describe, expect, test } from "vitest"
import { specOf } from "../../src/cli/help.ts"
import { root } from "../../src/cli/root.ts"
import { run } from "../support/processes.ts"
import { write } from "../support/write.ts"
import { newUser } from "./user.ts"

const CHINESE = /\p{Script=Han}/u
const zh = { env: { LANG: "zh_CN.UTF-8" } }

function specsUnder(commandPath) {
  const spec = specOf(root, commandPath)
  return [spec, ...spec.subcommands.flatMap(({ name }) => specsUnder([...commandPath, name]))]
}
const specs = specsUnder(["dsh-mcp"])

describe("help", () => {
  test("every command has examples, and every parameter a description", () => {
    for (const spec of specs) {
      expect(spec.examples.length, spec.name).toBeGreaterThan(0)
      for (const parameter of [...spec.flags, ...spec.arguments]) expect(parameter.description, spec.name).toBeTruthy()
    }
  })

  test("the manual names every command and flag", () => {
    const manual = fs.readFileSync(path.join(import.meta.dirname, "../../docs/cli.md"), "utf8")
    for (const spec of specs.filter(({ subcommands }) => subcommands.length === 0)) {
      expect(manual).toContain(`\`${spec.path.slice(1).join(" ")}`)
      for (const { name } of spec.flags) expect(manual).toContain(`--${name}`)
    }
  })

  test("follows the locale", async () => {
    const user = newUser()
    const english = await user.ok("connection edit --help")
    expect(english).toContain("Usage: dsh-mcp connection edit [options] <name> [label]")
    expect(english).toContain("dsh-mcp connection edit QMT_Bridge_MCP live")
    expect(english).not.toMatch(CHINESE)
    const chinese = await user.ok("add -h", zh)
    expect(chinese.split("\n").filter((line) => line && !CHINESE.test(line) && !line.includes("dsh-mcp"))).toEqual([])
    expect(await user.ok([], { env: { LC_ALL: "zh_TW.UTF-8" } })).toContain("用法")
    expect(await user.ok([], { env: { ...zh.env, DSH_MCP_LANG: "en" } })).toContain("Usage")
  })

  test("--version is the package's", async () => {
    const { version } = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, "../../package.json"), "utf8"))
    expect(await newUser().ok("--version")).toBe(`${version}\n`)
  })

  test.skipIf(process.platform === "win32")("bash completes commands and choices", async () => {
    const user = newUser()
    const script = write(path.join(user.dir, "completions"), await user.ok("completions bash"))
    const complete = async (line) => {
      const program = `source "$0"; COMP_LINE="${line}"; COMP_POINT=\${#COMP_LINE}; COMP_WORDS=(${line})
        COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); $(complete -p dsh-mcp | sed 's/.*-F \\([^ ]*\\).*/\\1/') dsh-mcp "\${COMP_WORDS[-1]}"; echo "\${COMPREPLY[@]}"`
      return (await run("bash", ["-c", program, script])).stdout.trim()
    }
    expect(await complete("dsh-mcp connection u")).toBe("use")
    expect(await complete("dsh-mcp add --scope u")).toBe("user")
  })
})

describe("a wrong command line", () => {
  test.each([
    ["lsit", "Did you mean list?"],
    ["list --jsn", "Did you mean --json?"],
    ["get", "<name> is missing"],
    ["list -s user --scope=project", "--scope may be given only once"],
    ["add -s global a b", "local, project, user, profile"],
    ["add --scop user a b", "Did you mean --scope?"],
    ["add -e NOVALUE a b", "NAME=value"],
    ["add a https://a.example.com/mcp -e A=b", "--header"],
    ["list -p ../web", "--profile"],
    ["connection default qmt", "--clear"],
  ])("%s exits with 2 and says why", async (line, why) => {
    const { code, stdout, stderr } = await newUser().attempt(line)
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" })
    expect(stderr).toContain(why)
  })

  test("is answered in Chinese, and in JSON", async () => {
    const user = newUser()
    expect((await user.attempt("get", zh)).stderr).toContain("错误：缺少参数 <name>。")
    expect(await user.json("get")).toEqual({ error: { type: "UsageError", message: "<name> is missing." } })
  })

  test("never has a misplaced secret repeated", async () => {
    const user = newUser()
    for (const line of ["secret set KEY hunter2", "secret set KEY=hunter2", "add a http://a.example -H hunter2"]) {
      const result = await user.attempt(line)
      expect(result.code).toBe(2)
      expect(JSON.stringify(result)).not.toContain("hunter2")
    }
  })
})

test("a failed action exits with 1, with its cause and next step", async () => {
  const user = newUser()
  user.userServers({ github: { command: "x" } })
  const message = "There is no server named gihtub. Did you mean github?"
  expect(await user.attempt("get gihtub")).toEqual({ code: 1, stdout: "", stderr: `Error: ${message}\n` })
  expect(await user.json("get gihtub")).toEqual({ error: { type: "NotFound", message } })
  expect((await user.json("get gihtub", zh)).error.message).toContain("没有名为 gihtub 的服务")
})
