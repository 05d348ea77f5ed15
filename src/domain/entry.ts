import * as Schema from "effect/Schema"
import { MAX_DELAY_MS } from "./limits.ts"
import { Reason } from "./reason.ts"

const field = <S extends Schema.Top>(schema: S, description: string) =>
  Schema.optionalKey(schema).annotateKey({ description })

export const Strings = Schema.Array(Schema.String)
export const StringMap = Schema.Record(Schema.String, Schema.String)
export type StringMap = typeof StringMap.Type

const milliseconds = (minimum: number) => Schema.Int.check(Schema.isBetween({ minimum, maximum: MAX_DELAY_MS }))
const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(1))

/** What the host accepts as a server's name. */
export const SERVER_NAME = /^[A-Za-z0-9_-]{1,32}$/

export const ToolRules = Schema.Struct({
  allow: field(Strings, "Only these tools exist. An empty list hides all."),
  deny: field(Strings, "These tools are hidden and refused. Wins over allow."),
  ask: field(Strings, "These tools ask the user before each call. Wins over approve."),
  approve: field(Strings, "These tools run without asking, even if marked destructive."),
  pin: field(Strings, "These tools are always in the model's list."),
})
export type ToolRules = typeof ToolRules.Type

export const Reconnect = Schema.Struct({
  enabled: field(Schema.Boolean, "Whether to reconnect without a call. Default true."),
  initialDelayMs: field(milliseconds(1), "The first delay. Default 500."),
  maxDelayMs: field(milliseconds(1), "The longest delay. Default 30000."),
  maxAttempts: field(Count, "Retries before the server rests. Default 10."),
})
export type Reconnect = typeof Reconnect.Type

export const OAuthSettings = Schema.Struct({
  clientId: field(Schema.String, "A pre-registered client, or the URL of a client metadata document."),
  clientSecret: field(Schema.String, "The pre-registered client's secret."),
  scopes: field(Strings, "The scopes to ask for."),
  redirectUri: field(Schema.String, "The loopback callback that the client was registered with."),
  resource: field(
    Schema.Union([Schema.String, Schema.Literal(false)]),
    "The resource indicator, sent as typed. `false` leaves it out. Default: the one that the server names.",
  ),
  grant: field(Schema.Literals(["authorization_code", "client_credentials"]), "Default authorization_code."),
})
export type OAuthSettings = typeof OAuthSettings.Type

export const Share = Schema.Literals(["project", "conversation", "all"])
export type Share = typeof Share.Type

export const Options = Schema.Struct({
  description: field(Schema.String, "What the server is for. Shown to people and to the model."),
  disabled: field(Schema.Boolean, "Runs nothing, and masks the same server in lower layers."),
  enabled: field(Schema.Boolean, "false runs nothing and masks nothing."),
  required: field(Schema.Boolean, "A headless run waits for this server, and fails if it cannot be used."),
  mode: field(
    Schema.Literals(["eager", "lazy"]),
    "eager connects at start and is always listed; lazy is found by search.",
  ),
  tools: field(ToolRules, "Globs over tool names."),
  subagents: field(Schema.Union([Schema.Boolean, Strings]), "false hides the server from subagents; globs limit it."),
  share: field(
    Share,
    "Who uses one process or session. Default project: one conversation at a time, for a whole turn.",
  ),
  notSecret: field(
    Strings,
    "Values that stay in the file and are shown: by variable, header or flag, as url, or as themselves.",
  ),
  roots: field(Schema.Boolean, "Offer the project as the server's root."),
  toolCallTimeoutMs: field(milliseconds(1), "The limit of a call, extended by progress. Default 60000."),
  startupTimeoutMs: field(milliseconds(1), "The limit of a start. Default 60000."),
  idleTimeoutMs: field(milliseconds(0), "Stop after this long unused; 0 never stops. Default 1800000 for a process."),
  reconnect: field(Reconnect, "The reconnection schedule."),
  maxResultBytes: field(Count, "How much of a result the model gets at once; the rest goes to a file. Default 48000."),
  maxInstructionBytes: field(Count, "How much of the server's instructions the model gets. Default 32768."),
})
export type Options = typeof Options.Type

export const StdioConfig = Schema.Struct({
  command: Schema.NonEmptyString.annotateKey({ description: "The program to start." }),
  args: field(Strings, "Its arguments, one each."),
  env: field(StringMap, "Variables added to its environment."),
  envFile: field(Schema.String, "A file of NAME=value lines added to its environment."),
  cwd: field(Schema.String, "Its working directory, relative to the project."),
  ...Options.fields,
})
export type StdioConfig = typeof StdioConfig.Type

export const RemoteConfig = Schema.Struct({
  type: field(Schema.Literals(["http", "sse"]), "Without it, Streamable HTTP is tried, then SSE."),
  url: Schema.NonEmptyString.annotateKey({ description: "The server's address." }),
  headers: field(StringMap, "Headers for every request."),
  oauth: field(Schema.Union([Schema.Literal(false), OAuthSettings]), "Login settings; false turns OAuth off."),
  ...Options.fields,
})
export type RemoteConfig = typeof RemoteConfig.Type

export const DocsConfig = Schema.Struct({
  docs: Schema.NonEmptyString.annotateKey({ description: "A folder of documents to search." }),
  ...Options.fields,
})
export type DocsConfig = typeof DocsConfig.Type

/** A server as our config files spell it, with its variables as typed. Every dialect is read into this. */
export const ServerConfig = Schema.Union([StdioConfig, RemoteConfig, DocsConfig])
export type ServerConfig = typeof ServerConfig.Type

/** An entry with no target, which only switches off the same name in lower layers. */
export const MaskConfig = Schema.Struct({ ...Options.fields, disabled: Schema.Literal(true) })
export type MaskConfig = typeof MaskConfig.Type

/** A script plugin: found as a folder, never written in a config file. `code` is a hash of its code. */
export const PluginConfig = Schema.Struct({ plugin: Schema.String, code: Schema.String, ...Options.fields })
export type PluginConfig = typeof PluginConfig.Type

/** With options alone it is a mask or, in the local scope, an adjustment. */
export const EntryConfig = Schema.Union([StdioConfig, RemoteConfig, DocsConfig, PluginConfig, Options])
export type EntryConfig = typeof EntryConfig.Type

export interface Entry {
  /** Always valid for the host. */
  readonly name: string
  /** The name as the file spells it. */
  readonly declaredName: string
  readonly config: EntryConfig
}

export const Problem = Schema.Struct({
  file: Schema.String,
  server: Schema.optional(Schema.String),
  line: Schema.optional(Schema.Int),
  column: Schema.optional(Schema.Int),
  message: Reason,
  /** It keeps an entry that says `required` from being used. */
  required: Schema.optional(Schema.Boolean),
})
export type Problem = typeof Problem.Type

/** What one file or plugin folder declares. */
export interface Declarations {
  readonly entries: ReadonlyArray<Entry>
  readonly problems: ReadonlyArray<Problem>
}

export const Transport = Schema.Literals(["stdio", "streamable-http", "sse", "docs", "plugin", "none"])
export type Transport = typeof Transport.Type

export function transportOf(config: EntryConfig): Transport {
  if ("command" in config) return "stdio"
  if ("url" in config) return config.type === "sse" ? "sse" : "streamable-http"
  if ("docs" in config) return "docs"
  return "plugin" in config ? "plugin" : "none"
}

export const isAuthorization = (header: string): boolean => header.toLowerCase() === "authorization"

/** An entry that brings its own Authorization header logs in only if it also has OAuth settings. */
export const usesOAuth = ({
  oauth = {},
  headers = {},
}: Pick<RemoteConfig, "oauth"> & { readonly headers?: object }): boolean =>
  oauth !== false && (Object.keys(oauth).length > 0 || !Object.keys(headers).some(isAuthorization))

export const isEnabled = (config: EntryConfig): boolean => config.disabled !== true && config.enabled !== false

export function switchedOn<C extends Options>(config: C): C {
  const on = { ...config }
  for (const key of ["disabled", "enabled"]) Reflect.deleteProperty(on, key)
  return on
}
