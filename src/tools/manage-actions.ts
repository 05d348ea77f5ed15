import * as Effect from "effect/Effect"
import { exactArguments } from "../domain/arguments.ts"
import type { JsonObject } from "../domain/catalog.ts"
import type { EntryConfig } from "../domain/entry.ts"
import { type ActionError, ChangedMeanwhile, invalid } from "../domain/errors.ts"
import { describe, describeProblem } from "../domain/explain.ts"
import { type Localized, say } from "../domain/localized.ts"
import type { Change, ServerView } from "../domain/overview.ts"
import { callReason } from "../domain/reasons/call.ts"
import { readNewEntry } from "../services/config/read.ts"
import { withFields } from "../services/config/set-fields.ts"
import { Rehearsal } from "../services/ports/files.ts"
import { askUser } from "../services/session/consent.ts"
import { questionOf, withApprovalNote } from "./manage-question.ts"
import { awaitingSecrets, findListings, installListing } from "./manage-registry.ts"
import { exportFor, importFrom, takeOver } from "./manage-transfer.ts"
import type { ManageInput } from "./manage.ts"
import type { ToolContext } from "./tool.ts"

const brief = ({ name, state, scope, toolCount, error, approval, description }: ServerView): JsonObject => ({
  name,
  state,
  scope,
  toolCount,
  ...(description && !approval && { description }),
  ...(error && { reason: describe(error) }),
})

const SCOPE_ZH = { user: "用户", project: "项目", local: "本地" }

const withSuccessor = (question: Localized, uncovered: ReadonlyArray<ServerView>): Localized =>
  uncovered.reduce(
    ({ en, zh }, { name, file, config }) =>
      questionOf(
        say(`${en} · That uncovers ${name} in ${file}`, `${zh} · 之后将改用 ${file} 中的 ${name}`),
        name,
        config,
      ),
    question,
  )

export const manage = Effect.fnUntraced(function* (
  input: ManageInput,
  context: ToolContext,
): Effect.fn.Return<unknown, ActionError> {
  // A Code Mode program's long id has been rounded, and would be saved so.
  yield* exactArguments({}, input)
  const { action, name, config, set, newName, scope } = input
  const { session, user, management: load } = context
  const management = yield* load
  const cwd = session.root
  if (action === "list") {
    const visible = new Set((yield* session.visibleServers).map(({ server }) => server.id))
    const { servers, problems } = yield* management.inspection.overview({ cwd })
    return {
      servers: servers.filter(({ id }) => visible.has(id)).map(brief),
      problems: problems.map((problem) => describeProblem(problem, "en")),
    }
  }
  if (action === "find") return yield* findListings(input, context)
  if (action === "import") return yield* importFrom(name, context)
  if (action === "export") return yield* exportFor(name, context)
  if (action === "migrate") return yield* takeOver(context)
  if (!name) return yield* invalid(callReason("needsName", action))

  /** Nobody is asked about a change that would fail. `write` runs twice, the first time without saving. */
  const approved = Effect.fnUntraced(function* (question: Localized, write: Effect.Effect<Change, ActionError>) {
    const { awaitsApproval } = yield* Effect.provideService(write, Rehearsal, true)
    const remedy = "The user can make the change with `dsh-mcp`, or in Settings."
    yield* askUser(user, withApprovalNote(question, awaitsApproval), remedy)
    return yield* write
  })
  /** Those that this agent may see. */
  const serverToolsOf = (server: string) =>
    Effect.map(
      session.visibleServers,
      (visibleServers) => visibleServers.find((visible) => visible.server.name === server)?.serverTools ?? [],
    )
  const tested = Effect.fnUntraced(function* ({ name, file }: Pick<Change, "name" | "file">) {
    const { shadowedBy, error, approval } = yield* management.inspection.get({ cwd, name, file })
    // A test goes by name, which another entry then answers to.
    if (shadowedBy)
      return {
        name,
        file,
        tools: [],
        reason: `It is not used here: ${shadowedBy.name} in ${shadowedBy.file} wins over it.`,
      }
    const failure = approval ? error : (yield* management.running.test({ cwd, names: [name] }))[0]?.error
    if (failure) return { name, file, tools: [], reason: describe(failure) }
    return { name, file, tools: (yield* serverToolsOf(name)).map(({ tool }) => tool.name) }
  })
  const changed = (given: JsonObject) =>
    set ? Effect.mapError(Effect.fromResult(withFields(given, set)), invalid) : Effect.succeed(given)
  const entryOf = (given: JsonObject) =>
    Effect.flatMap(changed(given), (whole) => Effect.mapError(Effect.fromResult(readNewEntry(whole)), invalid))
  const noConfig = invalid(callReason("needsConfig", action))

  if (action === "install") {
    const outcome = yield* installListing(name, input, context)
    if ("needed" in outcome) return outcome
    return outcome.unset.length > 0 ? awaitingSecrets(outcome) : yield* tested(outcome)
  }
  if (action === "add") {
    if (!config) return yield* noConfig
    const where = scope ?? "user"
    const label = JSON.stringify(name)
    const adding = (override: boolean | undefined) =>
      Effect.flatMap(changed(config), (whole) =>
        management.editing.add({ cwd, name, config: whole, scope: where, override }, "model"),
      )
    const clash = yield* Effect.provideService(adding(false), Rehearsal, true).pipe(
      Effect.as(undefined),
      Effect.catchTag("AlreadyExists", (error) => (input.override ? Effect.succeed(error) : error)),
    )
    const change = say(
      `Add the MCP server ${label} to the ${where} config${clash ? `, although ${clash.where} has ${clash.taken}` : ""}`,
      `向${SCOPE_ZH[where]}配置添加 MCP 服务 ${label}${clash ? `（${clash.where} 中已有 ${clash.taken}）` : ""}`,
    )
    const question = questionOf(change, name, yield* entryOf(config))
    return yield* Effect.flatMap(approved(question, adding(clash !== undefined)), tested)
  }

  const { server } = yield* session.findServer(name)
  // The local scope can adjust an entry of any other, for this project alone.
  const adjusts = scope === "local" && action !== "remove"
  const view = yield* management.inspection.get({ cwd, name, scope: adjusts ? undefined : scope })
  const ref = { cwd, name, file: view.file, revision: view.revision, ...(adjusts && { scope }) }
  const here =
    adjusts || view.source === "cc-project" ? say(", for you in this project", "（仅限你在本项目中）") : say("", "")
  const uncoveredBy = ({ name, file }: ServerView) =>
    Effect.map(management.inspection.overview({ cwd }), ({ servers }) =>
      servers.filter(({ shadowedBy }) => shadowedBy?.name === name && shadowedBy.file === file),
    )
  /** The entries under this one are part of what was shown. Its own `revision` is checked as it is written. */
  const approvedAsShown = Effect.fnUntraced(function* (
    question: Effect.Effect<Localized>,
    write: Effect.Effect<Change, ActionError>,
  ) {
    const shown = yield* question
    const meanwhile = new ChangedMeanwhile({ server: name, file: view.file })
    return yield* approved(
      shown,
      Effect.flatMap(question, (now) => (now.en === shown.en ? write : meanwhile)),
    )
  })
  const about = (en: string, zh: string, entry: EntryConfig = view.config): Localized =>
    questionOf(
      say(
        `${en} the MCP server ${name} in ${view.file}${here.en}`,
        `${zh} ${view.file} 中的 MCP 服务 ${name}${here.zh}`,
      ),
      name,
      entry,
    )
  switch (action) {
    case "get":
      return {
        ...brief(view),
        file: view.file,
        config: view.config,
        adjustment: view.adjustment?.options,
        variables: view.variables,
      }
    case "tools":
      yield* management.running.tools({ cwd, name, file: view.file })
      return (yield* serverToolsOf(server.name)).map(({ tool }) => ({ tool: tool.name, description: tool.description }))
    case "test":
      return yield* tested(view)
    case "update": {
      if (!config && !set && !newName) return yield* noConfig
      const label = JSON.stringify(newName)
      const entry = yield* entryOf(config ?? view.config)
      const question = newName
        ? about(`Save as ${label}`, `以新名称 ${label} 保存`, entry)
        : about("Replace", "替换", entry)
      const write = management.editing.update({ ...ref, config, set, newName }, "model")
      // The change may have gone to the local scope, while the entry stays in its file.
      return yield* tested({ name: (yield* approved(question, write)).name, file: view.file })
    }
    case "remove": {
      const question = Effect.map(uncoveredBy(view), (next) => withSuccessor(about("Remove", "删除"), next))
      return { removed: (yield* approvedAsShown(question, management.editing.remove(ref, "model"))).name }
    }
    case "enable":
    case "disable": {
      const enabled = action === "enable"
      // Switching on a bare mask starts the entry under it.
      const uncovered = enabled && view.transport === "none" ? uncoveredBy(view) : Effect.succeed([])
      const change = enabled ? about("Switch on", "启用") : about("Switch off", "停用")
      const question = Effect.map(uncovered, (next) => withSuccessor(change, next))
      yield* approvedAsShown(question, management.editing.setEnabled({ ...ref, enabled }, "model"))
      return brief(yield* management.inspection.get({ cwd, name }))
    }
  }
})
