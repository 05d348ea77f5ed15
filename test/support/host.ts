// The packed plugin in the real host, in a scratch home, with the test as the model. Build first.
//
//   await using world = await createWorld()            // { plugin: false } for the bare host
//   world.userServers({ all: realServer("everything") })
//   world.patch({ config: { exposure: "all" }, plainServers: { plain: realServer("memory") } })
//   await world.cli(["list", "--json"])                // { code, stdout, stderr }
//
//   const chat = await world.headless({ prompt })      // resolves at the first model request; see chat.ts
//   chat.names(); await chat.call("mcp__all__echo", { message: "hi" }); await chat.step([a, {}], [b, {}])
//   chat.host.children(); await chat.end()             // { code, stdout, stderr }
//
//   const web = await world.web()                      // see host-web.ts and host-process.ts
//   const session = await web.open({ cwd })            // a chat, with say(), cancel(), nextAsk() and command()
//   await web.api.get("servers", { cwd }); await web.api.post("servers/test", {})
//   await web.reload(); await web.unload(); await web.evaluate((ctx) => ctx.get("agents").list().length)
//
// `world.model.script = (body) => reply` answers every request by itself, as a browser test needs; see model.ts.
// With SWITCHBOARD_HOST set, the host is a stand-in for that later generation, and `HOST` describes it.
/// <reference lib="esnext" />
import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import { pathToFileURL } from "node:url"
import { openChat, startsWith } from "./chat.ts"
import { startHost } from "./host-process.ts"
import { driveWeb } from "./host-web.ts"
import { installedHome, NODE, PACKAGE, PATH, ROOT } from "./install.ts"
import { startModel } from "./model.ts"
import { run } from "./processes.ts"
import { until } from "./until.ts"
import { write } from "./write.ts"

export { HOST } from "./later-hosts/generations.js"
export { NODE, ROOT, until, write }

const ROW = "mcp-switchboard"
const PROBE = { id: "probe", name: pathToFileURL(path.join(import.meta.dirname, "host-probe.js")).href }

/** A patch row that lets the model see images. */
export const VISION = {
  id: "llm-deepseek",
  config: { models: [{ id: "deepseek-v4-flash", inputModalities: ["text", "image"] }] },
}

/** An entry for `@modelcontextprotocol/server-<kind>`: everything, filesystem, memory or sequential-thinking. */
export const realServer = (kind, ...args) => ({
  command: NODE,
  args: [path.join(ROOT, `node_modules/@modelcontextprotocol/server-${kind}/dist/index.js`), ...args],
})

/** An entry whose tools are never listed, so that `mcp_call` is. Later hosts run only the tools that are listed. */
export const UNLISTED = { command: "no-such-program" }

const plainRow = ([serverName, entry]) => ({
  id: `plain-${serverName}`,
  name: "@deepseek-ai/dsh-mcp-client",
  config: { serverName, transport: entry.url ? "streamable-http" : "stdio", ...entry },
})

/** Runs in the host. The loader drops a fiber before its disposal ends, so the last one is kept to wait for. */
async function isLoaded(ctx, row) {
  const ACTIVE = 2
  const { fiber } = [...ctx.get("loader").entries()].find((entry) => entry.options.id === row)
  if (fiber) globalThis.lastFiber = fiber
  await globalThis.lastFiber?.await()
  return fiber?.state === ACTIVE
}

/** `packed` is the tarball of another build of the plugin. */
export async function createWorld({ plugin = true, packed, env: extraEnv = {}, record = true } = {}) {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "switchboard-world-")))
  const home = path.join(dir, "home")
  if (plugin) fs.cpSync(installedHome(packed), home, { recursive: true, verbatimSymlinks: true })
  const model = await startModel({ record })
  const cleanups = new AsyncDisposableStack()
  cleanups.defer(() => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 }))
  cleanups.defer(model.close)
  const env = {
    PATH,
    HOME: dir,
    LANG: "en_US.UTF-8",
    DSH_HOME: home,
    DSH_TELEMETRY_DISABLED: "1",
    DSH_MCP_REGISTRY: "off",
    DEEPSEEK_API_KEY: "stand-in",
    DEEPSEEK_BASE_URL: model.url,
    DEEPSEEK_SEARCH_BASE_URL: model.url,
    ...extraEnv,
  }

  function project(name) {
    fs.mkdirSync(path.join(dir, name, ".git"), { recursive: true })
    return path.join(dir, name)
  }
  const cwd = project("project")

  const patches = { config: undefined, disabled: false, plainServers: {}, rows: [] }
  /** Changes the given parts of the home's patch file, which a running host follows. */
  function patch(changes) {
    const { config, disabled, plainServers, rows } = Object.assign(patches, changes)
    const ours = config || disabled ? [{ id: ROW, config, disabled }] : []
    const insert = [PROBE, ...Object.entries(plainServers).map(plainRow)]
    const file = path.join(home, "cordis.patch.yml")
    fs.renameSync(write(`${file}.draft`, [...ours, { insert }, ...rows]), file)
  }
  patch({})

  function host(args, options = {}) {
    // The stand-ins do not simulate a later plain client, so a bare host is always the real one.
    const started = startHost(args, { cwd, simulated: plugin, ...options, env: { ...env, ...options.env } })
    cleanups.defer(() => started.stop())
    async function setLoaded(loaded) {
      await started.evaluate(isLoaded, ROW)
      const follow = () => {
        patch({ disabled: !loaded })
        return until(
          "the host to follow its patch",
          async () => (await started.evaluate(isLoaded, ROW)) === loaded,
          10_000,
        )
      }
      // Just after boot, the host's watcher can miss a write.
      await follow().catch(follow).catch(follow)
    }
    const [load, unload] = [() => setLoaded(true), () => setLoaded(false)]
    return { ...started, load, unload, reload: () => unload().then(load) }
  }

  const cliProgram = path.join(home, "profiles/headless/node_modules", PACKAGE, "lib/cli.js")

  const dispose = () => cleanups.disposeAsync()

  return {
    dir,
    home,
    cwd,
    env,
    model,
    cliProgram,
    project,
    patch,
    host,
    userServers: (mcpServers) => write(path.join(home, "mcp.json"), { mcpServers }),
    projectServers: (mcpServers, root = cwd) => write(path.join(root, ".dsh/mcp.json"), { mcpServers }),
    /** Options: `cwd`, `env`, and `input` for stdin. */
    cli: (args, options = {}) => run(NODE, [cliProgram, ...args], { cwd, ...options, env: { ...env, ...options.env } }),

    async headless({ prompt = "Hello.", ...options } = {}) {
      const startedAt = performance.now()
      const running = host(["--profile", "headless", prompt], options)
      const chat = await openChat(model, startsWith(prompt), running.signal)
      function end(text) {
        chat.finish(text)
        return running.exited
      }
      return { ...chat, host: running, bootMs: performance.now() - startedAt, end }
    },

    async web({ flags = [], ...options } = {}) {
      const running = host(["web", "--no-open", "--host", "127.0.0.1", "--port", "0", ...flags], options)
      return { ...running, ...(await driveWeb(running, model, cwd)) }
    },

    /** Runs `cleanup` when the world ends, before anything that was started earlier stops. */
    defer: (cleanup) => cleanups.defer(cleanup),
    dispose,
    [Symbol.asyncDispose]: dispose,
  }
}
