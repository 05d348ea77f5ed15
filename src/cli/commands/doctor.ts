import * as Effect from "effect/Effect"
import type { Finding } from "../../domain/overview.ts"
import type { Management } from "../../services/management/management.ts"
import { command } from "../define.ts"
import type { Failure } from "../failure.ts"
import { toggle, yes } from "../parameters.ts"
import { done, FAILED, OK, shortPath, WARNING } from "../present.ts"
import { confirm } from "../terminal/input.ts"
import { counted, listed, locale, t } from "../terminal/locale.ts"
import { type Report, withProgress } from "../terminal/output.ts"
import { bold, columns, indented, type Lines, paragraph, sections } from "../terminal/text.ts"

const MARKS = { ok: OK, warning: WARNING, error: FAILED }

function findingLines({ level, subject, message, fix }: Finding): Lines {
  const [first = "", ...rest] = paragraph(message[locale])
  const advice = fix ? paragraph(t("Fix: ", "解决办法：") + fix[locale]) : []
  return [[MARKS[level], " ", bold(shortPath(subject)), "  ", first], ...indented([...rest, ...advice])]
}

const prune = Effect.fnUntraced(function* (management: Management["Service"], yes: boolean) {
  const unused = yield* management.secrets.unused({})
  if (unused.length === 0)
    return { json: { removed: [] }, text: [t("Every secret and login is in use.", "所有密钥和登录状态都在使用中。")] }
  const rows = unused.map(({ kind, name, project = "" }) => [
    kind === "login" ? t("login", "登录") : t("secret", "密钥"),
    bold(name),
    project,
  ])
  const caution = t(
    "No known config uses these. Another branch still may, and they cannot be recovered.",
    "没有任何已知配置使用以下各项。其他分支仍可能用到它们，且删除后无法恢复。",
  )
  yield* confirm([caution, ...indented(columns(rows))], t("Remove them?", "删除它们吗？"), yes)
  const removed = yield* management.secrets.removeUnused({ ids: unused.map(({ id }) => id) })
  return { json: { removed }, text: [done(t(`Removed ${removed.length}.`, `已删除 ${removed.length} 项。`))] }
})

export const doctor = command(
  "doctor",
  {
    about: t(
      "Check the whole set-up and name each fix\nIt tests every server that may run, and exits with 1 on an error.",
      "全面检查配置，并给出解决办法\n会测试所有允许运行的服务；发现错误时退出码为 1。",
    ),
    examples: ["doctor", "doctor --profile web --json"],
    input: {
      prune: toggle(
        "prune",
        t("Only remove the secrets and logins that nothing uses", "只删除未被使用的密钥和登录状态"),
      ),
      yes,
    },
  },
  Effect.fnUntraced(function* (input, management): Effect.fn.Return<Report, Failure> {
    if (input.prune) return yield* prune(management, input.yes)
    const findings = yield* management.diagnosis.doctor({}).pipe(withProgress(t("Checking", "正在检查")))
    const errors = findings.filter(({ level }) => level === "error").length
    const warnings = findings.filter(({ level }) => level === "warning").length
    const tally = listed([counted(errors, "error", "错误"), counted(warnings, "warning", "警告")]) + t(".", "。")
    return {
      json: {
        ok: errors === 0,
        findings: findings.map((each) => ({ ...each, message: each.message[locale], fix: each.fix?.[locale] })),
      },
      text: sections(findings.flatMap(findingLines), [errors + warnings > 0 ? tally : t("All is well.", "一切正常。")]),
      failed: errors > 0,
    }
  }),
)
