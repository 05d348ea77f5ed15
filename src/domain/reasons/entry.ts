import { LIMITS } from "../limits.ts"
import { type Localized, say } from "../localized.ts"
import { catalogue, type Reason } from "../reason.ts"

export const entryReason = catalogue("entry", {
  malformed: (name: string, where: string, message: Reason) => ({
    ...(message.next && { next: message.next }),
    en: `${name} in ${where} cannot be used. ${message.en}`,
    zh: `${where} 中的 ${name} 无法使用。${message.zh}`,
  }),
  ownerUnreadable: (name: string, where: string, fault: Localized) => ({
    en: `${where} may declare ${name}, and cannot be used, so no other entry answers to that name: ${fault.en}`,
    zh: `${where} 中可能声明了 ${name}，但目前无法使用，因此不会改用其他同名条目：${fault.zh}`,
    next: say("Correct that file, or remove it.", "请修正或删除该文件。"),
  }),
  approvalsUnreadable: (name: string, file: string, fault: Localized) => ({
    en: `It is not known whether ${name} is approved, because ${file} cannot be used: ${fault.en}.`,
    zh: `无法确定 ${name} 是否已获批准，因为 ${file} 无法使用：${fault.zh}。`,
    next: say("If you move it away, approve your projects' servers again.", "若将其移走，需要重新批准各项目的服务。"),
  }),
  vaultUnreadable: (variable: string, file: string, fault: Localized) => ({
    en: `The value of ${variable} is not known, because the vault ${file} cannot be used: ${fault.en}.`,
    zh: `无法确定 ${variable} 的值，因为保险库 ${file} 无法使用：${fault.zh}。`,
    next: say(
      "Restore the vault, or move vault.json away and set your secrets again.",
      "请恢复保险库，或移走 vault.json 后重新设置密钥。",
    ),
  }),
  nothingToChange: () => ({
    en: 'Give "config", "set" or "newName".',
    zh: "请提供“config”“set”或“newName”。",
  }),
  needsProfile: () => ({
    en: "The profile scope needs a profile.",
    zh: "profile 范围需要指定 profile。",
    next: say("Give --profile.", "请加上 --profile。"),
  }),
  noFolder: (root: string) => ({ en: `The folder ${root} does not exist.`, zh: `文件夹 ${root} 不存在。` }),
  linkedToShared: (target: string) => ({
    en: `it is a link to ${target}, which other clients share and is never written; edit that file`,
    zh: `它链接到 ${target}，该文件由其他客户端共用，不会被改写，请手动编辑`,
  }),
  tooManyServers: () => ({
    en: `There are ${LIMITS.servers} servers already, which is the limit.`,
    zh: `服务数已达到 ${LIMITS.servers} 个的上限。`,
    next: say("Remove one first.", "请先删除一个。"),
  }),
  isConnection: (name: string) => ({
    en: `${name} is a connection.`,
    zh: `${name} 是连接。`,
    next: say(
      `Remove it with \`dsh-mcp connection remove ${name}\`.`,
      `请用 \`dsh-mcp connection remove ${name}\` 删除。`,
    ),
  }),
  coveredByGlob: (list: string, tool: string) => ({
    en: `A glob in tools.${list} covers ${tool}.`,
    zh: `tools.${list} 中的通配符包含了 ${tool}。`,
    next: say("Edit that list.", "请编辑该列表。"),
  }),
  notHttp: () => ({
    en: "Its url is not an HTTP address once variables are expanded.",
    zh: "展开变量后，url 不是 HTTP 地址。",
  }),
  badHeader: (name: string) => ({
    en: `The header ${JSON.stringify(name)} has a line break or another character that HTTP does not allow.`,
    zh: `请求头 ${JSON.stringify(name)} 含有换行或其他 HTTP 不允许的字符。`,
  }),
  envFileUnreadable: (file: string, reason: Localized) => ({
    en: `Its envFile ${file} cannot be read: ${reason.en}.`,
    zh: `无法读取 envFile ${file}：${reason.zh}。`,
  }),
  envFileMissing: (file: string) => ({ en: `Its envFile ${file} does not exist.`, zh: `envFile ${file} 不存在。` }),
  pastTheLimit: () => ({
    en: `It is past the limit of ${LIMITS.servers} servers.`,
    zh: `已超出 ${LIMITS.servers} 个服务的上限。`,
  }),
})
