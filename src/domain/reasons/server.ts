import { say } from "../localized.ts"
import { catalogue } from "../reason.ts"

export const serverReason = catalogue("server", {
  listingTooLong: (method: string, pages: number, items: number, size: string) => ({
    en: `${method} has more than ${pages} pages, ${items} entries or ${size}.`,
    zh: `${method} 超过了 ${pages} 页、${items} 项或 ${size}。`,
  }),
  messageTooLarge: (size: string) => ({ en: `a message is larger than ${size}.`, zh: `单条消息超过 ${size}。` }),
  notUtf8: () => ({
    en: "The server's answer is not UTF-8 text.",
    zh: "服务的响应不是 UTF-8 文本。",
    next: say(
      "Have the server write UTF-8. For Java, add -Dfile.encoding=UTF-8.",
      "请让服务以 UTF-8 输出。Java 服务可加上 -Dfile.encoding=UTF-8。",
    ),
  }),
  badProxy: (name: string) => ({
    en: `${name} is not the address of an HTTP proxy.`,
    zh: `${name} 不是 HTTP 代理的地址。`,
  }),
  inputNotAnObject: () => ({ en: "its input schema does not describe an object", zh: "它的输入参数定义不是对象" }),
  danglingRoot: () => ({
    en: "the root $ref of its input schema leads nowhere",
    zh: "它的输入参数定义的根 $ref 无法解析",
  }),
  tooDeep: () => ({ en: "its schema is nested too deeply", zh: "它的参数定义嵌套过深" }),
  nameless: () => ({ en: "it has no name", zh: "它没有名称" }),
  listedTwice: () => ({ en: "it is listed twice; the first is used", zh: "它被列出了两次，已采用第一个" }),
})
