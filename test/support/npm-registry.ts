// An npm registry on loopback, for the real npm.
//
//   using registry = await startNpmRegistry()
//   registry.publish({ name: "sky", version: "1.0.0" })      // an MCP server; see npm-server.cjs
//   registry.variables(dir)                                   // what points npm at it, with a cache in `dir`
//   registry.requests                                         // the paths asked for so far
//   const release = registry.hold(/\.tgz$/)                   // such requests wait until then
//   registry.isDown = true                                    // connections are cut
import { execFileSync } from "node:child_process"
import { createHash } from "node:crypto"
import { once } from "node:events"
import fs from "node:fs"
import http from "node:http"
import os from "node:os"
import path from "node:path"
import { write } from "./write.ts"

const SERVER = fs.readFileSync(path.join(import.meta.dirname, "servers/npm-server.cjs"), "utf8")

/** `filesAt` is where the registry says that its tarballs are. */
export async function startNpmRegistry({ filesAt = "" } = {}) {
  const packuments = new Map()
  const tarballs = new Map()
  const holds = new Set()

  const server = http.createServer(async ({ url, socket }, response) => {
    if (registry.isDown) return void socket.destroy()
    const asked = decodeURIComponent(url)
    registry.requests.push(asked)
    for (const { pattern, released } of holds) if (pattern.test(asked)) await released
    const packument = packuments.get(asked.slice(1))
    const body = packument ? JSON.stringify(packument) : tarballs.get(asked)
    response.writeHead(body ? 200 : 404, packument && { "content-type": "application/json" }).end(body ?? "{}")
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  const url = `http://127.0.0.1:${server.address().port}`

  /** `fill` writes the package into the folder that it is given. */
  function add(fill) {
    const work = fs.mkdtempSync(path.join(os.tmpdir(), "switchboard-package-"))
    fill(path.join(work, "package"))
    const manifest = JSON.parse(fs.readFileSync(path.join(work, "package/package.json"), "utf8"))
    const tarball = execFileSync("tar", ["czf", "-", "package"], { cwd: work, maxBuffer: 2 ** 28 })
    fs.rmSync(work, { recursive: true })
    const { name, version } = manifest
    const file = `${filesAt}/${name}/-/${version}.tgz`
    const dist = { tarball: url + file, integrity: `sha512-${createHash("sha512").update(tarball).digest("base64")}` }
    const versions = { ...packuments.get(name)?.versions, [version]: { ...manifest, dist } }
    tarballs.set(file, tarball)
    packuments.set(name, { name, versions, "dist-tags": { latest: version } })
  }

  const registry = {
    url,
    requests: [],
    isDown: false,
    publish: (manifest, files = {}) =>
      add((folder) => {
        const all = { "package.json": { version: "1.0.0", bin: "main.cjs", ...manifest }, "main.cjs": SERVER, ...files }
        for (const [file, content] of Object.entries(all)) write(path.join(folder, file), content)
      }),
    /** Publishes a package that is installed in `from`. */
    republish: (from) =>
      add((folder) => {
        fs.cpSync(from, folder, { recursive: true, filter: (file) => file !== path.join(from, "node_modules") })
      }),
    hold(pattern) {
      const { promise: released, resolve } = Promise.withResolvers()
      holds.add({ pattern, released })
      return resolve
    },
    downloads: () => registry.requests.filter((asked) => asked.endsWith(".tgz")),
    variables: (dir) => ({
      npm_config_registry: url,
      npm_config_cache: path.join(dir, "npm"),
      npm_config_prefix: path.join(dir, "global"),
      npm_config_audit: "false",
      npm_config_update_notifier: "false",
      npm_config_fetch_retries: "0",
    }),
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  }
  return registry
}
