import * as Schema from "effect/Schema"
import * as HttpApiEndpoint from "effect/http-api/HttpApiEndpoint"
import * as HttpApiGroup from "effect/http-api/HttpApiGroup"
import * as HttpApiSchema from "effect/http-api/HttpApiSchema"
import { JsonObject, Prompt, PromptMessage, Resource, ResourceContent } from "../domain/catalog.ts"
import { Strings } from "../domain/entry.ts"
import * as E from "../domain/errors.ts"
import { Exported, ExportFile } from "../domain/export.ts"
import { Grant, Grants, KeepAnswer, OpenPrompt, PromptRef, Revoke } from "../domain/grants.ts"
import { CallFilter, CallList, HistoryScope, HistoryStatus, Usage, UsageQuery } from "../domain/history.ts"
import {
  ApplyRelease,
  CheckReleases,
  Install,
  Installed,
  InstallPlan,
  PlanInstall,
  Release,
} from "../domain/install.ts"
import * as View from "../domain/overview.ts"
import { PackageUpdate } from "../domain/packages.ts"
import { McpStatus, SyncStatus } from "../domain/qmt.ts"
import { Find, Found, RegistryInfo } from "../domain/registry.ts"
import * as Request from "../domain/requests.ts"
import { Review } from "../domain/review.ts"
import { StoredSecret, Unused } from "../domain/secret-views.ts"
import { CallRecord, LogLine } from "../domain/status.ts"
import { AnswerQuestion, OpenQuestion, TrialRef, TryPrompt, TryResource, TryTool } from "../domain/trial.ts"

// A group and its endpoints have the names of the `Management` feature and actions that answer them.

const get = HttpApiEndpoint.get
const post = HttpApiEndpoint.post
const group = HttpApiGroup.make
const list = Schema.Array
const inProject = Request.InProject.fields
const server = Request.ServerRef.fields

/** From looking a server up by its name. */
const finding = [E.NotFound, E.InvalidInput] as const
/** From a request to that server. */
const asking = [...finding, E.Unanswered, E.Rejected, E.CallRefused] as const
const writing = [E.InvalidInput, E.FileError] as const
const downloading = [...writing, E.DownloadFailed] as const
const rewriting = [...writing, E.NotFound, E.ReadOnlySource, E.ChangedMeanwhile, E.AlreadyExists] as const
const switching = [E.FileError, E.NotFound, E.ConfirmationNeeded] as const

export const inspection = group("inspection").add(
  get("overview", "/servers", { query: inProject, success: View.Overview }),
  get("get", "/servers/get", { query: server, success: View.ServerView, error: finding }),
  get("logs", "/servers/logs", { query: Request.InstanceRef.fields, success: list(LogLine), error: finding }),
  get("search", "/search", {
    query: { ...inProject, ...Request.Search.fields },
    success: View.SearchResult,
    error: E.NotFound,
  }),
  get("projects", "/projects", { success: Strings }),
)

export const live = group("live").add(
  get("events", "/events", {
    query: { cwd: Schema.optional(Strings), locale: Schema.optional(Schema.Literals(["en", "zh"])) },
    success: HttpApiSchema.StreamSse({ data: View.OverviewEvent, keepAlive: "15 seconds" }),
  }),
)

export const diagnosis = group("diagnosis").add(
  post("doctor", "/doctor", {
    payload: Request.InProject,
    success: list(View.Finding),
    error: [...finding, E.FileError],
  }),
)

export const qmt = group("qmt").add(
  get("mcpStatus", "/mcp-status", { query: Request.StatusQuery.fields, success: McpStatus, error: finding }),
  get("syncStatus", "/sync-status", {
    query: { refresh: Request.StatusQuery.fields.refresh },
    success: SyncStatus,
    error: finding,
  }),
)

export const running = group("running").add(
  get("tools", "/servers/tools", {
    query: server,
    success: View.ToolList,
    error: [...finding, E.Unanswered, E.Rejected],
  }),
  get("resources", "/servers/resources", { query: server, success: list(Resource), error: asking }),
  get("prompts", "/servers/prompts", { query: server, success: list(Prompt), error: asking }),
  post("test", "/servers/test", { payload: Request.SomeServers, success: list(View.TestResult), error: finding }),
  post("refresh", "/servers/refresh", { payload: Request.SomeServers, error: finding }),
  post("restart", "/servers/restart", { payload: Request.InstanceRef, success: View.TestResult, error: finding }),
  post("stop", "/servers/stop", { payload: Request.InstanceRef, success: Strings, error: finding }),
  post("call", "/servers/call", {
    payload: Request.CallTool,
    success: JsonObject,
    error: [...asking, E.ChangedMeanwhile],
  }),
  post("readResource", "/servers/resource", {
    payload: Request.ReadResource,
    success: list(ResourceContent),
    error: asking,
  }),
  post("getPrompt", "/servers/prompt", { payload: Request.GetPrompt, success: Schema.String, error: asking }),
)

export const trials = group("trials").add(
  post("tool", "/trials/tool", { payload: TryTool, success: JsonObject, error: [...asking, E.ChangedMeanwhile] }),
  post("resource", "/trials/resource", { payload: TryResource, success: list(ResourceContent), error: asking }),
  post("prompt", "/trials/prompt", { payload: TryPrompt, success: list(PromptMessage), error: asking }),
  get("questions", "/trials/questions", { query: TrialRef.fields, success: list(OpenQuestion) }),
  post("answer", "/trials/answer", { payload: AnswerQuestion, error: E.InvalidInput }),
)

export const history = group("history").add(
  get("calls", "/history", { query: CallFilter.fields, success: CallList, error: writing }),
  get("csv", "/history/csv", {
    query: CallFilter.fields,
    success: Schema.Uint8Array.pipe(HttpApiSchema.asUint8Array({ contentType: "text/csv; charset=utf-8" })),
    error: writing,
  }),
  get("usage", "/history/usage", { query: UsageQuery.fields, success: Usage, error: E.FileError }),
  get("historyStatus", "/history/status", { query: HistoryScope.fields, success: HistoryStatus, error: E.FileError }),
  get("recentCalls", "/servers/calls", { query: server, success: list(CallRecord), error: [...finding, E.FileError] }),
  post("setRecording", "/history/recording", {
    payload: Schema.Struct({ enabled: Schema.Boolean }),
    error: E.FileError,
  }),
  post("clearHistory", "/history/clear", { payload: HistoryScope, error: E.FileError }),
)

export const review = group("review").add(
  get("review", "/review", { query: Request.ReviewRef.fields, success: Review, error: [...finding, E.Unanswered] }),
  post("accept", "/review/accept", { payload: Request.AcceptReview, error: [...finding, E.Unanswered, E.FileError] }),
)

export const packages = group("packages").add(
  post("update", "/packages/update", { payload: Request.SomeServers, success: list(PackageUpdate), error: finding }),
)

export const editing = group("editing").add(
  post("add", "/servers/add", {
    payload: Request.AddServer,
    success: View.Change,
    error: [...writing, E.AlreadyExists],
  }),
  post("update", "/servers/update", {
    payload: Request.UpdateServer,
    success: View.Change,
    error: [...rewriting, E.AlreadyExists],
  }),
  post("remove", "/servers/remove", { payload: Request.EntryRef, success: View.Change, error: rewriting }),
  post("setEnabled", "/servers/enable", { payload: Request.SetEnabled, success: View.Change, error: rewriting }),
  post("setToolRule", "/servers/tool-rule", {
    payload: Request.SetToolRule,
    success: View.Change,
    error: rewriting,
  }),
  post("testDraft", "/servers/test-draft", {
    payload: Request.TestDraft,
    success: View.TestResult,
    error: E.InvalidInput,
  }),
  post("newPlugin", "/plugins/new", {
    payload: Request.NewPlugin,
    success: View.Change,
    error: [...writing, E.AlreadyExists],
  }),
)

export const connections = group("connections").add(
  post("addEndpoint", "/connections/add", {
    payload: Request.AddEndpoint,
    success: View.Change,
    error: [...writing, E.AlreadyExists],
  }),
  post("editEndpoint", "/connections/edit", {
    payload: Request.EditEndpoint,
    success: View.Change,
    error: [...writing, E.NotFound, E.AlreadyExists],
  }),
  post("editConnection", "/connections/configure", {
    payload: Request.EditConnection,
    error: [...writing, E.NotFound],
  }),
  post("removeEndpoint", "/connections/remove", { payload: Request.ConnectionChange, error: switching }),
  post("useEndpoint", "/connections/use", { payload: Request.UseEndpoint, error: [...switching, E.InvalidInput] }),
  post("setDefault", "/connections/default", { payload: Request.ConnectionChange, error: switching }),
  post("testEndpoints", "/connections/test", {
    payload: Request.ConnectionRef,
    success: list(View.EndpointTest),
    error: E.NotFound,
  }),
)

export const trust = group("trust").add(
  get("trusted", "/trust", { success: list(View.TrustedProject), error: E.FileError }),
  post("approve", "/trust/approve", {
    payload: Request.Approve,
    success: Strings,
    error: [E.FileError, E.ChangedMeanwhile],
  }),
  post("untrust", "/trust/revoke", { payload: Request.Revoke, success: Strings, error: E.FileError }),
)

export const approvals = group("approvals").add(
  get("grants", "/approvals", { query: server, success: Grants, error: [...finding, E.FileError] }),
  post("grant", "/approvals/grant", {
    payload: Grant,
    success: Grants,
    error: [...rewriting, E.AlreadyExists, E.Unanswered, E.Rejected],
  }),
  post("revoke", "/approvals/revoke", { payload: Revoke, success: Grants, error: [...rewriting, E.AlreadyExists] }),
  get("prompt", "/approvals/prompt", { query: PromptRef.fields, success: OpenPrompt, error: E.InvalidInput }),
  post("keepAnswer", "/approvals/keep", { payload: KeepAnswer, error: [...rewriting, E.AlreadyExists] }),
)

export const secrets = group("secrets").add(
  get("secrets", "/secrets", { query: inProject, success: Strings, error: E.FileError }),
  get("storedSecrets", "/secrets/all", { success: list(StoredSecret), error: E.FileError }),
  get("unused", "/secrets/unused", { query: inProject, success: list(Unused), error: E.FileError }),
  post("removeUnused", "/secrets/prune", {
    payload: Request.RemoveUnused,
    success: list(Unused),
    error: E.FileError,
  }),
  post("setSecret", "/secrets/set", {
    payload: Request.SetSecret,
    success: StoredSecret,
    error: [...writing, E.AlreadyExists],
  }),
  post("removeSecret", "/secrets/remove", {
    payload: Request.SecretRef,
    success: StoredSecret,
    error: [E.FileError, E.NotFound],
  }),
)

export const login = group("login").add(
  post("beginLogin", "/login/begin", {
    payload: Request.ServerRef,
    success: Schema.Struct({ url: Schema.optional(Schema.String) }),
    error: [...finding, E.Unanswered, E.LoginFailed, E.FileError],
  }),
  post("finishLogin", "/login/finish", {
    payload: Request.FinishLogin,
    success: View.TestResult,
    error: [...finding, E.Unanswered, E.LoginFailed],
  }),
  post("cancelLogin", "/login/cancel", { payload: Request.ServerRef, error: [...finding, E.Unanswered] }),
  post("logout", "/logout", {
    payload: Request.ServerRef,
    success: Schema.Struct({ hadLogin: Schema.Boolean, revoked: Schema.Boolean }),
    error: [...finding, E.Unanswered, E.FileError],
  }),
)

export const transfer = group("transfer").add(
  get("importSources", "/import/sources", { query: inProject, success: list(View.ImportSource) }),
  post("importServers", "/import", {
    payload: Request.Import,
    success: View.ImportReport,
    error: [...writing, E.NotFound],
  }),
  post("testImport", "/import/test", {
    payload: Request.Import,
    success: list(View.TestResult),
    error: [...writing, E.NotFound],
  }),
  post("exportServers", "/export", { payload: Request.SomeServers, success: JsonObject, error: finding }),
  post("exportFile", "/export/file", { payload: ExportFile, success: Exported, error: finding }),
  post("migrate", "/migrate", {
    payload: Request.Migrate,
    success: View.MigrationReport,
    error: [...writing, E.AlreadyExists, E.NotFound],
  }),
)

export const registry = group("registry").add(
  get("registryInfo", "/registry", { success: RegistryInfo, error: writing }),
  post("find", "/registry/find", { payload: Find, success: Found, error: downloading }),
)

export const install = group("install").add(
  post("plan", "/install/plan", { payload: PlanInstall, success: InstallPlan, error: downloading }),
  post("install", "/install", { payload: Install, success: Installed, error: [...downloading, E.AlreadyExists] }),
)

export const releases = group("releases").add(
  post("releases", "/releases", { payload: CheckReleases, success: list(Release), error: [...writing, E.NotFound] }),
  post("applyRelease", "/releases/apply", {
    payload: ApplyRelease,
    success: Installed,
    error: [...rewriting, E.DownloadFailed, E.ChangedMeanwhile, E.AlreadyExists],
  }),
)
