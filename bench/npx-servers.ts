// The MCP project's reference servers as users declare them, from a registry on loopback.
import fs from "node:fs"
import { createRequire } from "node:module"
import os from "node:os"
import path from "node:path"
import { PATH, ROOT } from "../test/support/install.ts"
import { startNpmRegistry } from "../test/support/npm-registry.ts"
import { run, succeeded } from "../test/support/processes.ts"
import { range } from "./servers.ts"

/** There is one memory server, so that a message about its tools points at one entry, as it would for a user. */
const [FIRST, ...OTHERS] = ["memory", "sequential-thinking", "everything", "filesystem"]
const packageOf = (kind: string): string => `@modelcontextprotocol/server-${kind}`

/** The folders of a package and of all that it depends on, as this checkout has them. */
function collect(name: string, from: string, folders: Set<string>): void {
  const candidates = createRequire(path.join(from, "index.js")).resolve.paths(`${name}/`) ?? []
  const found = candidates.map((folder) => path.join(folder, name)).find((folder) => fs.existsSync(folder))
  const folder = found && fs.realpathSync(found)
  if (!folder || folders.has(folder)) return
  folders.add(folder)
  const manifest = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"))
  const { dependencies, peerDependencies } = manifest
  for (const each of Object.keys({ ...dependencies, ...peerDependencies })) collect(each, folder, folders)
}

/** Entries for `count` servers, whose four packages npx has installed into a scratch cache. */
export async function startNpxServers(count: number) {
  using cleanups = new DisposableStack()
  const registry = cleanups.use(await startNpmRegistry())
  const scratch = cleanups.use(fs.mkdtempDisposableSync(path.join(os.tmpdir(), "switchboard-npm-"))).path
  const variables = registry.variables(scratch)
  const packages = [FIRST, ...OTHERS].map(packageOf)
  const folders = new Set<string>()
  for (const name of packages) collect(name, ROOT, folders)
  for (const folder of folders) registry.republish(folder)
  for (const name of packages) {
    const env = { PATH, HOME: scratch, ...variables }
    succeeded(await run("npx", ["-y", `--package=${name}`, "--call=exit"], { cwd: scratch, env }))
  }

  function entry(index: number) {
    const kind = index === 0 ? FIRST : OTHERS[index % OTHERS.length]
    const args = ["-y", packageOf(kind), ...(kind === "filesystem" ? [scratch] : [])]
    // The copy's number keeps entries from sharing a process or a tool list.
    return [`s${index}`, { command: "npx", args, env: { ...variables, COPY: String(index) } }]
  }
  const kept = cleanups.move()
  return { entries: Object.fromEntries(range(count).map(entry)), [Symbol.dispose]: () => kept.dispose() }
}
