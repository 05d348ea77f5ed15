import { say } from "../localized.ts"
import { catalogue, type Reason } from "../reason.ts"

const en = (names: ReadonlyArray<string>): string => [...new Set(names)].join(", ")
const zh = (names: ReadonlyArray<string>): string => [...new Set(names)].join("、")

/** What another client's file says that does not carry over, or not exactly. */
export const importReason = catalogue("import", {
  exceptionLost: (tools: ReadonlyArray<string>) => ({
    en: `The exception for ${en(tools)} does not carry over, so the stricter rule around it holds.`,
    zh: `针对 ${zh(tools)} 的例外无法沿用，因此按范围更大、更严格的规则处理。`,
    next: say("To open them, narrow tools.deny or tools.ask.", "如需放开，请缩小 tools.deny 或 tools.ask 的范围。"),
  }),
  conditionLost: (tools: ReadonlyArray<string>) => ({
    en: `The condition of a policy for ${en(tools)} does not carry over, so every call asks.`,
    zh: `针对 ${zh(tools)} 的策略带有条件，无法沿用，因此每次调用都会询问。`,
  }),
  writesAsk: () => ({
    en: 'The approval mode "writes" carries over as tools.ask, so read-only tools ask too.',
    zh: "审批模式“writes”已转为 tools.ask，因此只读工具也会询问。",
  }),
  approvalsLeft: () => ({
    en: 'The approval mode "approve" does not carry over: another client\'s approvals do not hold here.',
    zh: "审批模式“approve”不会沿用：在其他客户端中给出的批准在这里无效。",
    next: say("List the tools in tools.approve.", "请把这些工具写入 tools.approve。"),
  }),
  otherAgents: (names: ReadonlyArray<string>) => ({
    en: `Only the default agent's tool rules carry over, not those of ${en(names)}.`,
    zh: `只沿用默认智能体的工具规则，${zh(names)} 的规则不会沿用。`,
    next: say('To limit subagents, set "subagents".', "如需限制子智能体，请设置“subagents”。"),
  }),
  notConfined: (key: string) => ({
    en: `"${key}" does not carry over: here the server would run on this machine, with all your rights.`,
    zh: `“${key}”无法沿用：在这里，该服务会在本机以你的全部权限运行。`,
    next: say("An import saves it switched off.", "导入时会将其保存为停用状态。"),
  }),
  loginLost: (key: string) => ({
    en: `"${key}" does not carry over: a login here uses the authorization server that the server names.`,
    zh: `“${key}”无法沿用：这里的登录只使用服务自己声明的授权服务器。`,
  }),
  inputLost: (id: string) => ({
    en: `The command or default of the input "${id}" does not carry over.`,
    zh: `输入项“${id}”的命令或默认值无法沿用。`,
    next: say(`Give its value with \`dsh-mcp secret set ${id}\`.`, `请用 \`dsh-mcp secret set ${id}\` 提供它的值。`),
  }),
  namesakeUnreadable: (reason: Reason) => ({
    en: `It is switched off, because its entry in the client's other file cannot be read: ${reason.en}`,
    zh: `客户端另一个文件中的同名条目无法读取，因此已停用：${reason.zh}`,
  }),
  settingsUnreadable: (file: string, reason: Reason) => ({
    en: `${reason.en} It may restrict the servers of ${file}, so they are not imported.`,
    zh: `${reason.zh}其中可能有针对 ${file} 中各服务的限制，因此没有导入这些服务。`,
    next: reason.next ?? say("Correct it, and import again.", "请修正后重新导入。"),
  }),
})
