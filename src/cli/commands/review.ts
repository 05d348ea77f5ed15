import * as Effect from "effect/Effect"
import { reviewReason } from "../../domain/reasons/review.ts"
import { revealed } from "../../domain/revealed.ts"
import { DIFF_SIGNS, type DiffLine, KIND_NAMES, type ToolDiff } from "../../domain/review.ts"
import { command } from "../define.ts"
import { changesJson } from "../json.ts"
import { dryRun, option, serverName, yes } from "../parameters.ts"
import { done, warning } from "../present.ts"
import { confirm } from "../terminal/input.ts"
import { counted, locale, t } from "../terminal/locale.ts"
import { withProgress } from "../terminal/output.ts"
import { bold, dim, indented, type Lines, sections, type Style, styled } from "../terminal/text.ts"

const STYLES: Record<DiffLine["kind"], Style> = { same: "dim", gap: "dim", added: "green", removed: "red" }

const diffLines = ({ name, kind, heldBack, fields }: ToolDiff): Lines => [
  [bold(revealed(name)), "  ", dim(KIND_NAMES[kind][locale])],
  ...indented([
    ...(heldBack ? [warning(reviewReason("heldBack", heldBack)[locale])] : []),
    ...fields.flatMap(({ field, lines }) => [
      field,
      ...lines.map((line) => styled(STYLES[line.kind], `${DIFF_SIGNS[line.kind]} ${revealed(line.text)}`)),
    ]),
  ]),
]

export const review = command(
  "review",
  {
    about: t(
      "Show how a server's tools have changed, and accept that\nThe tools keep working meanwhile, but marks that became laxer count only once accepted.",
      "查看并接受服务的工具变更\n接受之前工具照常可用，但变得更宽松的标记不会生效。",
    ),
    examples: ["review github", "review github --dry-run --json", "review broker --endpoint live"],
    input: {
      name: serverName,
      endpoint: option(
        "endpoint",
        "label",
        t("A connection's endpoint (default: the active one)", "连接的某个端点（默认当前端点）"),
      ),
      yes,
      dryRun,
    },
  },
  Effect.fnUntraced(function* ({ yes, dryRun, ...ref }, management) {
    const shown = yield* management.review.review(ref).pipe(withProgress(t("Listing its tools", "正在获取工具列表")))
    const { server, endpoint, revision, summary, changes } = shown
    const place = endpoint ? `${server} → ${endpoint}` : server
    const json = { ...shown, summary: changesJson(summary), accepted: false }
    if (!summary) {
      return {
        json,
        text: [done(t(`The tools of ${place} are as you accepted them.`, `${place} 的工具没有待审核的变更。`))],
      }
    }
    const heading = [bold(place), "  ", reviewReason("changed", server, summary)[locale]]
    const preview = sections([heading], ...changes.map(diffLines))
    if (dryRun) return { json, text: preview }

    const amount = counted(changes.length, "tool", "工具")
    yield* confirm(preview, t(`Accept the changes of ${amount}?`, `接受这 ${amount}的变更吗？`), yes)
    yield* management.review.accept({ ...ref, revision })
    return {
      json: { ...json, accepted: true },
      text: [done(t(`Accepted the changes of ${amount}.`, `已接受 ${amount}的变更。`))],
    }
  }),
)
