import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import { CLIENT_IDS } from "../domain/client-ids.ts"
import { invalid, NotFound } from "../domain/errors.ts"
import { describeProblem, describeReason } from "../domain/explain.ts"
import { type Localized, say } from "../domain/localized.ts"
import type { EntrySummary } from "../domain/overview.ts"
import { transferReason } from "../domain/reasons/transfer.ts"
import { suggest } from "../services/search/suggest.ts"
import { askUser } from "../services/session/consent.ts"
import { questionOf, withApprovalNote } from "./manage-question.ts"
import type { ToolContext } from "./tool.ts"

// The model names a client, never a file: it is not to have arbitrary files read.

function clientNamed(name: string) {
  const client = CLIENT_IDS.find((id) => id === name)
  const suggestions = suggest(name, CLIENT_IDS)
  return client ? Effect.succeed(client) : Effect.fail(new NotFound({ kind: "source", wanted: name, suggestions }))
}

const listing = (change: Localized, servers: ReadonlyArray<EntrySummary>): Localized =>
  servers.reduce(
    ({ en, zh }, { name, config }) => questionOf(say(`${en}\n${name}`, `${zh}\n${name}`), name, config),
    change,
  )

/** Asks about a preview, and refuses if the files say something else by the time that the user has answered. */
const approve = Effect.fnUntraced(function* <A, E>(
  { user }: ToolContext,
  question: Localized,
  shown: A,
  preview: Effect.Effect<A, E>,
  command: string,
) {
  yield* askUser(user, question, `The user can run \`dsh-mcp ${command}\`.`)
  if (!Equal.equals(yield* preview, shown)) return yield* invalid(transferReason("changedMeanwhile"))
})

/** Without a client, lists those that have servers. */
export const importFrom = Effect.fnUntraced(function* (name: string | undefined, context: ToolContext) {
  const { transfer } = yield* context.management
  const cwd = context.session.root
  if (!name) return (yield* transfer.importSources({ cwd })).map(({ client, servers }) => ({ client, servers }))
  const client = yield* clientNamed(name)
  const request = { cwd, from: { client } }
  const preview = transfer.importServers({ ...request, dryRun: true }, "model")
  const plan = yield* preview
  const added = plan.servers.filter(({ action }) => action !== "skip")
  const change = say(`Import these MCP servers from ${client}`, `从 ${client} 导入以下 MCP 服务`)
  const question = withApprovalNote(
    listing(change, added),
    added.some(({ scope }) => scope === "project"),
  )
  if (added.length > 0) yield* approve(context, question, plan, preview, `import --from ${client}`)
  const { servers, problems } = added.length > 0 ? yield* transfer.importServers(request, "model") : plan
  return {
    servers: servers.map(({ name, action, file }) => ({ name, action, file })),
    problems: problems.map((problem) => describeProblem(problem, "en")),
  }
})

/** Only the servers that this agent may know of. */
export const exportFor = Effect.fnUntraced(function* (name: string | undefined, { session, management }: ToolContext) {
  const client = name === undefined ? undefined : yield* clientNamed(name)
  const names = (yield* session.visibleServers).map(({ server }) => server.name)
  if (names.length === 0) return { notes: ["There is no server to export."] }
  const { file, text, notes } = yield* (yield* management).transfer.exportFile({ cwd: session.root, client, names })
  return {
    file,
    text,
    notes: notes.map(({ server, message }) => (server ? `${server}: ` : "") + describeReason(message, "en")),
  }
})

export const takeOver = Effect.fnUntraced(function* (context: ToolContext) {
  const { transfer } = yield* context.management
  const preview = transfer.migrate({ dryRun: true })
  const plan = yield* preview
  const servers = plan.profiles.flatMap((each) => each.servers)
  const files = plan.profiles.map(({ patchFile }) => patchFile).join(", ")
  const change = say(
    `Move these MCP servers from ${files} to Switchboard`,
    `把以下 MCP 服务从 ${files} 迁移到 Switchboard`,
  )
  if (plan.profiles.length > 0) yield* approve(context, listing(change, servers), plan, preview, "migrate")
  const { notes } = plan.profiles.length > 0 ? yield* transfer.migrate({}) : plan
  return { servers: servers.map(({ name }) => name), notes: notes.map(({ en }) => en) }
})
