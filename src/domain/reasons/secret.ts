import { say } from "../localized.ts"
import { catalogue } from "../reason.ts"
import { MASK } from "../secrets.ts"

export const secretReason = catalogue("secret", {
  badName: () => ({
    en: "A secret's name has only letters, digits, inner spaces, _, . and -.",
    zh: "密钥名称只能包含字母、数字、中间的空格、_、. 和 -。",
  }),
  emptyValue: () => ({ en: "The value is empty.", zh: "值为空。" }),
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
