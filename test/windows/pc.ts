// A user's Windows PC, under Wine. Its home and its project have spaces and Chinese in their names.
//
//   const pc = await createPc()                 // removed when the test ends
//   await pc.cli(["list"], { cwd, env, input }) // { code, stdout, stderr }; `cwd` and `env` as Windows sees them
//   await pc.json(["list"])                     // of a command that must succeed
//   const chat = await pc.headless()            // see ../support/chat.ts
//   pc.running()                                // the command lines of the processes that name a file of this PC
import { spawn, spawnSync } from "node:child_process"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import { onTestFinished } from "vitest"
import { openChat, startsWith } from "../support/chat.ts"
import { addPlugin, makeOnce, PACKAGE, ROOT, tarball } from "../support/install.ts"
import { startModel } from "../support/model.ts"
import { succeeded } from "../support/processes.ts"
import { write } from "../support/write.ts"
import { NODE_FOLDER, PACKAGES, wineVariables } from "./wine.ts"

/** Wine shows the whole file system as drive Z. */
export const onWindows = (file, drive = "Z") => `${drive}:${file.replaceAll("/", "\\")}`

const installedHome = () =>
  makeOnce(path.join(path.dirname(tarball()), "windows-home"), (home) =>
    addPlugin(home, "headless", tarball(), ["--os=win32", "--cpu=x64"]),
  )

export async function createPc(variables = {}) {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "switchboard-pc-")))
  const [user, project] = [path.join(dir, "张 三"), path.join(dir, "我的 项目")]
  const home = path.join(user, ".dsh")
  fs.cpSync(installedHome(), home, { recursive: true, verbatimSymlinks: true })
  fs.mkdirSync(path.join(project, ".git"), { recursive: true })
  // To Windows programs this link is a plain folder.
  fs.symlinkSync(path.join(ROOT, "node_modules"), path.join(user, "node_modules"))
  const plugin = path.join(home, "profiles/headless/node_modules", PACKAGE)

  const model = await startModel()
  const started = []
  onTestFinished(async () => {
    await Promise.all(started.map(({ kill }) => kill()))
    model.close()
    fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 })
  })

  const env = {
    ...wineVariables(),
    NODE_OPTIONS: `--require ${JSON.stringify(onWindows(path.join(import.meta.dirname, "preload.cjs")))}`,
    DSH_HOME: onWindows(home),
    DSH_TELEMETRY_DISABLED: "1",
    DSH_MCP_REGISTRY: "off",
    DEEPSEEK_API_KEY: "stand-in",
    DEEPSEEK_BASE_URL: model.url,
    DEEPSEEK_SEARCH_BASE_URL: model.url,
    ...variables,
  }

  /** Starts Node. Its streams are files, because it cannot open a Unix pipe. */
  function node(args, { cwd = onWindows(project), input = "", nodeFlags = [], ...options } = {}) {
    const files = [input, "", ""].map((text) => write(path.join(dir, "streams", randomUUID()), text))
    const stdio = files.map((file) => fs.openSync(file, "r+"))
    const child = spawn("wine", [`${NODE_FOLDER}\\node.exe`, ...nodeFlags, ...args], {
      cwd: dir,
      env: { ...env, START_IN: cwd, ...options.env },
      stdio,
    })
    stdio.forEach((descriptor) => fs.closeSync(descriptor))
    const [stdout, stderr] = files.slice(1).map((file) => () => fs.readFileSync(file, "utf8"))
    const exited = once(child, "exit").then(([code]) => ({ code, stdout: stdout(), stderr: stderr() }))
    /** Ends it with no chance to clean up, as the Task Manager does. */
    function kill() {
      child.kill("SIGKILL")
      return exited
    }
    started.push({ kill })
    return { exited, stdout, kill }
  }

  const startCli = (args, options?) => node([onWindows(path.join(plugin, "lib/cli.js")), ...args], options)
  const cli = (args, options?) => startCli(args, options).exited

  return {
    dir,
    home,
    project,
    env,
    node,
    startCli,
    cli,
    json: async (args, options?) => JSON.parse(succeeded(await cli([args[0], "--json", ...args.slice(1)], options))),
    userServers: (mcpServers) => write(path.join(home, "mcp.json"), { mcpServers }),

    running: () =>
      spawnSync("pgrep", ["--full", "--list-full", path.basename(dir)], { encoding: "utf8" })
        .stdout.split("\n")
        .filter(Boolean),

    async headless(options = {}) {
      const dsh = onWindows(path.join(user, "node_modules/@deepseek-ai/dsh/lib/bin.js"))
      // The checkout has the host's addons for this system only.
      const withAddons = { ...options, env: { NODE_PATH: onWindows(PACKAGES), ...options.env } }
      const host = node([dsh, "--profile", "headless", "你好"], withAddons)
      const alive = new AbortController()
      void host.exited.then(({ code, stderr }) => alive.abort(new Error(`The host exited (${code}):\n${stderr}`)))
      return { ...(await openChat(model, startsWith("你好"), alive.signal)), host }
    },
  }
}
