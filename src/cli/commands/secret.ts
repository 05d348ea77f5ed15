import * as Effect from "effect/Effect"
import { command, group } from "../define.ts"
import { usageError } from "../failure.ts"
import { operand } from "../parameters.ts"
import { done } from "../present.ts"
import { ask, readStdin } from "../terminal/input.ts"
import { t } from "../terminal/locale.ts"

const name = operand("name", t("The name that entries use, as ${NAME}", "在配置中以 ${NAME} 引用的名称"))

const set = command(
  "set",
  {
    about: t(
      "Store a secret, from a hidden prompt or stdin\nIt is never an argument, which the shell's history would keep.",
      "保存密钥，值来自隐藏输入或标准输入\n不接受写在命令行里的值，以免留在终端历史中。",
    ),
    examples: ["secret set GITHUB_TOKEN", "secret set GITHUB_TOKEN < token.txt"],
    input: { name },
  },
  Effect.fnUntraced(function* ({ name }, management) {
    if (name.includes("=")) {
      return yield* usageError("Give only the name. The value is asked for.", "只需给出名称，值会另行询问。")
    }
    const typed = process.stdin.isTTY
      ? yield* ask(t("Value (hidden): ", "请输入值（不会显示）："), { hidden: true })
      : yield* readStdin
    const value = typed?.trim()
    if (!value) return yield* usageError("No value was given, so nothing was stored.", "没有输入值，未保存。")
    yield* management.secrets.setSecret({ name, value })
    return {
      json: { name },
      text: [done(t(`Stored ${name}. Use it as \${${name}}.`, `已保存 ${name}，可在配置中写作 \${${name}}。`))],
    }
  }),
)

const list = command(
  "list",
  { about: t("List the names of the secrets", "列出密钥的名称"), examples: ["secret list"], input: {} },
  Effect.fnUntraced(function* (_, management) {
    const secrets = yield* management.secrets.secrets()
    const none = t(
      "The vault has no secrets. Add one with `dsh-mcp secret set`.",
      "还没有密钥。可用 `dsh-mcp secret set` 添加。",
    )
    return { json: { secrets }, text: secrets.length > 0 ? secrets : [none] }
  }),
)

const remove = command(
  "remove",
  { about: t("Remove a secret", "删除密钥"), examples: ["secret remove GITHUB_TOKEN"], input: { name } },
  ({ name }, management) =>
    Effect.as(management.secrets.removeSecret({ name }), {
      json: { name },
      text: [done(t(`Removed ${name}.`, `已删除 ${name}。`))],
    }),
)

export const secret = group("secret", t("Keep secrets in the encrypted vault", "管理加密密钥库中的密钥"), [
  set,
  list,
  remove,
])
