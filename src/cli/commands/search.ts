import * as Effect from "effect/Effect"
import { command } from "../define.ts"
import { count, operands, option } from "../parameters.ts"
import { firstLine, stateOf } from "../present.ts"
import { t } from "../terminal/locale.ts"
import { bold, columns, sections, table, titled } from "../terminal/text.ts"

export const search = command(
  "search",
  {
    about: t(
      "Find tools as the model does\nIt reads the cache, in English or Chinese, and starts nothing.",
      "像模型一样搜索工具\n支持中英文，只读缓存，不会启动任何服务。",
    ),
    examples: [t("search read a file", "search 读取文件"), "search issue --server github --limit 3"],
    input: {
      words: operands("query", t("What the tool should do", "想让工具做什么"), 1),
      server: option("server", "name", t("Only this server's tools", "只搜索这个服务的工具")),
      limit: count("limit n", t("The most tools to show", "最多显示几个工具")),
    },
  },
  Effect.fnUntraced(function* ({ words, server, limit }, management) {
    const found = yield* management.inspection.search({ query: words.join(" "), server, limit })
    const rows = found.tools.map((hit) => [hit.server, bold(hit.tool), firstLine(hit.description)])
    const missed = found.unavailable.map((each) => [each.server, stateOf(each)])
    return {
      json: found,
      text: sections(
        table(t("SERVER TOOL DESCRIPTION", "服务 工具 说明"), rows, t("No tool matches.", "没有匹配的工具。")),
        titled(t("Not available now; see `dsh-mcp test`", "暂不可用，可运行 `dsh-mcp test` 查看"), columns(missed)),
      ),
    }
  }),
)
