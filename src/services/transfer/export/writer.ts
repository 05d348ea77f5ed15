import type { JsonObject } from "../../../domain/catalog.ts"
import { isEnabled, type RemoteConfig, type StdioConfig, type Transport } from "../../../domain/entry.ts"
import type { ToolLists } from "./tool-lists.ts"
import type { Syntax } from "./variables.ts"

export type Portable = StdioConfig | RemoteConfig

/** A server on its way out: its variables in the client's spelling, and no secret in it. */
export interface Outgoing {
  readonly name: string
  readonly config: Portable
  readonly tools: ToolLists
  /** Each `${input:id}` in it, with its default. */
  readonly inputs: ReadonlyMap<string, string | undefined>
}

/** Writes one client's file. A key without a value is left out, and so is an object that is then empty. */
export interface Writer {
  readonly file: string
  readonly variables: Syntax
  readonly lacks?: ReadonlyArray<Transport>
  readonly hasSwitch?: boolean
  /** Changes what the client can only say in another way, before its variables are respelled. */
  readonly adapt?: (config: Portable) => Portable
  readonly write: (servers: ReadonlyArray<Outgoing>) => JsonObject
  /** Tool rules that the client reads from another file. */
  readonly beside?: { readonly file: string; readonly write: (servers: ReadonlyArray<Outgoing>) => JsonObject }
}

export const byName = (servers: ReadonlyArray<Outgoing>, entryOf: (server: Outgoing) => JsonObject): JsonObject =>
  Object.fromEntries(servers.map((server) => [server.name, entryOf(server)]))

export const some = <A>(list: ReadonlyArray<A>): ReadonlyArray<A> | undefined => (list.length > 0 ? list : undefined)

export const seconds = (ms: number | undefined): number | undefined => ms && ms / 1000

export const ifOff = <A>(config: Portable, value: A): A | undefined => (isEnabled(config) ? undefined : value)

/** For a client that must be told, where we would try HTTP and then SSE. */
export const typeOf = ({ type, url }: RemoteConfig): "http" | "sse" =>
  type ?? (/\/sse\/?(?:\?|$)/.test(url) ? "sse" : "http")

export const program = ({ command, args, env }: StdioConfig): JsonObject => ({ command, args, env })

/** The port of a redirect address, for a client that builds the rest itself. */
export function callbackPort({ oauth }: RemoteConfig): number | undefined {
  const port = URL.parse((oauth && oauth.redirectUri) || "")?.port
  return port ? Number(port) : undefined
}
