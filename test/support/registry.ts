// A stand-in for the MCP Registry on loopback, and things to list in it.
//
//   await using registry = await startRegistry([listed("com.example/sky", { packages: [npmPackage("sky")] })])
//   registry.url                               for DSH_MCP_REGISTRY
//   registry.publish(server, { status })       a new latest version, or a new status for one
//   registry.requests                          [URL]
//   registry.intercept = (url, response) => …  returns true if it has answered, or means never to
//   registry.host("a.mcpb", bytes)             a file behind a redirect, as a release has it; gives its address
//   registry.publishNpm(name, version)         a package that the real npx installs, given `registry.npmVariables(dir)`
import { execFileSync } from "node:child_process"
import { createHash } from "node:crypto"
import { once } from "node:events"
import fs from "node:fs"
import http from "node:http"
import os from "node:os"
import path from "node:path"
import { pathToFileURL } from "node:url"
import { zipSync } from "fflate"
import { write } from "./write.ts"

const OFFICIAL = "io.modelcontextprotocol.registry/official"

export const listed = (name, fields = {}) => ({ name, description: "A server.", version: "1.0.0", ...fields })

export const npmPackage = (identifier, fields = {}) => ({
  registryType: "npm",
  identifier,
  version: "1.0.0",
  transport: { type: "stdio" },
  ...fields,
})

export const remote = (url, fields = {}) => ({ type: "streamable-http", url, ...fields })

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex")

/** A program that runs the fixture server. Its `who` tool answers with `tag` and the arguments that it was given. */
export const serverProgram = (tag) => `#!${process.execPath}
process.argv[2] = JSON.stringify({ tag: JSON.stringify([${JSON.stringify(tag)}, ...process.argv.slice(2)]) })
import(${JSON.stringify(pathToFileURL(path.join(import.meta.dirname, "servers/stdio-main.ts")).href)})
`

/** An MCP Bundle with a Node server. */
export const bundle = (manifest = {}, files = {}) =>
  zipSync({
    "manifest.json": Buffer.from(
      JSON.stringify({
        manifest_version: "0.3",
        name: "notes",
        version: "1.0.0",
        description: "Keeps notes.",
        author: { name: "Example" },
        server: {
          type: "node",
          entry_point: "server/main.cjs",
          mcp_config: { command: "node", args: ["${__dirname}/server/main.cjs"] },
        },
        ...manifest,
      }),
    ),
    "server/main.cjs": Buffer.from(serverProgram(manifest.version ?? "1.0.0")),
    ...files,
  })

export async function startRegistry(servers = []) {
  /** By name: its versions, the latest last. */
  const versions = new Map()
  const files = new Map()
  const npm = new Map()
  let sorted

  function publish(server, { status = "active", updatedAt = new Date().toISOString(), ...meta } = {}) {
    const earlier = (versions.get(server.name) ?? []).filter((each) => each.server.version !== server.version)
    for (const { _meta } of earlier) _meta[OFFICIAL].isLatest = false
    versions.set(server.name, [
      ...earlier,
      { server, _meta: { [OFFICIAL]: { status, updatedAt, isLatest: true, ...meta } } },
    ])
    sorted = undefined
  }
  for (const server of servers) publish(server, { updatedAt: "2025-01-01T00:00:00Z" })

  /** As the official one: in the order of the names, with deleted ones only among changes. */
  function page(query) {
    const [since, search, cursor] = ["updated_since", "search", "cursor"].map((name) => query.get(name))
    const limit = Math.min(100, Number(query.get("limit") ?? 30))
    sorted ??= [...versions.keys()].sort((a, b) => (a < b ? -1 : 1))
    const found = []
    for (let at = cursor ? Number(cursor) : 0; at < sorted.length; at++) {
      const latest = versions.get(sorted[at]).at(-1)
      const { status, updatedAt } = latest._meta[OFFICIAL]
      if (since ? updatedAt <= since : status === "deleted") continue
      if (search && !sorted[at].toLowerCase().includes(search)) continue
      if (found.push(latest) === limit)
        return { servers: found, metadata: { count: limit, nextCursor: String(at + 1) } }
    }
    return { servers: found, metadata: { count: found.length } }
  }

  function answer({ pathname, searchParams }) {
    if (pathname === "/v0.1/servers") return page(searchParams)
    const [, name, version] =
      /^\/v0\.1\/servers\/([^/]+)\/versions\/([^/]+)$/.exec(pathname)?.map(decodeURIComponent) ?? []
    const all = versions.get(name) ?? []
    return name ? all.findLast(({ server }) => version === "latest" || server.version === version) : npm.get(pathname)
  }

  const listener = http.createServer(async (request, response) => {
    const url = new URL(request.url, registry.url)
    registry.requests.push(url)
    if (await registry.intercept?.(url, response, request)) return
    if (files.has(url.pathname)) {
      if (url.search) return response.end(files.get(url.pathname))
      return response.writeHead(302, { location: `${url.pathname}?signed` }).end()
    }
    const body = answer(url)
    response.writeHead(body ? 200 : 404, { "content-type": "application/json" }).end(JSON.stringify(body ?? {}))
  })
  await once(listener.listen(0, "127.0.0.1"), "listening")

  const registry = {
    url: `http://127.0.0.1:${listener.address().port}`,
    requests: [],
    intercept: undefined,
    publish,
    host(name, bytes) {
      files.set(`/files/${name}`, bytes)
      return `${registry.url}/files/${name}`
    },
    publishNpm(name, version) {
      const folder = fs.mkdtempSync(path.join(os.tmpdir(), "switchboard-npm-"))
      const manifest = { name, version, bin: { [name]: "main.cjs" } }
      write(path.join(folder, "package/package.json"), manifest)
      write(path.join(folder, "package/main.cjs"), serverProgram(version))
      const tarball = registry.host(`${name}-${version}.tgz`, execFileSync("tar", ["cz", "package"], { cwd: folder }))
      fs.rmSync(folder, { recursive: true })
      const all = { ...npm.get(`/${name}`)?.versions, [version]: { ...manifest, dist: { tarball } } }
      npm.set(`/${name}`, { name, versions: all, "dist-tags": { latest: version } })
    },
    npmVariables: (dir) => ({
      npm_config_registry: registry.url,
      npm_config_cache: path.join(dir, "npm"),
      npm_config_audit: "false",
      npm_config_update_notifier: "false",
    }),
    /** The requests for pages of the whole list, or of its changes. */
    pages: () => registry.requests.filter((url) => url.pathname === "/v0.1/servers" && !url.searchParams.has("search")),
    async [Symbol.asyncDispose]() {
      listener.close().closeAllConnections()
    },
  }
  return registry
}
