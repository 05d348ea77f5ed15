import { spawn } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs"
import path from "node:path"
import { onTestFinished } from "vitest"
import { run, succeeded } from "../support/processes.ts"
import { scratch } from "../support/scratch.ts"
import { until } from "../support/until.ts"
import { write } from "../support/write.ts"

const ROOT = path.join(import.meta.dirname, "../..")
export const CLI = path.join(ROOT, "lib/cli.js")

/** The entry of one of the official sample servers. */
export const official = (name, ...args) => ({
  command: process.execPath,
  args: [path.join(ROOT, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`), ...args],
})

/** `script` lends a command a terminal. Its flags differ elsewhere. */
export const hasTerminal = process.platform === "linux" && fs.existsSync("/usr/bin/script")

const wordsOf = (line) => (typeof line === "string" ? line.split(" ") : line)
const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`

/** Someone with an empty home, in a project, who types commands: as one string, or as words. */
export function newUser(extraVariables = {}) {
  const { dir, home, cwd, project, stateDir, variables } = scratch(extraVariables)
  const settings = ({ env, ...options } = {}) => ({ cwd, env: { ...variables, ...env }, ...options })
  const attempt = (line, options) => run(process.execPath, [CLI, ...wordsOf(line)], settings(options))
  const ok = async (line, options) => succeeded(await attempt(line, options))
  const json = async (line, options) => JSON.parse((await attempt(["--json", ...wordsOf(line)], options)).stdout)

  function watch(program, args, options) {
    const child = spawn(program, args, settings(options))
    const seen = { stdout: "", stderr: "" }
    for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (seen[name] += text))
    const ended = once(child, "close").then(([code]) => ({ code, ...seen }))
    onTestFinished(() => (child.kill(), ended))
    const shows = (pattern) => until(pattern, () => (seen.stdout + seen.stderr).match(pattern))
    return { child, ended, shows, type: (text) => child.stdin.write(text) }
  }

  return {
    dir,
    home,
    cwd,
    stateDir,
    project,
    attempt,
    ok,
    json,
    start: (line, options) => watch(process.execPath, [CLI, ...wordsOf(line)], options),
    onTerminal(line, options) {
      const command = [process.execPath, CLI, ...wordsOf(line)].map(quoted).join(" ")
      return watch("script", ["-qec", `stty cols 100 rows 30; exec ${command}`, "/dev/null"], options)
    },
    userServers: (mcpServers) => write(path.join(home, "mcp.json"), { mcpServers }),
    projectServers: (mcpServers, file = ".mcp.json") => write(path.join(cwd, file), { mcpServers }),
    read: (...parts) => fs.readFileSync(path.resolve(cwd, ...parts), "utf8"),
    /** The entries that win their names. */
    async servers(options) {
      const { servers } = await json("list", options)
      return Object.fromEntries(
        servers.filter((server) => server.ownsName && !server.shadowedBy).map((server) => [server.name, server]),
      )
    },
    filesHolding: (text) =>
      fs
        .readdirSync(dir, { recursive: true })
        .filter((file) => fs.statSync(path.join(dir, file)).isFile())
        .filter((file) => fs.readFileSync(path.join(dir, file), "utf8").includes(text)),
  }
}
