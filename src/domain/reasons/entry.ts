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
  takenElsewhere: (name: string, where: string, clash: "name" | "target") => ({
    en:
      clash === "name"
        ? `${name} already exists in ${where}.`
        : `${name} in ${where} has the same command or address, and would be displaced.`,
    zh: clash === "name" ? `${where} 中已有 ${name}。` : `${where} 中的 ${name} 有相同的命令或地址，添加后它将被覆盖。`,
    next: say(
      "Edit that one, choose another name, or use --override to have both: the higher layer then wins.",
      "请编辑已有的那一项、换一个名称，或用 --override 同时保留两者，届时较高一级的配置生效。",
    ),
  }),
  notAdjustable: (option: string, name: string, file: string) => ({
    en: `That comes from ${option} of ${name} in ${file}. The local scope can add to it, but not take from it.`,
    zh: `这来自 ${file} 中 ${name} 的 ${option}。local 级配置只能在其上追加，不能删减。`,
    next: say(
      "Edit that file, or add an entry of your own with `dsh-mcp add -s local --override`.",
      "请编辑该文件，或用 `dsh-mcp add -s local --override` 添加自己的配置。",
    ),
  }),
  onlyOptions: (name: string) => ({
    en: `The local scope can adjust the options of ${name}, but not its name, command, address or variables.`,
    zh: `local 级配置可以调整 ${name} 的选项，但不能修改它的名称、命令、地址或变量。`,
    next: say(
      "Add an entry of your own with `dsh-mcp add -s local --override`.",
      "请用 `dsh-mcp add -s local --override` 添加自己的配置。",
    ),
  }),
  adjustedIn: (name: string, files: ReadonlyArray<string>) => ({
    en: `${name} has rules or a switch in ${files.join(", ")}, which would not follow it to a new name.`,
    zh: `${files.join("、")} 中有针对 ${name} 的规则或开关，改名后它们将不再生效。`,
    next: say("Remove them there first.", "请先在那里删除它们。"),
  }),
  localIsJson: () => ({ en: "The local scope is kept as JSON.", zh: "local 级配置只使用 JSON 格式。" }),
  homeIsNoProject: (root: string) => ({
    en: `The plugins of ${root} are your own, which every project has.`,
    zh: `${root} 中的插件属于用户级，会作用于所有项目。`,
    next: say(
      "Make it in a project's folder, or with --scope user.",
      "请在某个项目的目录中创建，或加上 --scope user。",
    ),
  }),
  onlySoleConfig: (file: string) => ({
    en: `DSH_MCP_CONFIG gives this run only the servers of ${file}, so nothing else can be changed.`,
    zh: `DSH_MCP_CONFIG 使本次运行只使用 ${file} 中的服务，因此不能修改其他配置。`,
    next: say("Unset it, or edit that file.", "请取消该环境变量，或直接编辑该文件。"),
  }),
  soleConfigMissing: () => ({
    en: "DSH_MCP_CONFIG names this file, and it does not exist.",
    zh: "DSH_MCP_CONFIG 指定了此文件，但它不存在。",
    next: say("Correct the variable, or unset it.", "请更正或取消该环境变量。"),
  }),
  needsProfile: () => ({
    en: "The profile scope needs a profile.",
    zh: "profile 范围需要指定 profile。",
    next: say("Give --profile.", "请加上 --profile。"),
  }),
  noFolder: (root: string) => ({ en: `The folder ${root} does not exist.`, zh: `文件夹 ${root} 不存在。` }),
  steeredByProject: (file: string, name: string) => ({
    en: `It was not started, since ${file} would decide what runs, and nobody has approved that file.`,
    zh: `未启动：${file} 会决定实际运行的内容，而该文件未经批准。`,
    next: say(
      `To allow that in this project, declare ${name} there with \`dsh-mcp add -s local --override\`. To allow it in every project, set its cwd to ".".`,
      `如果只在当前项目中允许，请用 \`dsh-mcp add -s local --override\` 在该项目中声明 ${name}；如果在所有项目中允许，请把它的 cwd 设为 "."。`,
    ),
  }),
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
