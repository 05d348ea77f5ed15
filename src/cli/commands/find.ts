import * as Effect from "effect/Effect"
import { command } from "../define.ts"
import { count, operands, toggle } from "../parameters.ts"
import { t } from "../terminal/locale.ts"

export const find = command(
  "find",
  {
    about: t(
      "Find servers to install, in the MCP Registry\nIt searches a local copy, in English or Chinese, and first brings that up to date.",
      "在 MCP 服务目录中查找可安装的服务\n先更新本机副本，再在其中搜索，支持中英文。",
    ),
    examples: [t("find weather forecast", "find 天气预报"), "find postgres --limit 3 --offline"],
    input: {
      words: operands("words", t("What the server should do", "想让服务做什么"), 1),
      limit: count("limit n", t("The most servers to show", "最多显示几个服务")),
      offline: toggle("offline", t("Do not contact the registry", "不连接服务目录")),
    },
  },
  ({ words, ...options }, management) =>
    Effect.flatMap(
      Effect.promise(() => import("../registry/finding.ts")),
      ({ findServers }) => findServers({ query: words.join(" "), ...options }, management),
    ),
)
