import type * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import { command } from "../define.ts"
import { choice, dryRun, operand, option, options, SCOPES, yes } from "../parameters.ts"
import { t } from "../terminal/locale.ts"

const input = {
  source: operand(
    "name|file",
    t(
      "A name from `find`, which may end in @version; or a .mcpb file",
      "`find` 给出的名称（可加 @版本），或 .mcpb 文件",
    ),
  ),
  set: options("set", "NAME=value", t("The value of an input; repeatable", "某个设置项的值，可重复")),
  via: option(
    "via",
    "way",
    t(
      "npm, pypi, bundle, remote or oci (default: one that can run)",
      "npm、pypi、bundle、remote 或 oci（默认选本机可运行的）",
    ),
  ),
  name: option(
    "name",
    "name",
    t("What to call it (default: the last part of its name)", "服务名称（默认取条目名称的最后一段）"),
  ),
  scope: choice("scope s", SCOPES, t("Where to save (default: user)", "保存到哪一级（默认 user）")),
  sha256: option("sha256", "hash", t("The hash that the file must have", "文件应有的哈希值")),
  dryRun,
  yes,
}
export type InstallInput = Command.Command.Config.Infer<typeof input>

export const install = command(
  "install",
  {
    about: t(
      "Install a server from the MCP Registry, or an MCP Bundle\nIt asks for the server's inputs, shows what would run, and tests it.",
      "从 MCP 服务目录或 MCP 安装包安装服务\n会询问所需的设置项，展示将要运行的内容，并在安装后测试。",
    ),
    examples: [
      "install com.example/weather",
      "install com.example/weather@1.2.0 --set UNITS=metric --yes",
      "install ./notes.mcpb",
    ],
    input,
  },
  (given, management) =>
    Effect.flatMap(
      Effect.promise(() => import("../registry/installing.ts")),
      ({ installServer }) => installServer(given, management),
    ),
)
