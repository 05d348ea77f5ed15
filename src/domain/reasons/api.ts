import { say } from "../localized.ts"
import { catalogue } from "../reason.ts"

export const apiReason = catalogue("api", {
  foreign: () => ({
    en: "This API serves only the host's own page and programs on its machine.",
    zh: "此接口只服务于宿主自己的页面和本机程序。",
    next: say("Open the page at 127.0.0.1.", "请通过 127.0.0.1 打开页面。"),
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
