import { say } from "../localized.ts"
import { catalogue, type Reason } from "../reason.ts"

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
  staysInProfile: (name: string) => ({
    en: `Your profiles have different servers named ${name}, so each goes to its profile's own config.`,
    zh: `各 profile 中名为 ${name} 的服务并不相同，因此分别写入各自 profile 的配置。`,
  }),
  nowInProjects: () => ({
    en: 'A server now starts at its first call, in the conversation\'s project. With "share": "all" it runs once, in the host\'s folder.',
    zh: "服务现在会在首次调用时，于对话所在的项目中启动。设置“share”为“all”后，它只运行一份，位于宿主的目录。",
  }),
  logInAgain: (name: string) => ({
    en: `The host's login to ${name} is not copied. Run \`dsh-mcp login ${name}\`.`,
    zh: `宿主中 ${name} 的登录不会复制，请运行 \`dsh-mcp login ${name}\`。`,
  }),
  leftToHost: (name: string | undefined, file: string, { en, zh, next }: Reason) => ({
    en: [name ? `${name} stays in ${file}.` : `A server may be left in ${file}.`, en, next?.en].join(" ").trim(),
    zh: `${name ? `${name} 保留在 ${file} 中。` : `${file} 中可能还有未迁移的服务。`}${zh}${next?.zh ?? ""}`,
  }),
  notInstalledIn: (profiles: ReadonlyArray<string>, name: string) => ({
    en: `This plugin is not installed in the profile ${profiles.join(", ")}, which would lose the server.`,
    zh: `profile ${profiles.join("、")} 没有安装本插件，迁移后将无法使用该服务。`,
    next: say(
      `Install it there, or run \`dsh-mcp migrate ${name}\`.`,
      `请先在那里安装，或运行 \`dsh-mcp migrate ${name}\`。`,
    ),
  }),
  rowRepeated: () => ({ en: "Several rows have this name.", zh: "有多行使用了这个名称。" }),
  rowConfined: () => ({
    en: 'A group or "isolate" decides whether it runs, or who has it.',
    zh: "它是否运行、对谁可见，取决于所在的分组或“isolate”。",
  }),
  rowPatchedElsewhere: () => ({ en: "Another patch file changes its row.", zh: "另一个 patch 文件会修改这一行。" }),
  rowEntangled: () => ({
    en: "Removing it would change other rows, as when they share a YAML anchor.",
    zh: "删除它会影响其他行（例如共用 YAML 锚点）。",
  }),
  nowAsks: () => ({
    en: "A tool that its server marks destructive now asks first, and a headless run refuses it until tools.approve lists it.",
    zh: "被服务标记为破坏性的工具现在会先询问；在 headless 运行中，需列入 tools.approve 才会执行。",
  }),
  otherPath: (name: string, mcpPath: string) => ({
    en: `The host's ${name} is not at the connection's MCP path, ${mcpPath}.`,
    zh: `宿主中的 ${name} 不在该连接的 MCP 路径 ${mcpPath} 上。`,
  }),
  keptBeside: (name: string, other: string) => ({
    en: `You have a ${name} already, so the host's is kept as ${other}, switched off.`,
    zh: `已有名为 ${name} 的服务，宿主中的那个保存为 ${other} 并停用。`,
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
