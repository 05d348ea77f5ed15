import * as Schema from "effect/Schema"
import { JsonObject } from "./catalog.ts"
import { CLIENT_IDS } from "./client-ids.ts"
import { Options, StringMap, Strings } from "./entry.ts"
import { MAX_DELAY_MS } from "./limits.ts"
import { ConfigScope } from "./overview.ts"
import { SecretScope } from "./secret-views.ts"

// What a user can ask for, through any interface.

/** What a user writes to a project's config is approved by that act. What the model writes never is. */
export type Author = "user" | "model"

const optional = Schema.optional
const Name = Schema.NonEmptyString

/** Any folder of the project; the process's own by default. */
export const InProject = Schema.Struct({ cwd: optional(Schema.String) })
export type InProject = typeof InProject.Type

/** The entry that wins the name, unless `file` or `scope` picks another. */
export const ServerRef = Schema.Struct({
  ...InProject.fields,
  name: Name,
  file: optional(Schema.String),
  scope: optional(ConfigScope),
})
export type ServerRef = typeof ServerRef.Type

/** With the `revision` that the user was shown, the action is refused if the entry has changed since. */
export const EntryRef = Schema.Struct({ ...ServerRef.fields, revision: optional(Schema.String) })
export type EntryRef = typeof EntryRef.Type

/** All of a server's instances in the project, unless one is named. */
export const InstanceRef = Schema.Struct({ ...ServerRef.fields, instance: optional(Name) })
export type InstanceRef = typeof InstanceRef.Type

/** For a connection, its active endpoint unless another is named. */
export const ReviewRef = Schema.Struct({ ...ServerRef.fields, endpoint: optional(Name) })
export type ReviewRef = typeof ReviewRef.Type

/** `revision` is that of the review that the user was shown. */
export const AcceptReview = Schema.Struct({ ...ReviewRef.fields, revision: Name })
export type AcceptReview = typeof AcceptReview.Type

/** The project by default. Without a format: `DSH_MCP_CLI_FORMAT`, else the file that is there, else JSON. */
export const Destination = Schema.Struct({
  ...InProject.fields,
  scope: optional(ConfigScope),
  format: optional(Schema.Literals(["yml", "json"])),
})
export type Destination = typeof Destination.Type

/** Adds it although another layer or a connection has the name. */
const override = optional(Schema.Boolean)

/** The user's own word on values. Each is picked by its variable, header or flag, as `url`, or as itself. */
export const Marks = Schema.Struct({
  /** These go into the vault. */
  secret: optional(Strings),
  /** These stay in the file, whose `notSecret` then says so. */
  plain: optional(Strings),
})
export type Marks = typeof Marks.Type

/** `config` is one entry in any client's dialect. In the local scope, one with no target is an adjustment. */
export const AddServer = Schema.Struct({
  ...Destination.fields,
  name: Name,
  config: JsonObject,
  override,
  ...Marks.fields,
})
export type AddServer = typeof AddServer.Type

/** An entry that is tested without being saved. A value that is still masked stands for the saved entry's. */
export const TestDraft = Schema.Struct({ ...ServerRef.fields, config: JsonObject })
export type TestDraft = typeof TestDraft.Type

export const UpdateServer = Schema.Struct({
  ...EntryRef.fields,
  /** Replaces the entry. A value that is still masked keeps its secret. */
  config: optional(JsonObject),
  /** Changes single fields, by paths such as `tools.deny` and `env.LOG`. `null` removes one. */
  set: optional(JsonObject),
  newName: optional(Name),
  ...Marks.fields,
})
export type UpdateServer = typeof UpdateServer.Type

export const SetEnabled = Schema.Struct({ ...EntryRef.fields, enabled: Schema.Boolean })
export type SetEnabled = typeof SetEnabled.Type

export const SetToolRule = Schema.Struct({
  ...ServerRef.fields,
  tool: Name,
  rule: Schema.Literals(["off", "ask", "pin"]),
  on: Schema.Boolean,
})
export type SetToolRule = typeof SetToolRule.Type

/** All the project's servers, unless some are named. */
export const SomeServers = Schema.Struct({ ...InProject.fields, names: optional(Strings) })
export type SomeServers = typeof SomeServers.Type

export const CallTool = Schema.Struct({
  ...InProject.fields,
  name: Name,
  tool: Name,
  arguments: optional(JsonObject),
  /** In place of the entry's `toolCallTimeoutMs`. */
  timeoutMs: optional(Schema.Int.check(Schema.isBetween({ minimum: 1, maximum: MAX_DELAY_MS }))),
  revision: EntryRef.fields.revision,
})
export type CallTool = typeof CallTool.Type

export const ReadResource = Schema.Struct({ ...InProject.fields, name: Name, uri: Name })
export type ReadResource = typeof ReadResource.Type

export const GetPrompt = Schema.Struct({
  ...InProject.fields,
  name: Name,
  prompt: Name,
  arguments: optional(StringMap),
})
export type GetPrompt = typeof GetPrompt.Type

export const Search = Schema.Struct({
  query: Schema.String,
  server: optional(Schema.String),
  limit: optional(Schema.Int.check(Schema.isGreaterThanOrEqualTo(1))),
})
export type Search = typeof Search.Type

/** `refresh` checks the server first. */
export const StatusQuery = Schema.Struct({
  ...InProject.fields,
  server: optional(Schema.String),
  refresh: optional(Schema.Boolean),
})
export type StatusQuery = typeof StatusQuery.Type

/** The `revision` of each pending entry that the user was shown. */
export const Approve = Schema.Struct({ ...InProject.fields, revisions: Strings })
export type Approve = typeof Approve.Type

/** `root` names a project exactly as the list of approvals has it, in place of `cwd`. */
export const Revoke = Schema.Struct({ ...SomeServers.fields, root: optional(Name) })
export type Revoke = typeof Revoke.Type

export const Import = Schema.Struct({
  ...Destination.fields,
  /** A file's path or a client's name; only a client, whatever files there are; or text, as a config, a URL or a command line. */
  from: Schema.Union([
    Schema.Struct({ source: Name }),
    Schema.Struct({ client: Schema.Literals(CLIENT_IDS) }),
    Schema.Struct({ text: Schema.String }),
  ]),
  names: optional(Strings),
  dryRun: optional(Schema.Boolean),
  overwrite: optional(Schema.Boolean),
})
export type Import = typeof Import.Type

/** Every server of the home's patch file and of every profile's, unless these narrow it. */
export const Migrate = Schema.Struct({
  profile: optional(Schema.String),
  file: optional(Schema.String),
  names: optional(Strings),
  dryRun: optional(Schema.Boolean),
})
export type Migrate = typeof Migrate.Type

export const EndpointRef = Schema.Struct({ name: Name, label: Name })
export type EndpointRef = typeof EndpointRef.Type

const endpointFields = { headers: optional(StringMap), confirm: optional(Schema.Boolean), ...Marks.fields }

/** Makes the connection if it is new. */
export const AddEndpoint = Schema.Struct({
  ...EndpointRef.fields,
  baseUrl: Schema.String,
  mcpPath: optional(Schema.String),
  override,
  ...endpointFields,
})
export type AddEndpoint = typeof AddEndpoint.Type

/** Changes the fields that are given. */
export const EditEndpoint = Schema.Struct({
  ...EndpointRef.fields,
  newLabel: optional(Name),
  baseUrl: optional(Schema.String),
  ...endpointFields,
})
export type EditEndpoint = typeof EditEndpoint.Type

/** Replaces the fields that are given. */
export const EditConnection = Schema.Struct({
  name: Name,
  mcpPath: optional(Schema.String),
  checks: optional(StringMap),
  options: optional(Options),
})
export type EditConnection = typeof EditConnection.Type

/** Without a label: `removeEndpoint` removes the connection, `setDefault` clears it, `testEndpoints` tests all. */
export const ConnectionRef = Schema.Struct({ name: Name, label: optional(Name) })
export type ConnectionRef = typeof ConnectionRef.Type

/** `confirmed` is the label of the `confirm` endpoint that the user has agreed to send calls to. */
const confirmation = { confirmed: optional(Name) }
export const UseEndpoint = Schema.Struct({ ...EndpointRef.fields, ...confirmation })
export type UseEndpoint = typeof UseEndpoint.Type
export const ConnectionChange = Schema.Struct({ ...ConnectionRef.fields, ...confirmation })
export type ConnectionChange = typeof ConnectionChange.Type

/** Without a scope: the project's, if it has that secret or, when setting it, an entry that needs it; else the user's. */
export const SecretRef = Schema.Struct({ ...InProject.fields, name: Name, scope: optional(SecretScope) })
export type SecretRef = typeof SecretRef.Type

/** With `replace: false`, a secret that exists is refused. */
export const SetSecret = Schema.Struct({ ...SecretRef.fields, value: Schema.String, replace: optional(Schema.Boolean) })
export type SetSecret = typeof SetSecret.Type

/** The `id` of each unused secret and login that the user was shown. */
export const RemoveUnused = Schema.Struct({ ...InProject.fields, ids: Strings })
export type RemoveUnused = typeof RemoveUnused.Type

/** `redirect` is the address that the browser ended at, for a machine that its callback cannot reach. */
export const FinishLogin = Schema.Struct({ ...InProject.fields, name: Name, redirect: optional(Schema.String) })
export type FinishLogin = typeof FinishLogin.Type

export const NewPlugin = Schema.Struct({
  ...InProject.fields,
  id: Name,
  scope: optional(Schema.Literals(["project", "user"])),
})
export type NewPlugin = typeof NewPlugin.Type
