import { say } from "../localized.ts"
import { catalogue } from "../reason.ts"

export const connectionReason = catalogue("connection", {
  badLabel: () => ({
    field: "label",
    en: "A label is one line of 1 to 64 characters.",
    zh: "标签应为一行，长度 1 到 64 个字符。",
  }),
  badName: () => ({
    field: "name",
    en: "A connection's name is 1 to 32 letters, digits, _ or -.",
    zh: "连接名称应由 1 到 32 个字母、数字、_ 或 - 组成。",
  }),
  sharedPath: (name: string, mcpPath: string) => ({
    en: `All endpoints of ${name} share the MCP path ${mcpPath}.`,
    zh: `${name} 的所有端点共用 MCP 路径 ${mcpPath}。`,
  }),
  noHost: (name: string, wanted: string, starting: string) => ({
    en: `No host is running, and the next one starts on the default, ${starting}.`,
    zh: `当前没有运行中的宿主，下次启动会使用默认端点 ${starting}。`,
    next: say(
      `Change that with \`dsh-mcp connection default ${name} ${wanted}\`.`,
      `可用 \`dsh-mcp connection default ${name} ${wanted}\` 更改默认端点。`,
    ),
  }),
  badBaseUrl: () => ({
    field: "baseUrl",
    en: "The base URL must be an HTTP address such as http://127.0.0.1:8000.",
    zh: "基础地址应为 HTTP 地址，例如 http://127.0.0.1:8000。",
  }),
  ontoConfirm: (name: string, label: string, baseUrl: string, from: "now" | "start") => ({
    en: `${from === "now" ? "In every session" : "Whenever a host starts"}, calls to ${name} will go to ${label} (${baseUrl}). You are asked before each one that is not read-only.`,
    zh: `${from === "now" ? "所有会话" : "宿主每次启动后，"}对 ${name} 的调用都将发往“${label}”（${baseUrl}）。非只读调用每次都会先询问你。`,
    next: say("Nothing is changed until you confirm that.", "确认之前不会做任何更改。"),
  }),
  checkStatus: (status: number) => ({ en: `It answered HTTP ${status}.`, zh: `返回 HTTP ${status}。` }),
  checkUnauthorized: (status: number) => ({
    en: `It answered HTTP ${status}: the key in the endpoint's headers is missing or wrong.`,
    zh: `返回 HTTP ${status}：端点请求头中的密钥缺失或有误。`,
  }),
  checkNotThere: () => ({ en: "It answered HTTP 404: there is no such path.", zh: "返回 HTTP 404：没有这个路径。" }),
  checkWebPage: () => ({
    en: "It answered with a web page, such as a login page, and not with data.",
    zh: "返回的是网页（如登录页），而不是数据。",
  }),
  checkNotJson: () => ({ en: "Its answer is not JSON.", zh: "返回的内容不是 JSON。" }),
  checkTooLarge: (limit: string) => ({ en: `Its answer is larger than ${limit}.`, zh: `返回的内容超过 ${limit}。` }),
  checkOffline: () => ({ en: "It answered connected: false.", zh: "返回 connected: false，终端未连接。" }),
  checkFailed: (sign: string) => ({
    en: `Its answer reports a failure (${sign}).`,
    zh: `返回的内容报告了失败（${sign}）。`,
  }),
  restOnly: (mcpPath: string) => ({
    en: `The bridge answers its REST checks, but has no MCP at ${mcpPath || "/"}, so the model has no tools from it.`,
    zh: `该桥接服务的 REST 检查有响应，但 ${mcpPath || "/"} 处没有 MCP，因此模型无法使用它的工具。`,
    next: say(
      "Some bridges offer only REST. Run one with MCP, or correct the connection's MCP path.",
      "有些桥接服务只提供 REST。请改用支持 MCP 的桥接服务，或更正连接的 MCP 路径。",
    ),
  }),
  mcpOnly: () => ({
    en: "The bridge's MCP works, but it has none of the REST paths that the checks ask for. The model's tools do not need them.",
    zh: "该桥接服务的 MCP 正常，但没有各检查项所用的 REST 路径。模型的工具不受影响。",
    next: say(
      "Some bridges offer only MCP. Change the checks' paths, or remove the checks.",
      "有些桥接服务只提供 MCP。请修改检查项的路径，或删除这些检查项。",
    ),
  }),
})
