import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import { activeEndpoint, type Connection, missingHalf } from "../../domain/connection.ts"
import { isEnabled } from "../../domain/entry.ts"
import { LIMITS } from "../../domain/limits.ts"
import { type Overview, serverNamed } from "../../domain/overview.ts"
import { CALL_TOOL, definitionOf, SEARCH_TOOL } from "../../domain/own-tools.ts"
import type { InProject, InstanceRef, Search, ServerRef } from "../../domain/requests.ts"
import { maskSecrets } from "../../domain/secrets.ts"
import { type PluginSettings, Role, Settings } from "../../domain/settings.ts"
import type { Incident } from "../../domain/status.ts"
import { summarize } from "../../domain/summary.ts"
import { Incidents } from "../background/incidents.ts"
import { bytesOf } from "../catalog/server-tools.ts"
import { RestChecks } from "../checks/rest-checks.ts"
import { profileOf } from "../desired/layers.ts"
import { logIdOf, wasNeverApproved } from "../desired/server.ts"
import { TrustStore } from "../desired/trust-store.ts"
import { Environment } from "../ports/environment.ts"
import { Projects } from "../projects/projects.ts"
import { type Snapshot, toolsOf } from "../projects/snapshot.ts"
import { budgetFor, chooseTools, roomBeside } from "../session/exposure.ts"
import { visibleServersOf } from "../session/visible-servers.ts"
import { searchTools } from "../session/tool-search.ts"
import { Redactor } from "../secrets/redactor.ts"
import { ServerLogs } from "../status/server-logs.ts"
import { StatusCache } from "../status/status-cache.ts"
import { pick, snapshotOf } from "../projects/lookup.ts"
import { StatusFiles } from "../status/status-files.ts"
import { type PatchFile, PatchFiles } from "../transfer/patch-files.ts"
import { serverViewer, toolBytesOf } from "./server-view.ts"

function maskConnection(connection: Connection, inVault: ReadonlyArray<string>): Connection {
  const { notSecret } = connection.options
  const endpoints = connection.endpoints.map((endpoint) => {
    const { url, headers } = maskSecrets({ url: endpoint.baseUrl, headers: endpoint.headers, notSecret }, inVault)
    return { ...endpoint, baseUrl: url, headers }
  })
  const checks = Record.map(connection.checks, (url) => maskSecrets({ url, notSecret }, inVault).url)
  return { ...connection, endpoints, checks, active: activeEndpoint(connection)?.label }
}

function contextOf(snapshot: Snapshot, settings: PluginSettings): Overview["context"] {
  const visibleServers = visibleServersOf(snapshot, false)
  const allBytes = visibleServers.reduce((sum, visible) => sum + toolBytesOf(toolsOf(visible)), 0)
  const listed = chooseTools(visibleServers, settings, { preferred: [], loaded: new Set() }, roomBeside(0))
  const listedBytes = listed.reduce((sum, serverTool) => sum + bytesOf(serverTool), 0)
  const searchBytes = listedBytes < allBytes ? JSON.stringify([SEARCH_TOOL, CALL_TOOL].map(definitionOf)).length : 0
  return {
    exposure: settings.exposure,
    budgetBytes: budgetFor(visibleServers, settings),
    allBytes,
    sentBytes: listedBytes + searchBytes,
  }
}

const build = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  patches: ReadonlyArray<PatchFile>,
  incidents: ReadonlyArray<Incident>,
) {
  const { resultsOf } = yield* RestChecks
  const inVault = (yield* Redactor).vaulted()
  const isOurs = (name: string): boolean => {
    const server = snapshot.byName.get(name)?.server
    return server !== undefined && !wasNeverApproved(server) && !server.shadowedBy && isEnabled(server.config)
  }
  const servers = snapshot.servers.map(yield* serverViewer(snapshot))
  return {
    root: snapshot.root,
    profile: profileOf(yield* Environment),
    servers,
    problems: snapshot.problems,
    incidents,
    hostRows: patches.flatMap(({ file, profile, rows }) =>
      rows.map(({ name, config, migratable }) => ({
        ...summarize(name, config, inVault),
        file,
        profile,
        migratable,
        hidden: isOurs(name),
      })),
    ),
    connections: snapshot.connections.map((connection) => {
      const { state, error } = serverNamed(servers, connection.name) ?? {}
      const results = resultsOf(connection)
      const half = missingHalf(connection, { ok: state === "connected", error }, results)
      return { ...maskConnection(connection, inVault), results, ...(half && { missingHalf: half }) }
    }),
    context: contextOf(snapshot, yield* Settings),
  } satisfies Overview
})

const latest = new WeakMap<Snapshot, { readonly inputs: ReadonlyArray<unknown>; readonly overview: Overview }>()

/** In a host, the same object until something in it changes. A command's depends on other processes' files. */
export const overviewOf = Effect.fnUntraced(function* (snapshot: Snapshot) {
  const patches = yield* (yield* PatchFiles).current
  const own = yield* (yield* Incidents).current
  const incidents = (yield* Role) === "host" ? own : [...(yield* (yield* StatusFiles).recall).incidents, ...own]
  const inputs = [
    yield* (yield* StatusCache).current,
    yield* (yield* RestChecks).current,
    incidents,
    ...patches.map(({ rows }) => rows),
    ...snapshot.servers.map(({ upstream }) => upstream?.tools.changes()),
  ]
  const known = latest.get(snapshot)
  if (known && inputs.every((input, at) => input === known.inputs[at])) return known.overview
  const overview: Overview = yield* build(snapshot, patches, incidents)
  if ((yield* Role) === "host") latest.set(snapshot, { inputs, overview })
  return overview
})

export const overview = (request: InProject) => Effect.flatMap(snapshotOf(request), overviewOf)

export const get = Effect.fnUntraced(function* (ref: ServerRef) {
  const snapshot = yield* snapshotOf(ref)
  return (yield* serverViewer(snapshot))(yield* pick(snapshot, ref))
})

export const logs = Effect.fnUntraced(function* (ref: InstanceRef) {
  const snapshot = yield* snapshotOf(ref)
  const { server, upstream } = yield* pick(snapshot, ref)
  // What it logged while all projects shared it stands under the entry's own id.
  const ids = new Set([server.id, upstream?.spec.logId ?? logIdOf(server, snapshot.root)])
  const lines = (yield* Effect.forEach(ids, (yield* ServerLogs).read)).flat()
  return lines
    .filter(({ instance }) => (ref.instance ?? instance) === instance)
    .sort((a, b) => a.at.localeCompare(b.at))
    .slice(-LIMITS.logLines)
})

export const search = Effect.fnUntraced(function* (request: InProject & Search) {
  const snapshot = yield* snapshotOf(request)
  const { hits, unavailable } = yield* searchTools(snapshot, false, request, yield* serverViewer(snapshot))
  const tools = hits.map(({ server, tool: { name, description, inputSchema } }) => ({
    server,
    tool: name,
    description,
    inputSchema,
  }))
  return { tools, unavailable }
})

/** The projects that have agents or approvals, this process's own first. */
export const projects = Effect.fnUntraced(function* () {
  const { rootOf, snapshots } = yield* Projects
  const approved = yield* Effect.orElseSucceed((yield* TrustStore).read, () => ({}))
  return [...new Set([yield* rootOf(undefined), ...snapshots().map(({ root }) => root), ...Object.keys(approved)])]
})
