import * as Effect from "effect/Effect"
import type { ActionError } from "../../domain/errors.ts"
import type { TestResult } from "../../domain/overview.ts"
import type { Management } from "../../services/management/management.ts"
import { command } from "../define.ts"
import { errorLines, maskedMessage } from "../failure.ts"
import { testJson } from "../json.ts"
import { serverName, toggle } from "../parameters.ts"
import { done, testLines, warning } from "../present.ts"
import { ask } from "../terminal/input.ts"
import { t } from "../terminal/locale.ts"
import { tell } from "../terminal/output.ts"

const openBrowser = (url: string): Effect.Effect<void> =>
  Effect.tryPromise(async () => (await import("open")).default(url)).pipe(
    Effect.asVoid,
    Effect.catch(({ cause }) => tell([warning(t("No browser opened: ", "未能打开浏览器：") + maskedMessage(cause))])),
  )

const QUESTION = t(
  "If the browser ends at a page that does not load, paste its address here: ",
  "如果浏览器最后停在一个打不开的页面，请把它的地址粘贴到这里：",
)

/** A person may paste again after a mistake. With no input, only the browser's callback can finish. */
const finishByPaste = Effect.fnUntraced(function* (
  management: Management["Service"],
  name: string,
): Effect.fn.Return<TestResult, ActionError> {
  for (;;) {
    const redirect = (yield* ask(QUESTION))?.trim()
    if (redirect === undefined) return yield* Effect.never
    if (redirect === "") continue
    const result = yield* Effect.result(management.login.finishLogin({ name, redirect }))
    if (result._tag === "Success") return result.success
    if (!process.stdin.isTTY) return yield* result.failure
    yield* tell(errorLines(result.failure))
  }
})

export const logIn = Effect.fnUntraced(function* (name: string, noBrowser: boolean, management: Management["Service"]) {
  const { url } = yield* management.login.beginLogin({ name })
  if (url) {
    yield* tell([t(`Log in to ${name} at this address:`, `请打开以下地址登录 ${name}：`), "", url, ""])
    // The server chose the address, and the system would open a file or a program as readily as a page.
    if (!noBrowser && /^https?:/i.test(url)) yield* openBrowser(url)
  }
  const byCallback = management.login.finishLogin({ name })
  const takesPaste = url && (noBrowser || process.stdin.isTTY)
  return yield* takesPaste ? Effect.raceFirst(byCallback, finishByPaste(management, name)) : byCallback
})

export const login = command(
  "login",
  {
    about: t(
      "Log in to a server with OAuth\nA running host picks the login up by itself.",
      "通过 OAuth 登录服务\n正在运行的宿主会自动使用这次登录。",
    ),
    examples: ["login notion", "login notion --no-browser"],
    input: {
      name: serverName,
      noBrowser: toggle(
        "no-browser",
        t(
          "Print the address and take a pasted redirect, as over SSH",
          "只显示地址，并接受粘贴的回调地址（适用于 SSH）",
        ),
      ),
    },
  },
  Effect.fnUntraced(function* ({ name, noBrowser }, management) {
    const result = yield* logIn(name, noBrowser, management)
    return {
      json: testJson(result),
      text: [done(t(`Logged in to ${name}.`, `已登录 ${name}。`)), ...testLines(result)],
      failed: !result.ok,
    }
  }),
)

export const logout = command(
  "logout",
  {
    about: t("Forget a server's login, and revoke it if possible", "退出登录，并尽可能吊销令牌"),
    examples: ["logout notion"],
    input: { name: serverName },
  },
  Effect.fnUntraced(function* ({ name }, management) {
    const result = yield* management.login.logout({ name })
    const tokens = result.revoked
      ? t("Its tokens are revoked.", "令牌已吊销。")
      : t(
          "Its tokens are deleted here, but the server did not confirm revoking them.",
          "本机的令牌已删除，但服务端未确认吊销。",
        )
    const message = result.hadLogin
      ? done(t(`Logged out of ${name}. `, `已退出 ${name}。`) + tokens)
      : t(`There was no login to ${name}.`, `${name} 尚未登录。`)
    return { json: { name, ...result }, text: [message] }
  }),
)
