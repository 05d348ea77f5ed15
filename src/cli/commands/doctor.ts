import * as Effect from "effect/Effect"
import type { Finding } from "../../domain/overview.ts"
import { command } from "../define.ts"
import { FAILED, OK, shortPath, WARNING } from "../present.ts"
import { counted, listed, locale, t } from "../terminal/locale.ts"
import { withProgress } from "../terminal/output.ts"
import { bold, indented, type Lines, paragraph, sections } from "../terminal/text.ts"

const MARKS = { ok: OK, warning: WARNING, error: FAILED }

function findingLines({ level, subject, message, fix }: Finding): Lines {
  const [first = "", ...rest] = paragraph(message[locale])
  const advice = fix ? paragraph(t("Fix: ", "解决办法：") + fix[locale]) : []
  return [[MARKS[level], " ", bold(shortPath(subject)), "  ", first], ...indented([...rest, ...advice])]
}

export const doctor = command(
  "doctor",
  {
    about: t(
      "Check the whole set-up and name each fix\nIt tests every server that may run, and exits with 1 on an error.",
      "全面检查配置，并给出解决办法\n会测试所有允许运行的服务；发现错误时退出码为 1。",
    ),
    examples: ["doctor", "doctor --profile web --json"],
    input: {},
  },
  Effect.fnUntraced(function* (_, management) {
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
