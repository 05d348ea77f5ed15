import { say } from "../localized.ts"
import { catalogue } from "../reason.ts"

const unasked = (en: string, zh: string) => (remedy: string) => ({
  en: `This needs the user's approval and nobody can be asked ${en}, so nothing was done.`,
  zh: `此操作需要用户批准，但${zh}无法询问，因此未执行。`,
  next: say(remedy, remedy),
})

const REACHES = {
  endpoints: say(", for every endpoint that is not marked confirm", "，对所有未标记为需确认的端点生效"),
  team: say(", in the project's own file", "，写入项目自己的文件"),
}

export const consentReason = catalogue("consent", {
  rejected: () => ({
    en: "The user did not approve this, so nothing was done.",
    zh: "用户未批准，未执行。",
    next: say("Do not try it again unasked.", "请勿擅自重试。"),
  }),
  nobodyToAsk: unasked("here", "当前"),
  inSubagent: unasked("from a subagent", "子代理"),
  promptsOff: unasked("while the host's approval policy is never", "宿主的审批策略为 never，"),
  fullAccess: unasked("here, because Full access turns the host's approvals off", "“完全访问”关闭了宿主的审批，"),

  confirmEndpoint: (tool: string, where: string) => ({
    en: `Confirm ${tool} on ${where}`,
    zh: `请确认在 ${where} 上执行 ${tool}`,
  }),
  askRule: (tool: string, where: string) => ({
    en: `${tool} on ${where} is set to ask every time`,
    zh: `${where} 的 ${tool} 已设为每次询问`,
  }),
  unknownMode: (tool: string, where: string) => ({
    en: `${tool} on ${where} may make changes, and the host's permission mode cannot be read`,
    zh: `${where} 的 ${tool} 可能做出更改，而宿主的权限模式无法读取`,
  }),
  readOnlyMode: (tool: string, where: string) => ({
    en: `${tool} on ${where} may make changes, and this conversation is read-only`,
    zh: `${where} 的 ${tool} 可能做出更改，而本对话处于只读模式`,
  }),
  destructive: (tool: string, where: string) => ({
    en: `${tool} on ${where} may be destructive`,
    zh: `${where} 的 ${tool} 可能是破坏性操作`,
  }),
  shortened: (count: number) => ({
    en: `[${count.toLocaleString("en")} characters not shown]`,
    zh: `[此处省略 ${count.toLocaleString("en")} 个字符]`,
  }),
  items: (count: number) => ({ en: `[${count} in all]`, zh: `[共 ${count} 项]` }),
  noArguments: () => ({ en: "No arguments.", zh: "没有参数。" }),

  conversation: (where: string) => ({
    en: `The tools of ${where} run unasked in this conversation and its subagents.`,
    zh: `在本对话及其子代理中，${where} 的工具不再询问。`,
  }),
  always: (tool: string, server: string, reach: keyof typeof REACHES | undefined) => ({
    en: `Adds ${tool} to tools.approve of ${server}${reach ? REACHES[reach].en : ""}.`,
    zh: `将 ${tool} 加入 ${server} 的 tools.approve${reach ? REACHES[reach].zh : ""}。`,
  }),

  promptClosed: () => ({
    en: "That prompt is no longer open, so nothing was granted.",
    zh: "该审批已结束，未授予任何许可。",
  }),
  notOffered: () => ({
    en: "This call can be allowed only as its prompt offers.",
    zh: "此调用只能按审批中给出的方式允许。",
  }),
  askWins: (tool: string) => ({
    en: `${tool} is in tools.ask, which wins over tools.approve.`,
    zh: `${tool} 在 tools.ask 中，而它优先于 tools.approve。`,
    next: say("Take it out of tools.ask first.", "请先将它从 tools.ask 中移除。"),
  }),
  notGranted: (what: string, server: string) => ({
    en: `${server} has no grant for ${what}.`,
    zh: `${server} 没有针对 ${what} 的许可。`,
    next: say(`\`dsh-mcp approve ${server}\` lists its grants.`, `\`dsh-mcp approve ${server}\` 可列出它的许可。`),
  }),
})
