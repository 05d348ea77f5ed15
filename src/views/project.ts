import { activeEndpoint, type Endpoint } from "../domain/connection.ts"
import type { Problem } from "../domain/entry.ts"
import { nameKey } from "../domain/names.ts"
import type { Overview, ServerView } from "../domain/overview.ts"

/** The project that a view shows. `stale` is set while the host does not answer. */
export interface Project extends Overview {
  readonly cwd: string
  readonly stale: boolean
}

export interface InProject {
  readonly project: Project
}

export interface OfServer extends InProject {
  readonly server: ServerView
}

export type HomeTab = "servers" | "discover" | "connections" | "history" | "search" | "access" | "upkeep"
export type AddTab = "form" | "paste" | "import" | "plugin"

export type Route =
  | { readonly to: "home"; readonly tab: HomeTab }
  | { readonly to: "add"; readonly tab: AddTab }
  | { readonly to: "detail"; readonly id: string }
  | { readonly to: "edit"; readonly server: ServerView }

export interface Navigating {
  readonly go: (route: Route) => void
}

export const mayRun = ({ state }: ServerView): boolean => state !== "disabled" && state !== "untrusted"

/** Its file, `.mcp.json`, is never written. */
export const isOnlyAdjusted = ({ source }: ServerView): boolean => source === "cc-project"

/** A change of its entry would reach other projects or other people. */
export const isShared = (server: ServerView): boolean =>
  server.scope !== "local" && server.source !== "sole-config" && !isOnlyAdjusted(server)

export const awaitsApproval = ({ state }: ServerView): boolean => state === "untrusted"

/** Where a connection's server points now. */
export function endpointOf({ connections }: Overview, { name, source }: ServerView): Endpoint | undefined {
  const connection = source === "connection" ? connections.find((each) => each.name === name) : undefined
  return connection && activeEndpoint(connection)
}

/** The entry in a higher file that does nothing but switch this one off. */
export const maskOf = ({ servers }: Overview, { shadowedBy }: ServerView): ServerView | undefined =>
  shadowedBy &&
  servers.find(
    ({ name, file, transport }) => transport === "none" && name === shadowedBy.name && file === shadowedBy.file,
  )

export const isMasked = (project: Overview, server: ServerView): boolean => maskOf(project, server) !== undefined

/** A mask is part of the row of the server that it switches off, and has a row only if there is none. */
export function rowsOf({ servers }: Overview): ReadonlyArray<ServerView> {
  const names = new Set(servers.flatMap(({ name, transport }) => (transport === "none" ? [] : nameKey(name))))
  return servers.filter(({ name, transport }) => transport !== "none" || !names.has(nameKey(name)))
}

/** Such as a misspelt key in its entry, or in the user's adjustment of it. */
export const isAbout = ({ server, file }: Problem, { name, ...entry }: ServerView): boolean =>
  server === name && (file === entry.file || file === entry.adjustment?.file)
