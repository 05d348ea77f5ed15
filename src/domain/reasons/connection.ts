import { say } from "../localized.ts"
import { catalogue } from "../reason.ts"

export const connectionReason = catalogue("connection", {
  badLabel: () => ({ en: "A label is one line of 1 to 64 characters.", zh: "标签应为一行，长度 1 到 64 个字符。" }),
  badName: () => ({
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
    en: "The base URL must be an HTTP address such as http://127.0.0.1:8000.",
    zh: "基础地址应为 HTTP 地址，例如 http://127.0.0.1:8000。",
  }),
  checkStatus: (status: number) => ({ en: `It answered HTTP ${status}.`, zh: `返回 HTTP ${status}。` }),
  checkOffline: () => ({ en: "It answered connected: false.", zh: "返回 connected: false，终端未连接。" }),
})
