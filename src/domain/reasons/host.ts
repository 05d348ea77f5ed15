import { type Localized, say } from "../localized.ts"
import { catalogue } from "../reason.ts"

/** Each thing that the plugin needs of the host, with what users lose when the host fails at it. */
const LOSSES = {
  agents: say("Agents may be missing MCP tools or notices.", "代理可能收不到 MCP 工具或通知。"),
  tools: say("Some MCP tools are missing from the model's list.", "部分 MCP 工具未进入模型的工具列表。"),
  "first request": say(
    "A turn's first request may go without the servers' tools. mcp_search and mcp_call still reach them.",
    "每轮的首次请求可能缺少各服务的工具，仍可通过 mcp_search 和 mcp_call 使用。",
  ),
  restrictions: say(
    "An agent's restrictions cannot be read, so it gets no servers' tools.",
    "无法读取代理所受的限制，因此不向它提供各服务的工具。",
  ),
  "tool list": say(
    "The host's other tools cannot be listed, so a row with the name of one of your servers keeps its tools.",
    "无法列出宿主的其他工具，与你的服务同名的行会保留其工具。",
  ),
  prompt: say("The prompt does not describe the MCP servers.", "提示词中没有 MCP 服务的说明。"),
  history: say("A resumed conversation chooses its tools anew.", "恢复的对话会重新挑选工具。"),
  notices: say(
    "The model gets notices, such as a switch of endpoint, only at its next MCP call.",
    "端点切换等通知要到下一次 MCP 调用时才会告知模型。",
  ),
  mcp_call: say(
    "mcp_call cannot run a tool, so it adds the tool to the model's list instead.",
    "mcp_call 无法执行工具，改为把该工具加入模型的工具列表。",
  ),
  results: say("Results may reach the model as text only, without images.", "调用结果可能只以文本交给模型，不含图片。"),
  approvals: say("Calls that need your approval may be refused.", "需要你批准的调用可能被拒绝。"),
  "permission mode": say(
    "The permission mode cannot be read, so every tool that is not read-only asks first.",
    "无法读取权限模式，因此所有非只读工具都会先询问。",
  ),
  questions: say("Servers cannot ask you questions.", "服务无法向你提问。"),
  language: say("Approvals and /mcp use the system's language.", "审批和 /mcp 将使用系统语言。"),
  credentials: say("The host's credentials are read from its file instead.", "改为直接从文件读取宿主的凭据。"),
  command: say("/mcp is unavailable.", "/mcp 不可用。"),
  web: say("The settings page and the HTTP API are unavailable.", "设置页面和 HTTP 接口不可用。"),
  login: say(
    "The host's login cannot be checked, so the HTTP API takes only the token from `dsh-mcp api-token`.",
    "无法校验宿主的登录状态，HTTP 接口只接受 `dsh-mcp api-token` 给出的令牌。",
  ),
  version: say("The host's version is unknown.", "无法得知宿主的版本。"),
} satisfies Record<string, Localized>

export type HostPart = keyof typeof LOSSES

export const hostReason = catalogue("host", {
  failed: (part: HostPart, detail: string) => ({
    en: `${LOSSES[part].en} Cause: ${detail}`,
    zh: `${LOSSES[part].zh}原因：${detail}`,
    next: say(
      "Update the plugin. If that does not help, report it with the output of `dsh-mcp doctor`.",
      "请更新本插件。如果仍未解决，请附上 `dsh-mcp doctor` 的输出反馈给我们。",
    ),
  }),
  credentialsUnreadable: (file: string) => ({
    en: `The host's credentials in ${file} cannot be read, so no other value is used in their place.`,
    zh: `无法读取宿主保存在 ${file} 中的凭据，也不会改用其他来源的值。`,
    next: say("Correct that file's syntax or permissions.", "请修正该文件的语法或权限。"),
  }),
  defaultsNotSaved: (cause: Localized) => ({
    en: `The connections are on their default endpoints, and cannot be switched until that is saved. ${cause.en}`,
    zh: `各连接正在使用默认端点；在此状态保存成功之前无法切换。${cause.zh}`,
    next: say("Check the folder's permissions and the free space.", "请检查该文件夹的权限和磁盘剩余空间。"),
  }),
  toolTaken: (name: string) => ({
    en: `Another plugin owns the tool ${name}, so ours is off. Without both mcp_search and mcp_call, the model reaches only the tools in its list.`,
    zh: `工具 ${name} 已被另一个插件占用，本插件的同名工具未启用。缺少 mcp_search 或 mcp_call 时，模型只能使用其列表中的工具。`,
    next: say(
      "Remove that plugin, or set `exposure: all` to list every tool.",
      "请移除那个插件，或设置 `exposure: all` 以列出全部工具。",
    ),
  }),
})
