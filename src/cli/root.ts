import * as Command from "effect/cli/Command"
import { add } from "./commands/add.ts"
import { apiToken } from "./commands/api-token.ts"
import { approve } from "./commands/approve.ts"
import { call } from "./commands/call.ts"
import { completionsOf } from "./commands/completions.ts"
import { connection } from "./commands/connection.ts"
import { docs } from "./commands/docs.ts"
import { doctor } from "./commands/doctor.ts"
import { edit } from "./commands/edit.ts"
import { disable, enable } from "./commands/enable.ts"
import { exportServers } from "./commands/export.ts"
import { find } from "./commands/find.ts"
import { get } from "./commands/get.ts"
import { history } from "./commands/history.ts"
import { importServers } from "./commands/import.ts"
import { install } from "./commands/install.ts"
import { list } from "./commands/list.ts"
import { login, logout } from "./commands/login.ts"
import { logs } from "./commands/logs.ts"
import { migrate } from "./commands/migrate.ts"
import { plugin } from "./commands/plugin.ts"
import { remove } from "./commands/remove.ts"
import { restart, stop } from "./commands/restart.ts"
import { review } from "./commands/review.ts"
import { search } from "./commands/search.ts"
import { secret } from "./commands/secret.ts"
import { status } from "./commands/status.ts"
import { test } from "./commands/test.ts"
import { tools } from "./commands/tools.ts"
import { trust, trusted, untrust } from "./commands/trust.ts"
import { update } from "./commands/update.ts"
import { PROGRAM } from "./define.ts"
import { Json, Profile } from "./parameters.ts"
import { t } from "./terminal/locale.ts"

const completions = completionsOf((): Command.Command.Any => root)

export const root = Command.make(PROGRAM).pipe(
  Command.withDescription(t("Manage the MCP servers of DeepSeek Harness.", "管理 DeepSeek Harness 的 MCP 服务。")),
  Command.withExamples(
    ["add memory -- npx -y @modelcontextprotocol/server-memory", "import", "test", "add --help"].map((example) => ({
      command: `${PROGRAM} ${example}`,
    })),
  ),
  Command.withSubcommands([
    {
      group: t("Servers", "服务"),
      commands: [list, get, find, install, update, add, edit, remove, enable, disable, connection],
    },
    { group: t("Tools", "工具"), commands: [tools, search, call, approve, plugin, docs] },
    { group: t("Health", "诊断"), commands: [status, test, logs, history, restart, stop, doctor] },
    {
      group: t("Trust and credentials", "信任与凭据"),
      commands: [trust, untrust, trusted, review, secret, login, logout, apiToken],
    },
    { group: t("Setting up", "导入与设置"), commands: [importServers, exportServers, migrate, completions] },
  ]),
  Command.withGlobalFlags([Profile, Json]),
)
