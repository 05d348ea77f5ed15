import { say } from "../localized.ts"
import { catalogue } from "../reason.ts"
import { MASK } from "../secrets.ts"

export const secretReason = catalogue("secret", {
  badName: () => ({
    field: "name",
    en: "A secret's name has only letters, digits, _ and -, and starts with a letter or _.",
    zh: "密钥名称只能包含字母、汉字、数字、_ 和 -，且不能以数字或 - 开头。",
    next: say(
      "For an ${input:id} with dots or spaces, add its entry first.",
      "如果是含点号或空格的 ${input:id}，请先添加引用它的配置。",
    ),
  }),
  // The word itself may be a secret, so it is not repeated.
  markPicksNothing: (mark: "secret" | "plain") => ({
    en: `A value that is marked ${mark} is not in the entry.`,
    zh: `标记为 ${mark} 的值不在该配置中。`,
    next: say(
      "Name its variable, header or flag, or give url or the value itself.",
      "请给出它的变量名、请求头名或选项名，也可以写 url 或值本身。",
    ),
  }),
  markedBothWays: () => ({
    en: "A value is marked both secret and plain.",
    zh: "同一个值同时被标记为 secret 和 plain。",
  }),
  unused: (kind: "secret" | "login", project: string | undefined) => ({
    en: `No known config uses this ${kind}${project ? ` of ${project}` : ""}.`,
    zh: `没有任何已知配置使用${project ? ` ${project} 的` : ""}这个${kind === "secret" ? "密钥" : "登录状态"}。`,
    next: say(
      "Unless another branch needs it, remove it with `dsh-mcp doctor --prune`.",
      "如果其他分支也不需要，可用 `dsh-mcp doctor --prune` 删除。",
    ),
  }),
  emptyValue: () => ({ field: "value", en: "The value is empty.", zh: "值为空。" }),
  stillMasked: (field: string) => ({
    en: `${field} still holds ${MASK} in place of a secret.`,
    zh: `${field} 中的密钥仍是 ${MASK}。`,
    next: say("Type its value again.", "请重新输入它的值。"),
  }),
  keyMissing: (keyFile: string) => ({ en: `its key ${keyFile} is missing`, zh: `缺少密钥 ${keyFile}` }),
  wrongKey: (keyFile: string) => ({
    en: `it is damaged, or ${keyFile} is not its key`,
    zh: `文件已损坏，或 ${keyFile} 不是它的密钥`,
  }),
})
