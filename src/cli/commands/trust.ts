import path from "node:path"
import * as Effect from "effect/Effect"
import { NotFound } from "../../domain/errors.ts"
import { validName } from "../../domain/names.ts"
import type { PendingApproval, ServerView } from "../../domain/overview.ts"
import { isMasked, MASK_NOTE } from "../../domain/secrets.ts"
import { command } from "../define.ts"
import { existingFolder } from "../folder.ts"
import { problemJson, serverJson } from "../json.ts"
import { dryRun, optionalOperand, options, someOrAll, yes } from "../parameters.ts"
import { done, entryFields, problemLines, shortPath, variableLines, warning } from "../present.ts"
import { confirm } from "../terminal/input.ts"
import { counted, listed, locale, t } from "../terminal/locale.ts"
import { fields, type Lines, sections, type Span, styled, table, titled } from "../terminal/text.ts"

const dir = optionalOperand("dir", t("A folder of the project (default: this one)", "项目中的任一目录（默认当前目录）"))
const only = options("server", "name", t("Only this server; repeatable", "仅限这个服务，可重复"))

function changesOf({ changes }: PendingApproval): ReadonlyArray<Span> {
  if (!changes) return [t("new; never approved", "新增，此前未批准过")]
  if (changes.length === 0) return [styled("yellow", t("its file or its name", "所在文件或名称有变"))]
  const inMasked = (field: string, isCertain: boolean): string =>
    isCertain
      ? t(`~ ${field}: a masked value`, `~ ${field}：被隐去的值有变`)
      : t(`? ${field}: perhaps a masked value`, `? ${field}：被隐去的值可能有变`)
  return changes.flatMap(({ field, before, after, masked }) =>
    masked
      ? [styled("yellow", inMasked(field, masked === "changed"))]
      : [
          ...(before === undefined ? [] : [styled("red", `- ${field}: ${before}`)]),
          ...(after === undefined ? [] : [styled("green", `+ ${field}: ${after}`)]),
        ],
  )
}

const pendingLines = ({ name, file, target, config, variables, approval = { variables: [] } }: ServerView): Lines =>
  titled(
    name,
    fields([
      [t("Source", "来源"), shortPath(file)],
      ...entryFields(target, config),
      [t("Reads", "读取的变量"), variableLines({ variables }).map((line) => styled("yellow", line))],
      [t("Change", "变更"), changesOf(approval)],
    ]),
  )

const maskNote = (pending: ReadonlyArray<ServerView>): Lines =>
  pending.some(({ config }) => isMasked(config)) ? [warning(MASK_NOTE[locale])] : []

export const trust = command(
  "trust",
  {
    about: t(
      "Review and approve a project's servers\nNothing from a project runs before that, and a changed entry needs approval again.",
      "审核并批准项目中的服务\n批准之前，项目中的服务不会运行；配置改动后需要重新批准。",
    ),
    examples: ["trust", "trust --dry-run", "trust ../shop --server db --yes"],
    input: { dir, only, yes, dryRun },
  },
  Effect.fnUntraced(function* ({ dir = ".", only: typed, yes, dryRun }, management) {
    const only = typed.map(validName)
    const cwd = yield* existingFolder(dir)
    const { root, servers, problems } = yield* management.inspection.overview({ cwd })
    const awaiting = servers.filter(({ approval }) => approval)
    const wanted = only.find((name) => !servers.some((server) => server.name === name))
    if (wanted) return yield* new NotFound({ kind: "server", wanted, suggestions: awaiting.map(({ name }) => name) })

    const pending = awaiting.filter(({ name }) => only.length === 0 || only.includes(name))
    const shown = pending.map((server) => ({ ...serverJson(server), config: server.config }))
    const json = { root, servers: shown, problems: problems.map(problemJson), approved: [] }
    const amount = counted(pending.length, "server", "服务")
    const heading =
      pending.length > 0
        ? t(`${root} asks to run ${amount} with your rights:`, `${root} 请求以你的权限运行 ${amount}：`)
        : t(`Nothing in ${root} awaits approval.`, `${root} 中没有待批准的服务。`)
    const preview = sections([heading], ...pending.map(pendingLines), maskNote(pending), problemLines(problems))
    if (dryRun || pending.length === 0) return { json, text: preview }

    yield* confirm(preview, t(`Approve ${amount}?`, `批准这 ${amount}吗？`), yes)
    const approved = yield* management.trust.approve({ cwd, revisions: pending.map(({ revision }) => revision) })
    return {
      json: { ...json, approved },
      text: [done(t(`Approved ${listed(approved)}.`, `已批准 ${listed(approved)}。`))],
    }
  }),
)

export const untrust = command(
  "untrust",
  {
    about: t("Withdraw a project's approvals", "撤销对项目的批准"),
    examples: ["untrust", "untrust ../shop --server db"],
    input: { dir, only },
  },
  Effect.fnUntraced(function* ({ dir = ".", only }, management) {
    // A project that has been deleted can still lose its approvals.
    const cwd = yield* Effect.orElseSucceed(existingFolder(dir), () => path.resolve(dir))
    const revoked = yield* management.trust.untrust({ cwd, names: someOrAll(only.map(validName)) })
    const message =
      revoked.length > 0
        ? done(t(`Withdrew the approval of ${listed(revoked)}.`, `已撤销对 ${listed(revoked)} 的批准。`))
        : t("There was no approval to withdraw.", "没有可撤销的批准。")
    return { json: { revoked }, text: [message] }
  }),
)

export const trusted = command(
  "trusted",
  { about: t("List the projects that have approvals", "列出已批准的项目"), examples: ["trusted"], input: {} },
  Effect.fnUntraced(function* (_, management) {
    const projects = yield* management.trust.trusted()
    const rows = projects.map(({ root, servers }) => [root, listed(servers)])
    const none = t("No project has an approval.", "还没有已批准的项目。")
    return { json: { projects }, text: table(t("PROJECT SERVERS", "项目 服务"), rows, none) }
  }),
)
