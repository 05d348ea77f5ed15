import * as Effect from "effect/Effect"
import { NotFound } from "../../domain/errors.ts"
import type { ToolView } from "../../domain/overview.ts"
import { suggest } from "../../services/search/suggest.ts"
import { command } from "../define.ts"
import { withheldJson } from "../json.ts"
import { optionalOperand, serverName } from "../parameters.ts"
import { firstLine, withheldLine } from "../present.ts"
import { listed, t } from "../terminal/locale.ts"
import { jsonLines, withProgress } from "../terminal/output.ts"
import { bold, dim, fields, type Lines, paragraph, sections, table, titled } from "../terminal/text.ts"

const marksOf = ({ off, ask, rule, pin, annotations }: ToolView): string =>
  listed([
    ...(off ? [t("off", "已停用")] : []),
    ...(annotations?.readOnlyHint ? [t("read-only", "只读")] : []),
    ...(ask ? [t("asks", "需确认")] : []),
    ...(rule === "approve" ? [t("always allowed", "始终允许")] : []),
    ...(pin ? [t("pinned", "常驻")] : []),
  ])

const toolLines = (tool: ToolView): Lines =>
  titled(
    tool.name,
    fields([
      [t("Model's name", "模型所见名称"), tool.publicName],
      [t("Notes", "备注"), marksOf(tool)],
      [t("Description", "说明"), paragraph(tool.description)],
      [t("Arguments", "参数"), jsonLines(tool.inputSchema)],
    ]),
  )

export const tools = command(
  "tools",
  {
    about: t(
      "List a server's tools, or show one with its arguments\nIt connects only if they are not cached yet.",
      "列出服务的工具，或查看某个工具及其参数\n仅在没有缓存时才会连接服务。",
    ),
    examples: ["tools memory", "tools memory search_nodes"],
    input: { name: serverName, tool: optionalOperand("tool", t("The tool to show in full", "要查看详情的工具")) },
  },
  Effect.fnUntraced(function* ({ name, tool: wanted }, management) {
    const found = yield* management.running.tools({ name }).pipe(withProgress(t(`Asking ${name}`, `正在连接 ${name}`)))
    if (wanted) {
      const tool = found.tools.find((each) => each.name === wanted || each.publicName === wanted)
      if (tool) return { json: tool, text: toolLines(tool) }
      const names = found.tools.map((each) => each.name)
      return yield* new NotFound({ kind: "tool", wanted, suggestions: suggest(wanted, names) })
    }
    const rows = found.tools.map((tool) => [
      (tool.off ? dim : bold)(tool.name),
      marksOf(tool),
      firstLine(tool.description),
    ])
    return {
      json: { ...found, withheld: found.withheld.map(withheldJson) },
      text: sections(
        table(t("TOOL NOTES DESCRIPTION", "工具 备注 说明"), rows, t(`${name} has no tools.`, `${name} 没有工具。`)),
        found.withheld.map(withheldLine),
      ),
    }
  }),
)
