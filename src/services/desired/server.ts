import * as Result from "effect/Result"
import { adjusted } from "../../domain/adjustment.ts"
import { activeEndpoint, type Connection, endpointConfig } from "../../domain/connection.ts"
import type { Entry, EntryConfig, Options, Problem, Reconnect, Share } from "../../domain/entry.ts"
import type { ServerError } from "../../domain/errors.ts"
import type { Launch } from "../../domain/launch.ts"
import { nameKey } from "../../domain/names.ts"
import type { PendingApproval } from "../../domain/overview.ts"
import type { VariableSource } from "../../domain/secret-views.ts"
import { digest } from "../digest.ts"
import { memoize } from "../memoize.ts"
import { type ConfigLayer, connectionsLayer } from "./layers.ts"

/** The endpoint that a connection's server points at. */
export interface ActiveEndpoint {
  readonly label: string
  readonly confirm: boolean
  readonly switchId: string
}

/** An entry of the local scope that has no target. */
export interface Adjustment {
  readonly name: string
  readonly file: string
  readonly options: Options
}

/** Its `config` is what is in force: the entry as it is `written` in its file, with any adjustment. */
export interface Declared extends Entry {
  readonly written: EntryConfig
  readonly adjustment?: Adjustment | undefined
  readonly layer: ConfigLayer
  readonly id: string
  readonly revision: string
  readonly endpoint?: ActiveEndpoint | undefined
}

export function declare(layer: ConfigLayer, entry: Entry, endpoint?: ActiveEndpoint): Declared {
  const id = digest([layer.file, entry.name])
  return { ...entry, written: entry.config, layer, id, revision: digest([id, entry.config, endpoint]), endpoint }
}

/** Names the record of the tools that the user has accepted. */
export const reviewKeyOf = ({ id, endpoint }: Declared): string => digest([id, endpoint?.label])

/** Every entry with the name is adjusted, so the user's choices hold whichever of them wins. */
export function withAdjustments(
  declared: ReadonlyArray<Declared>,
  adjustments: ReadonlyArray<Adjustment>,
): Array<Declared> {
  if (adjustments.length === 0) return [...declared]
  const byName = new Map(adjustments.map((adjustment) => [nameKey(adjustment.name), adjustment]))
  const seen = new Set<Adjustment>()
  return declared.map((entry) => {
    const found = entry.layer.scope === "local" ? undefined : byName.get(nameKey(entry.name))
    if (!found) return entry
    // `enabled: false` masks nothing, so it is for the highest entry alone.
    const { enabled: _enabled, ...others } = found.options
    const adjustment = seen.has(found) ? { ...found, options: others } : found
    seen.add(found)
    const { options } = adjustment
    return {
      ...entry,
      adjustment,
      config: adjusted(entry.config, options),
      revision: digest([entry.revision, options]),
    }
  })
}

/** A connection as a server that points at its active endpoint. `file` is where connections are stored. */
export function declareConnection(file: string, connection: Connection): Declared {
  const layer = connectionsLayer(file)
  const { name, switchId } = connection
  const endpoint = activeEndpoint(connection)
  if (!endpoint) return declare(layer, { name, declaredName: name, config: { disabled: true } })
  const entry = { name, declaredName: name, config: endpointConfig(connection, endpoint) }
  return declare(layer, entry, { label: endpoint.label, confirm: endpoint.confirm, switchId })
}

/** Who uses one instance. A document search and a connection keep no conversation's state. */
export const shareOf = ({ layer, config }: Declared): Share =>
  layer.kind === "connections" || "docs" in config ? "all" : (config.share ?? "project")

/** A user's entry has a log for each project that runs it. */
export const logIdOf = (declared: Declared, root: string): string =>
  declared.layer.scope === "project" || shareOf(declared) === "all" ? declared.id : digest([declared.id, root])

/** All that an upstream is made from. */
export interface UpstreamSpec {
  /** Specs with one key share one upstream. */
  readonly key: string
  /** What the tool list depends on, apart from local files. */
  readonly catalogKey: string
  /** Names the tools that the user has accepted. None for a document search, whose tools are ours, or for a draft. */
  readonly reviewKey: string | undefined
  readonly server: string
  /** The same for one entry in every project. */
  readonly entryId: string
  readonly logId: string
  /** The root of the project that it runs for, unless all share it. */
  readonly project: string | undefined
  readonly share: Share
  /** False for a document search and a connection. */
  readonly mayKeepState: boolean
  /** Its instance that was used last outlasts the idle time. */
  readonly staysUp: boolean
  readonly launch: Launch
  /** The folder that it is offered as its root. */
  readonly root: string | undefined
  readonly startupTimeoutMs: number
  readonly idleTimeoutMs: number
  readonly reconnect: Required<Reconnect>
  readonly isConnection: boolean
}

export interface Server extends Declared {
  /** What to run, or why nothing runs. */
  readonly spec: Result.Result<UpstreamSpec, ServerError>
  /** False for a project's entry that is not approved as it is now, even if it is off. */
  readonly isTrusted: boolean
  readonly variables?: ReadonlyArray<VariableSource> | undefined
  readonly shadowedBy?: Declared | undefined
  readonly approval?: PendingApproval | undefined
  /** A fault in a higher layer, which may hide the entry that has this name. */
  readonly heldBy?: Problem | undefined
}

/** Such an entry takes its name from nobody. One that was approved and has changed keeps its name, and waits. */
export const wasNeverApproved = ({ approval }: Server): boolean => approval !== undefined && !approval.changes

/**
 * Equal for as long as calls reach the same program or address with the same credentials. For a connection it also
 * changes with a switch there and back. Undefined if the server may not run.
 */
export const destinationOf = memoize(({ spec, endpoint }: Server): string | undefined => {
  if (Result.isFailure(spec)) return undefined
  const { launch } = spec.success
  return digest([endpoint?.switchId, launch.kind === "plugin" ? launch.folder : launch])
})
