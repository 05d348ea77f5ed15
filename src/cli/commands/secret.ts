import * as Effect from "effect/Effect"
import type { StoredSecret } from "../../domain/secret-views.ts"
import { isVariableName } from "../../domain/variables.ts"
import { command, group } from "../define.ts"
import { usageError } from "../failure.ts"
import { choice, operand, toggle } from "../parameters.ts"
import { done } from "../present.ts"
import { ask, readStdin } from "../terminal/input.ts"
import { t } from "../terminal/locale.ts"
import { columns, dim } from "../terminal/text.ts"

const name = operand("name", t("The name that entries use, as ${NAME}", "在配置中以 ${NAME} 引用的名称"))

const scope = (about: string) => choice("scope s", ["project", "user"], about)

const whose = ({ project }: StoredSecret): string =>
  project
    ? t(`for the project ${project}`, `项目 ${project}`)
    : t("for you, in every project", "用户级，适用于所有项目")

const set = command(
  "set",
  {
    about: t(
      "Store a secret, from a hidden prompt or stdin\nIt is never an argument, which the shell's history would keep.",
      "保存密钥，值来自隐藏输入或标准输入\n不接受写在命令行里的值，以免留在终端历史中。",
    ),
    examples: ["secret set GITHUB_TOKEN", "secret set GITHUB_TOKEN < token.txt"],
    input: {
      name,
      scope: scope(
        t(
          "Default: this project if an entry of its own needs it, else user",
          "默认：本项目的配置需要它时为 project，否则为 user",
        ),
      ),
      keep: toggle("keep", t("Fail if it exists, and keep its value", "若已存在则报错，并保留原值")),
    },
  },
  Effect.fnUntraced(function* ({ name, scope, keep }, management) {
    if (name.includes("=")) {
      return yield* usageError("Give only the name. The value is asked for.", "只需给出名称，值会另行询问。")
    }
    const typed = process.stdin.isTTY
      ? yield* ask(t("Value (hidden): ", "请输入值（不会显示）："), { hidden: true })
      : yield* readStdin
    const value = typed?.trim()
    if (!value) return yield* usageError("No value was given, so nothing was stored.", "没有输入值，未保存。")
    const stored = yield* management.secrets.setSecret({ name, value, scope, replace: !keep })
    const reference = isVariableName(name) ? `\${${name}}` : `\${input:${name}}`
    return {
      json: stored,
      text: [
        done(
          t(
            `Stored ${name} ${whose(stored)}. Use it as ${reference}.`,
            `已保存 ${name}（${whose(stored)}），可在配置中写作 ${reference}。`,
          ),
        ),
      ],
    }
  }),
)

const list = command(
  "list",
  { about: t("List the names of the secrets", "列出密钥的名称"), examples: ["secret list"], input: {} },
  Effect.fnUntraced(function* (_, management) {
    const stored = yield* management.secrets.storedSecrets()
    const secrets = [...new Set(stored.map((each) => each.name))]
    const lines = stored.some(({ project }) => project)
      ? columns(stored.map((each) => [each.name, dim(each.project ?? "user")]))
      : secrets
    const none = t(
      "The vault has no secrets. Add one with `dsh-mcp secret set`.",
      "还没有密钥。可用 `dsh-mcp secret set` 添加。",
    )
    return { json: { secrets, stored }, text: secrets.length > 0 ? lines : [none] }
  }),
)

const remove = command(
  "remove",
  {
    about: t("Remove a secret", "删除密钥"),
    examples: ["secret remove GITHUB_TOKEN"],
    input: {
      name,
      scope: scope(
        t("Default: this project's if it has one, else yours", "默认：本项目有该密钥时为 project，否则为 user"),
      ),
    },
  },
  ({ name, scope }, management) =>
    Effect.map(management.secrets.removeSecret({ name, scope }), (removed) => ({
      json: removed,
      text: [done(t(`Removed ${name}, which was ${whose(removed)}.`, `已删除 ${name}（${whose(removed)}）。`))],
    })),
)

export const secret = group("secret", t("Keep secrets in the encrypted vault", "管理加密密钥库中的密钥"), [
  set,
  list,
  remove,
])
