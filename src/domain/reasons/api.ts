import { say } from "../localized.ts"
import { catalogue } from "../reason.ts"

export const apiReason = catalogue("api", {
  foreign: () => ({
    en: "This API serves only the host's own page and programs on its machine.",
    zh: "此接口只服务于宿主自己的页面和本机程序。",
    next: say("Open the page at 127.0.0.1.", "请通过 127.0.0.1 打开页面。"),
  }),
  notLoggedIn: () => ({
    en: "This API needs the host's login, or its own token.",
    zh: "此接口需要先登录宿主，或提供它自己的令牌。",
    next: say(
      "Open the address that `dsh web` printed. In a script, send `Authorization: Bearer` with what `dsh-mcp api-token` prints.",
      "请打开 `dsh web` 给出的地址。脚本可在 `Authorization: Bearer` 中带上 `dsh-mcp api-token` 输出的令牌。",
    ),
  }),
  notOwner: () => ({
    en: "Only the host's owner may see and change its MCP servers.",
    zh: "只有宿主的所有者可以查看和修改它的 MCP 服务。",
  }),
  notJson: () => ({
    en: "A change needs the content type application/json.",
    zh: "修改请求的内容类型必须是 application/json。",
  }),
  tooLarge: () => ({ en: "The request is larger than 1 MiB.", zh: "请求超过 1 MiB。" }),
  badRequest: (detail: string) => ({ en: `The request does not fit: ${detail}`, zh: `请求格式有误：${detail}` }),
  noSuchRoute: () => ({
    en: "No route has this method and path. openapi.json lists them.",
    zh: "没有这个方法和路径的接口，可在 openapi.json 中查看。",
  }),
})
