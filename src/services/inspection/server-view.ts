import * as Effect from "effect/Effect"
import { isEnabled, transportOf } from "../../domain/entry.ts"
import type { ServerView } from "../../domain/overview.ts"
import { Role } from "../../domain/settings.ts"
import type { Status } from "../../domain/status.ts"
import { summarize } from "../../domain/summary.ts"
import { bytesOf, type ServerTools } from "../catalog/server-tools.ts"
import { isWritable } from "../desired/layers.ts"
import { Resolver } from "../desired/resolver.ts"
import type { Server } from "../desired/server.ts"
import { memoize } from "../memoize.ts"
import { Packages } from "../ports/packages.ts"
import { type BoundServer, type Snapshot, statusOf, toolsOf } from "../projects/snapshot.ts"
import { reportOn } from "../monitor/reports.ts"
import { Redactor } from "../secrets/redactor.ts"
import { loginKey, Vault } from "../secrets/vault.ts"
import { type Recalled, StatusFiles } from "../status/status-files.ts"

const declaredPart = memoize((inVault: ReadonlyArray<string>) =>
  memoize(
    ({
      name,
      declaredName,
      config,
      written,
      adjustment,
      id,
      revision,
      layer,
      shadowedBy,
      approval,
      variables,
    }: Server) => ({
      ...summarize(name, written, inVault),
      ...(variables && variables.length > 0 && { variables }),
      enabled: isEnabled(config),
      ...(adjustment && { adjustment: { file: adjustment.file, options: adjustment.options } }),
      ...(declaredName !== name && { declaredName }),
      id,
      revision,
      source: layer.source,
      scope: layer.scope,
      file: layer.file,
      writable: isWritable(layer),
      ...(shadowedBy && { shadowedBy: { name: shadowedBy.name, file: shadowedBy.layer.file } }),
      ...(approval && { approval }),
    }),
  ),
)

export const toolBytesOf = memoize(({ allowed }: ServerTools): number =>
  allowed.reduce((sum, serverTool) => sum + bytesOf(serverTool), 0),
)

const isHeld = ({ state }: Status): boolean => state === "disabled" || state === "untrusted"

/** A command has no state of its own to show. Without a host, only a failure is worth recalling: nothing is green. */
function recall(bound: BoundServer, { live, lastKnown }: Recalled): Status & { live: boolean; toolCount?: number } {
  const own = statusOf(bound)
  const report = reportOn(bound, live)
  if (isHeld(own) || bound.upstream?.state().wasTried) return { ...own, live: false }
  if (report && !isHeld(report.status)) return { ...report.status, live: true, toolCount: report.toolCount }
  const { state, error, checkedAt = "" } = reportOn(bound, lastKnown)?.status ?? own
  if (!bound.upstream || !error || checkedAt <= (own.checkedAt ?? "")) return { ...own, live: false }
  return { state: state === "unauthorized" ? state : "disconnected", error, checkedAt, live: false }
}

/** A server that is off has no upstream to tell its address, but may still have a login there. */
const launchesIfOn = Effect.fnUntraced(function* ({ servers, root }: Snapshot) {
  const { resolve } = yield* Resolver
  const off = servers.filter(
    (bound) =>
      "url" in bound.server.config &&
      statusOf(bound).state === "disabled" &&
      (!bound.server.shadowedBy || transportOf(bound.server.shadowedBy.config) === "none"),
  )
  const [found] = yield* Effect.partition(off, ({ server }) =>
    Effect.map(resolve(server, root), ({ launch }) => [server, launch] as const),
  )
  return new Map(found)
})

/** Gives the function that shows a project's servers as they are now. */
export const serverViewer = Effect.fnUntraced(function* (snapshot: Snapshot) {
  const { byName } = snapshot
  const recalled = (yield* Role) === "host" ? undefined : yield* (yield* StatusFiles).recall
  // An install outlives the process that began it, which then reports on it no more.
  const installOf = recalled && (yield* (yield* Packages).underWay)
  const inVault = (yield* Redactor).vaulted()
  const vault = yield* Effect.orElseSucceed((yield* Vault).read, () => undefined)
  const ifOn = vault && Object.keys(vault.logins).length > 0 ? yield* launchesIfOn(snapshot) : undefined
  return (bound: BoundServer): ServerView => {
    const { server, upstream } = bound
    const launch = upstream?.spec.launch ?? ifOn?.get(server)
    const serverTools = toolsOf(bound)
    const installing = launch && installOf?.(launch)
    return {
      ...declaredPart(inVault)(server),
      ownsName: byName.get(server.name)?.server === server,
      loggedIn: launch?.kind === "remote" && vault?.logins[loginKey(server.name, launch.url)]?.["tokens"] !== undefined,
      toolCount: serverTools.allowed.length,
      toolBytes: toolBytesOf(serverTools),
      withheldCount: upstream?.tools.catalog()?.withheld.length ?? 0,
      toolChanges: upstream?.tools.changes(),
      skipped: upstream?.tools.catalog()?.skipped,
      package: upstream?.status().package,
      ...(recalled ? recall(bound, recalled) : { ...statusOf(bound), live: true }),
      ...(installing && { state: "connecting", installing, error: undefined, live: true }),
    }
  }
})
