import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import { Options, type RemoteConfig, StringMap } from "./entry.ts"
import { invalid, type InvalidInput, type ServerError } from "./errors.ts"
import { QMT, QMT_CHECKS } from "./qmt.ts"
import type { Reason } from "./reason.ts"
import { connectionReason } from "./reasons/connection.ts"
import type { CheckResult } from "./status.ts"

export const Endpoint = Schema.Struct({
  label: Schema.String,
  baseUrl: Schema.String,
  headers: StringMap,
  /** Ask before every tool that is not read-only. */
  confirm: Schema.Boolean,
})
export type Endpoint = typeof Endpoint.Type

export const Connection = Schema.Struct({
  name: Schema.String,
  mcpPath: Schema.String,
  endpoints: Schema.Array(Endpoint),
  active: Schema.optional(Schema.String),
  default: Schema.optional(Schema.String),
  /** Named GET paths. */
  checks: StringMap,
  options: Options,
  /** New at every switch, so that a switch there and back is still seen. */
  switchId: Schema.String,
})
export type Connection = typeof Connection.Type

export const newConnection = (name: string): Connection => ({
  name,
  mcpPath: "/mcp",
  endpoints: [],
  checks: name === QMT ? QMT_CHECKS : {},
  options: {},
  switchId: "",
})

export const findEndpoint = (connection: Connection, label: string | undefined): Endpoint | undefined =>
  connection.endpoints.find((endpoint) => endpoint.label === label)

export const activeEndpoint = (connection: Connection): Endpoint | undefined =>
  findEndpoint(connection, connection.active) ?? findEndpoint(connection, connection.default) ?? connection.endpoints[0]

/** The endpoint that a starting host takes. */
export const startingEndpoint = (connection: Connection): Endpoint | undefined =>
  findEndpoint(connection, connection.default) ?? activeEndpoint(connection)

function splitQuery(address: string): [path: string, query: string] {
  const at = address.indexOf("?")
  return at < 0 ? [address, ""] : [address.slice(0, at), address.slice(at + 1)]
}

export function joinUrl(baseUrl: string, path: string): string {
  const [base, baseQuery] = splitQuery(baseUrl)
  const [tail, query] = splitQuery(path)
  const queries = [baseQuery, query].filter(Boolean).join("&")
  return `${base}${tail === "" || tail.startsWith("/") ? "" : "/"}${tail}${queries && `?${queries}`}`
}

/** A URL parser would take `21112` for the address 0.0.82.120. */
const BARE_PORT = /^(https?:\/\/)?:?(?=\d+(?:[/?]|$))/i

/** Takes an address as people type it: no scheme, a bare port, full-width punctuation, a trailing slash, the MCP path. */
export function baseUrlOf(typed: string, mcpPath: string): Result.Result<string, InvalidInput> {
  const text = typed
    .trim()
    .normalize("NFKC")
    .replaceAll("。", ".")
    .replace(BARE_PORT, (_all, scheme = "") => `${scheme}127.0.0.1:`)
  const hasScheme = /^[a-z][a-z\d+.-]*:\/\//i.test(text)
  const startsWithVariable = /^\$?\{/.test(text)
  const [address, query] = splitQuery(hasScheme || startsWithVariable ? text : `http://${text}`)
  const trimmed = address.replace(/\/+$/, "")
  const suffix = joinUrl("", mcpPath).replace(/\/+$/, "")
  const hasSuffix = suffix !== "" && trimmed.endsWith(suffix) && !trimmed.endsWith(`/${suffix}`)
  const base = hasSuffix ? trimmed.slice(0, -suffix.length) : trimmed
  const usable = base.includes("{") || (/^https?:\/\/[^\s/]/i.test(base) && URL.canParse(base))
  if (usable) return Result.succeed(query ? `${base}?${query}` : base)
  return Result.fail(invalid(connectionReason("badBaseUrl")))
}

/** Short enough that an endpoint which hangs turns red within 15 s. */
export const CONNECTION_START_MS = 10_000

export const endpointConfig = (connection: Connection, endpoint: Endpoint): RemoteConfig => ({
  startupTimeoutMs: CONNECTION_START_MS,
  ...connection.options,
  mode: "eager",
  url: joinUrl(endpoint.baseUrl, connection.mcpPath),
  headers: endpoint.headers,
})

/** Says so if a bridge has only one of its two halves, which would otherwise look like an outage of the other. */
export function missingHalf(
  { mcpPath }: Connection,
  mcp: { readonly ok: boolean; readonly error?: ServerError | undefined },
  results: Readonly<Record<string, CheckResult>>,
): Reason | undefined {
  const asked = Object.values(results).filter(({ state, error }) => state !== "unconfigured" || error)
  if (mcp.ok && asked.length > 0 && asked.every(({ state }) => state === "unconfigured"))
    return connectionReason("mcpOnly")
  const hasNoMcp = mcp.error?._tag === "WrongTransport" || mcp.error?._tag === "ProtocolFault"
  return hasNoMcp && asked.some(({ state }) => state === "connected")
    ? connectionReason("restOnly", mcpPath)
    : undefined
}
