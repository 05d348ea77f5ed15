import * as Schema from "effect/Schema"
import { Tool, SkippedDocument, WithheldTool } from "./catalog.ts"
import { Connection } from "./connection.ts"
import { ApprovalRule } from "./consent.ts"
import { EntryConfig, Options, Problem, Strings, Transport } from "./entry.ts"
import { ServerError } from "./errors.ts"
import { Localized } from "./localized.ts"
import { Reason } from "./reason.ts"
import { ToolChanges } from "./review.ts"
import { VariableSource } from "./secret-views.ts"
import { Exposure } from "./settings.ts"
import { CheckResult, Incident, State, Status } from "./status.ts"

// What the interfaces show. Variables stand as typed, and literal secrets are masked.

/** Where a server is declared, highest layer first. */
export const Source = Schema.Literals([
  "connection",
  "local",
  "dsh-project",
  "dsh-project-json",
  "cc-project",
  "project-plugin",
  "dsh-profile-user-yml",
  "dsh-profile-user",
  "dsh-user-yml",
  "dsh-user",
  "user-plugin",
  "sole-config",
])
export type Source = typeof Source.Type

export const ConfigScope = Schema.Literals(["local", "project", "user", "profile"])
export type ConfigScope = typeof ConfigScope.Type

/** The shape that `list --json` and `import --json` print. */
export const EntrySummary = Schema.Struct({
  name: Schema.String,
  transport: Transport,
  enabled: Schema.Boolean,
  /** The command line, URL or folder as one line. */
  target: Schema.String,
  command: Schema.optional(Schema.String),
  args: Schema.optional(Strings),
  envKeys: Schema.optional(Strings),
  url: Schema.optional(Schema.String),
  headerKeys: Schema.optional(Strings),
  description: Schema.optional(Schema.String),
  config: EntryConfig,
})
export type EntrySummary = typeof EntrySummary.Type

/** What a user needs to decide on a project's entry, besides its config. */
export const PendingApproval = Schema.Struct({
  variables: Strings,
  /** Against the entry as it was last approved; absent for a new one. Values are JSON. */
  changes: Schema.optional(
    Schema.Array(
      Schema.Struct({
        field: Schema.String,
        before: Schema.optional(Schema.String),
        after: Schema.optional(Schema.String),
        /** Only a part that is masked differs. `perhaps`: an approval of format 1 cannot tell which of several. */
        masked: Schema.optional(Schema.Literals(["changed", "perhaps"])),
      }),
    ),
  ),
})
export type PendingApproval = typeof PendingApproval.Type

export const ServerView = Schema.Struct({
  ...EntrySummary.fields,
  ...Status.fields,
  /** As its file spells it, where the host cannot use that name. */
  declaredName: Schema.optional(Schema.String),
  /** Unique in a project, where a name may occur in several files. */
  id: Schema.String,
  /** Changes with the entry. Pass it back to edit or approve exactly what was shown. */
  revision: Schema.String,
  source: Source,
  scope: ConfigScope,
  file: Schema.String,
  /** False for `.mcp.json`, plugins and connections, which `update` and `remove` refuse. */
  writable: Schema.Boolean,
  /** Of the entries with this name, the one that calls and commands reach. */
  ownsName: Schema.Boolean,
  /** A shadowed entry's state is `disabled`. */
  shadowedBy: Schema.optional(Schema.Struct({ name: Schema.String, file: Schema.String })),
  /** From the local scope. These options are in force over those of `config`, which is the entry as its file has it. */
  adjustment: Schema.optional(Schema.Struct({ file: Schema.String, options: Options })),
  /** The variables that it reads, if there are any. */
  variables: Schema.optional(Schema.Array(VariableSource)),
  approval: Schema.optional(PendingApproval),
  /** False when no host reports on it now: a failure is then the last known, from `checkedAt`. */
  live: Schema.Boolean,
  loggedIn: Schema.Boolean,
  /** Of the tools that its rules allow. */
  toolCount: Schema.Int,
  /** What those tools' definitions cost in a request. */
  toolBytes: Schema.Int,
  withheldCount: Schema.Int,
  /** Against the tools that the user has accepted. */
  toolChanges: Schema.optional(ToolChanges),
  /** The files that its document search leaves out, as of its last listing. */
  skipped: Schema.optional(Schema.Array(SkippedDocument)),
})
export type ServerView = typeof ServerView.Type

export const serverNamed = (servers: ReadonlyArray<ServerView>, name: string): ServerView | undefined =>
  servers.find((server) => server.ownsName && server.name === name)

/** One of the host's own `dsh-mcp-client` rows, which we neither run nor write. */
export const HostRow = Schema.Struct({
  ...EntrySummary.fields,
  file: Schema.String,
  profile: Schema.optional(Schema.String),
  /** One of our servers has its name, so its tools are hidden from agents. */
  hidden: Schema.Boolean,
  /** `migrate` can adopt it. */
  migratable: Schema.Boolean,
})
export type HostRow = typeof HostRow.Type

/** Its MCP state is that of the server with the same name. `active` is always the endpoint in use. */
export const ConnectionView = Schema.Struct({
  ...Connection.fields,
  results: Schema.Record(Schema.String, CheckResult),
  /** For a bridge with REST but no MCP, or the reverse. */
  missingHalf: Schema.optional(Reason),
})
export type ConnectionView = typeof ConnectionView.Type

const projectFields = {
  root: Schema.String,
  profile: Schema.optional(Schema.String),
  problems: Schema.Array(Problem),
  incidents: Schema.Array(Incident),
  hostRows: Schema.Array(HostRow),
  connections: Schema.Array(ConnectionView),
  /** Bytes of tool definitions in a new session's first request, against sending every tool. */
  context: Schema.Struct({ exposure: Exposure, budgetBytes: Schema.Int, allBytes: Schema.Int, sentBytes: Schema.Int }),
}

export const Overview = Schema.Struct({ ...projectFields, servers: Schema.Array(ServerView) })
export type Overview = typeof Overview.Type

/** `cwd` is the one that the stream was asked for. */
export const OverviewEvent = Schema.Union([
  Schema.Struct({ type: Schema.Literal("snapshot"), cwd: Schema.String, ...Overview.fields }),
  Schema.Struct({
    type: Schema.Literal("change"),
    cwd: Schema.String,
    ...projectFields,
    /** Only the new and changed ones. */
    servers: Schema.Array(ServerView),
    /** Every server's id in order, when that list changed. */
    order: Schema.optional(Strings),
  }),
])
export type OverviewEvent = typeof OverviewEvent.Type

export const ToolView = Schema.Struct({
  ...Tool.fields,
  publicName: Schema.String,
  bytes: Schema.Int,
  off: Schema.Boolean,
  /** In the host's usual mode, Workspace write: by `tools.ask`, or because it may be destructive. */
  ask: Schema.Boolean,
  rule: Schema.optional(ApprovalRule),
  pin: Schema.Boolean,
  /** The rules that come from a `pattern`, which only an edit can lift, or from the `entry`, which no adjustment can. */
  held: Schema.optional(
    Schema.Array(
      Schema.Struct({
        list: Schema.Literals(["deny", "ask", "approve", "pin"]),
        by: Schema.Literals(["pattern", "entry"]),
      }),
    ),
  ),
})
export type ToolView = typeof ToolView.Type

export const ToolList = Schema.Struct({
  server: Schema.String,
  tools: Schema.Array(ToolView),
  withheld: Schema.Array(WithheldTool),
  instructions: Schema.String,
  hasResources: Schema.Boolean,
  hasPrompts: Schema.Boolean,
})
export type ToolList = typeof ToolList.Type

export const TestResult = Schema.Struct({
  name: Schema.String,
  ok: Schema.Boolean,
  ms: Schema.Finite,
  /** Of the npm package that ran. */
  version: Schema.optional(Schema.String),
  tools: Strings,
  withheld: Schema.Array(WithheldTool),
  skipped: Schema.optional(Schema.Array(SkippedDocument)),
  toolChanges: Schema.optional(ToolChanges),
  error: Schema.optional(ServerError),
})
export type TestResult = typeof TestResult.Type

export const SearchResult = Schema.Struct({
  tools: Schema.Array(
    Schema.Struct({
      server: Schema.String,
      tool: Schema.String,
      description: Schema.String,
      inputSchema: Tool.fields.inputSchema,
    }),
  ),
  unavailable: Schema.Array(Schema.Struct({ server: Schema.String, state: State, reason: Schema.String })),
})
export type SearchResult = typeof SearchResult.Type

/** What a write did. */
export const Change = Schema.Struct({
  name: Schema.String,
  file: Schema.String,
  /** Names under which literal credentials went into the vault. */
  vaulted: Strings,
  /** The variables and headers whose values were ordinary, and stay in the file. */
  kept: Schema.optional(Strings),
  /** The file of a higher entry that wins over this one. */
  shadowedBy: Schema.optional(Schema.String),
  /** It is a project's entry, and runs only once the user has approved it as it is now. */
  awaitsApproval: Schema.optional(Schema.Boolean),
})
export type Change = typeof Change.Type

export const ImportSource = Schema.Struct({
  client: Schema.String,
  label: Schema.String,
  file: Schema.String,
  level: Schema.Literals(["user", "project"]),
  servers: Strings,
})
export type ImportSource = typeof ImportSource.Type

export const ImportReport = Schema.Struct({
  dryRun: Schema.Boolean,
  servers: Schema.Array(
    Schema.Struct({
      ...EntrySummary.fields,
      /** `skip`: the name is taken and `overwrite` is off. */
      action: Schema.Literals(["add", "overwrite", "skip"]),
      file: Schema.String,
      scope: ConfigScope,
      /** The other layer that has the name or the target. `overwrite` then overrides that entry, and leaves it there. */
      takenIn: Schema.optional(Schema.String),
    }),
  ),
  problems: Schema.Array(Problem),
  vaulted: Strings,
  kept: Schema.optional(Strings),
})
export type ImportReport = typeof ImportReport.Type

export const MigrationReport = Schema.Struct({
  dryRun: Schema.Boolean,
  /** One for each patch file that gives up servers. */
  profiles: Schema.Array(
    Schema.Struct({
      /** Absent for the home's file. */
      profile: Schema.optional(Schema.String),
      patchFile: Schema.String,
      backup: Schema.optional(Schema.String),
      servers: Schema.Array(
        Schema.Struct({ ...EntrySummary.fields, becomes: Schema.Literals(["server", "connection"]) }),
      ),
      /** Removes dsh-skill-mcp-panel, if the file had its block. */
      removeCommand: Schema.optional(Schema.String),
    }),
  ),
  notes: Schema.Array(Localized),
})
export type MigrationReport = typeof MigrationReport.Type

export const TrustedProject = Schema.Struct({ root: Schema.String, servers: Strings })
export type TrustedProject = typeof TrustedProject.Type

export const Finding = Schema.Struct({
  level: Schema.Literals(["ok", "warning", "error"]),
  subject: Schema.String,
  message: Localized,
  fix: Schema.optional(Localized),
})
export type Finding = typeof Finding.Type

export const EndpointTest = Schema.Struct({
  label: Schema.String,
  mcp: TestResult,
  results: Schema.Record(Schema.String, CheckResult),
  missingHalf: Schema.optional(Reason),
})
export type EndpointTest = typeof EndpointTest.Type
