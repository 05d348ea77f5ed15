import * as Effect from "effect/Effect"
import type { Grants } from "../../domain/grants.ts"
import { command } from "../define.ts"
import { choice, operands, SCOPES, serverName, someOrAll, toggle } from "../parameters.ts"
import { done, localTime, shortPath, warning } from "../present.ts"
import { listed, t } from "../terminal/locale.ts"
import { withProgress } from "../terminal/output.ts"
import { fields, type Lines } from "../terminal/text.ts"

function grantLines({ server, always, stillAsk, conversations }: Grants): Lines {
  if (always.length + conversations.length === 0) {
    const how = `dsh-mcp approve ${server} "*"`
    return [
      t(
        `${server} has no grants. Name the tools to allow, or allow all: ${how}`,
        `${server} 没有任何许可。请指定要允许的工具，或允许全部：${how}`,
      ),
    ]
  }
  const asking = listed(stillAsk)
  return [
    ...fields([
      [t("Always allowed", "始终允许"), listed(always)],
      [t("Conversations", "对话"), conversations.map(({ id, since }) => `${id}  ${localTime(since)}`)],
    ]),
    ...(asking
      ? [
          warning(
            t(
              `These still ask, by tools.ask or a confirm endpoint: ${asking}`,
              `以下工具因 tools.ask 或需确认的端点仍会询问：${asking}`,
            ),
          ),
        ]
      : []),
  ]
}

export const approve = command(
  "approve",
  {
    about: t(
      "Let a server's tools run without asking\nWith no tool, it lists what is allowed. In the host's Read only mode they still ask.",
      "允许服务的工具不经询问直接运行\n不指定工具时列出现有许可。在宿主的只读模式下仍会询问。",
    ),
    examples: [
      "approve git git_commit git_add",
      'approve playwright "*"',
      "approve git",
      "approve git git_add --revoke",
    ],
    input: {
      name: serverName,
      tools: operands("tool", t("Tools, or globs in quotes", "工具名，或加引号的通配符")),
      revoke: toggle(
        "revoke",
        t("Take them back; with no tool, all of the server's grants", "撤销许可；不指定工具时撤销该服务的全部许可"),
      ),
      scope: choice(
        "scope s",
        SCOPES,
        t("The entry's scope; local is for you in this project", "配置所在的级别；local 表示仅对你在本项目中生效"),
      ),
    },
  },
  Effect.fnUntraced(function* ({ tools: given, revoke, ...ref }, { approvals }) {
    const tools = someOrAll(given)
    const grants: Grants = yield* revoke
      ? approvals.revoke({ ...ref, tools })
      : tools
        ? approvals.grant({ ...ref, tools }).pipe(withProgress(t(`Asking ${ref.name}`, `正在连接 ${ref.name}`)))
        : approvals.grants(ref)
    const file = grants.file && shortPath(grants.file)
    const saved = file ? [done(t(`Saved in ${file}.`, `已保存到 ${file}。`))] : []
    return { json: grants, text: [...saved, ...grantLines(grants)] }
  }),
)
