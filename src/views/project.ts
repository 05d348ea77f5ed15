import { activeEndpoint, type Endpoint } from "../domain/connection.ts"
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

export const awaitsApproval = ({ state }: ServerView): boolean => state === "untrusted"

/** Where a connection's server points now. */
export function endpointOf({ connections }: Overview, { name, source }: ServerView): Endpoint | undefined {
  const connection = source === "connection" ? connections.find((each) => each.name === name) : undefined
  return connection && activeEndpoint(connection)
}

/** Switched off by an entry in a higher file that does nothing else. */
export const isMasked = ({ servers }: Overview, { shadowedBy }: ServerView): boolean =>
  shadowedBy !== undefined &&
  servers.some(
    ({ name, file, transport }) => transport === "none" && name === shadowedBy.name && file === shadowedBy.file,
  )
