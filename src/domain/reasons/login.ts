import { type Localized, say } from "../localized.ts"
import { catalogue } from "../reason.ts"

export const loginReason = catalogue("login", {
  notRemote: (server: string) => ({
    en: `${server} is a local program, so it has no login.`,
    zh: `${server} 是本地程序，无需登录。`,
  }),
  notSaved: (cause: Localized) => ({
    en: `Its renewed token is kept in memory, but is not saved yet. ${cause.en}`,
    zh: `续期后的令牌暂存在内存中，尚未保存。${cause.zh}`,
    next: say(
      "Fix that before this process ends, or you will have to log in again.",
      "请在本进程结束前解决，否则需要重新登录。",
    ),
  }),
  tooSlow: () => ({ en: "it was not finished in time", zh: "登录未在时限内完成" }),
  notBegun: () => ({ en: "no login has begun", zh: "尚未开始登录" }),
  badRedirectUri: () => ({ en: "oauth.redirectUri is not a URL.", zh: "oauth.redirectUri 不是有效的 URL。" }),
  portTaken: (host: string) => ({
    en: `Cannot listen on ${host} for the browser. Is another login open?`,
    zh: `无法在 ${host} 上等待浏览器回调，是否已有另一个登录在进行？`,
  }),
  needsClient: () => ({
    en: "The client_credentials grant needs oauth.clientId and oauth.clientSecret.",
    zh: "client_credentials 方式需要 oauth.clientId 和 oauth.clientSecret。",
  }),
  newIssuer: () => ({
    en: "The server now names another authorization server. If you expect that, log out first.",
    zh: "该服务指向了另一个授权服务器。如果这符合预期，请先退出登录。",
  }),
  oauthOff: () => ({
    en: "Its entry turns OAuth off, or brings its own Authorization header.",
    zh: "该服务的配置关闭了 OAuth，或自带 Authorization 请求头。",
  }),
  wrongRedirect: () => ({
    en: "That address does not belong to this login. Use the whole address that the browser was sent to.",
    zh: "该地址不属于本次登录，请使用浏览器最终跳转到的完整地址。",
  }),
  badSignInPage: () => ({
    en: "The server's sign-in page is not a web address.",
    zh: "服务给出的登录页面不是网页地址。",
  }),
  noRegistration: () => ({
    en: "The server does not register new clients, or has no OAuth. Set oauth.clientId, or give it a key in headers.",
    zh: "该服务不接受客户端自动注册，或不支持 OAuth。请设置 oauth.clientId，或在 headers 中提供密钥。",
  }),
})
