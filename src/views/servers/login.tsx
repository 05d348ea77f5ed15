import { useSignal } from "@preact/signals"
import * as Effect from "effect/Effect"
import type { VNode } from "preact"
import { useState } from "preact/hooks"
import { invalid } from "../../domain/errors.ts"
import type { TestResult } from "../../domain/overview.ts"
import { Button } from "../kit/button.tsx"
import { TextField } from "../kit/fields.tsx"
import { Form } from "../kit/form.tsx"
import { Disclosure } from "../kit/layout.tsx"
import { FailureNotice, Notice } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import type { OfServer } from "../project.ts"
import { api, refOf } from "../state/api.ts"
import { bind, useQuery } from "../state/hooks.ts"
import { testSummary } from "./wording.ts"

function Login({ project: { cwd }, server, close }: OfServer & { readonly close: () => void }): VNode {
  const { toast } = useOverlays()
  const { name } = server
  const [address, setAddress] = useState<string>()
  const redirect = useSignal("")
  function finish(result: TestResult): void {
    close()
    toast(t("Logged in. ", "已登录。") + testSummary(result))
  }
  const logIn = Effect.gen(function* () {
    const { url } = yield* api.login.beginLogin({ payload: refOf(cwd, server) })
    if (url !== undefined) {
      // The server chose this address, and a javascript: one would run in the host's page.
      if (!/^https?:\/\//i.test(url))
        return yield* invalid({ en: "The login address is not HTTP.", zh: "登录地址不是 HTTP 地址。" })
      setAddress(url)
      window.open(url, "_blank", "noopener,noreferrer")
    }
    finish(yield* api.login.finishLogin({ payload: { cwd, name } }))
  })
  // Closing the dialog ends the wait. The host then stops listening, so the open tab can no longer log in.
  const cancel = Effect.ignore(api.login.cancelLogin({ payload: refOf(cwd, server) }))
  const login = useQuery(() => Effect.onInterrupt(logIn, () => cancel), [])
  return (
    <>
      <FailureNotice of={login.failure} actions={<Button onPress={login.reload}>{t("Retry", "重试")}</Button>} />
      {!login.failure && (
        <Notice tone="busy" role="status">
          <p>
            {address
              ? t("Waiting for you to log in, in the tab that opened.", "请在新打开的标签页中完成登录。")
              : t("Asking the server how to log in…", "正在获取登录方式…")}
          </p>
          {address && (
            <a href={address} target="_blank" rel="noopener noreferrer">
              {t("Open the login page", "打开登录页面")}
            </a>
          )}
        </Notice>
      )}
      {address && (
        <Disclosure summary={t("The browser ended on an error page?", "浏览器最后停在了错误页面？")}>
          <Form
            submit={() => api.login.finishLogin({ payload: { cwd, name, redirect: redirect.value.trim() } })}
            submitLabel={t("Finish login", "完成登录")}
            onDone={finish}
          >
            <TextField required kind="code" label={t("The address of that page", "该页面的地址")} {...bind(redirect)} />
          </Form>
        </Disclosure>
      )}
      <div class="line actions">
        <span class="grow" />
        <Button onPress={close}>{t("Cancel", "取消")}</Button>
      </div>
    </>
  )
}

export function LoginButton({ project, server }: OfServer): VNode {
  const { openDialog } = useOverlays()
  const title = t(`Log in to ${server.name}`, `登录 ${server.name}`)
  return (
    <Button onPress={() => openDialog(title, (close) => <Login project={project} server={server} close={close} />)}>
      {t("Log in", "登录")}
    </Button>
  )
}

export function LogoutButton({ project, server }: OfServer): VNode {
  const { confirm, toast } = useOverlays()
  const label = t("Log out", "退出登录")
  const logOut = (): void =>
    confirm({
      title: t(`Log out of ${server.name}?`, `退出 ${server.name} 的登录？`),
      consequence: t("Its tools may stop working until you log in again.", "重新登录之前，它的工具可能无法使用。"),
      label,
      call: api.login.logout({ payload: refOf(project.cwd, server) }),
      onDone: ({ revoked }) =>
        toast(
          revoked
            ? t("Logged out, and the tokens are revoked.", "已退出登录，令牌已吊销。")
            : t("Logged out. The server did not confirm revoking the tokens.", "已退出登录，但服务端未确认吊销令牌。"),
        ),
    })
  return <Button onPress={logOut}>{label}</Button>
}
