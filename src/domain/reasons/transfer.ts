import { say } from "../localized.ts"
import { catalogue } from "../reason.ts"

export const transferReason = catalogue("transfer", {
  clientNotFound: (client: string) => ({
    en: `No config of ${client} was found on this machine.`,
    zh: `在本机上没有找到 ${client} 的配置。`,
    next: say("Give the path of its file instead.", "请改为指定配置文件的路径。"),
  }),
  changedMeanwhile: () => ({
    en: "The files changed while the user was being asked, so nothing was written.",
    zh: "等待确认期间文件已被改动，本次未写入任何内容。",
  }),
  nowInEveryProfile: () => ({
    en: "The servers go to the user config, so every profile has them.",
    zh: "这些服务将写入用户配置，所有 profile 都可使用。",
  }),
  nowAsks: () => ({
    en: "A tool that its server marks destructive now asks first, and a headless run refuses it until tools.approve lists it.",
    zh: "被服务标记为破坏性的工具现在会先询问；在 headless 运行中，需列入 tools.approve 才会执行。",
  }),
  otherPath: (name: string, mcpPath: string) => ({
    en: `The panel's ${name} is not at the connection's MCP path, ${mcpPath}.`,
    zh: `面板中的 ${name} 不在该连接的 MCP 路径 ${mcpPath} 上。`,
  }),
  keptBeside: (name: string, other: string) => ({
    en: `You have a ${name} already, so the panel's is kept as ${other}, switched off.`,
    zh: `已有名为 ${name} 的服务，面板中的那个保存为 ${other} 并停用。`,
  }),
  noProfile: (profile: string) => ({
    en: `There is no profile named ${profile}.`,
    zh: `没有名为 ${profile} 的 profile。`,
  }),
  blockEntangled: (owner: string) => ({
    en: `Removing the block of ${owner} would change the rows around it.`,
    zh: `删除 ${owner} 的配置块会影响其前后的内容。`,
    next: { en: "Remove it by hand.", zh: "请手动删除。" },
  }),
  notAServerRow: (client: string) => ({
    en: `A row is not a ${client} row with a "serverName".`,
    zh: `有一行不是带“serverName”的 ${client} 配置。`,
  }),
})
