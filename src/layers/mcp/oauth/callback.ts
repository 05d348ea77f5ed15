import { once } from "node:events"
import http from "node:http"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Scope from "effect/Scope"
import type { LoginFailed } from "../../../domain/errors.ts"
import { type Localized, say } from "../../../domain/localized.ts"
import { loginReason } from "../../../domain/reasons/login.ts"
import { Background } from "../../../services/background/background.ts"
import { isLoopback } from "../http/agent.ts"
import { waitAtMost } from "../wait.ts"

const ANY_PORT = "http://127.0.0.1:0/callback"
const LAST_PAGE_MS = 1000
const PLAIN_TEXT = { "content-type": "text/plain; charset=utf-8", "x-content-type-options": "nosniff" }
const DONE = say("You are logged in. You can close this page.", "登录成功，可以关闭此页面。")

export interface Callback {
  readonly redirectUrl: string
  /** Says what to do with each visit. */
  handle(
    finish: (visited: URL) => Effect.Effect<void, LoginFailed>,
  ): Effect.Effect<void, never, Background | Scope.Scope>
}

/** Listens for the browser on loopback. Any other redirect address can only be pasted. */
export const openCallback = Effect.fnUntraced(function* (
  redirectUri: string | undefined,
): Effect.fn.Return<Callback, Localized, Scope.Scope> {
  const url = URL.parse(redirectUri ?? ANY_PORT)
  if (!url) return yield* Effect.fail(loginReason("badRedirectUri"))
  if (redirectUri && !(url.protocol === "http:" && isLoopback(url)))
    return { redirectUrl: redirectUri, handle: () => Effect.void }

  const server = http.createServer()
  let answered: Promise<unknown> = Promise.resolve()
  yield* Effect.acquireRelease(
    Effect.tryPromise({
      try: () => {
        const host = url.hostname.startsWith("[") ? "::1" : url.hostname.startsWith("127.") ? url.hostname : "127.0.0.1"
        return once(server.listen(Number(url.port || 80), host), "listening")
      },
      catch: () => loginReason("portTaken", url.host),
    }),
    () =>
      Effect.promise(async () => {
        await waitAtMost(LAST_PAGE_MS, answered)
        await new Promise((closed) => server.close(closed).closeAllConnections())
      }),
  )
  const address = server.address()
  const isEphemeral = url.port === "0"
  if (Predicate.isObject(address)) url.port = String(address.port)

  return {
    redirectUrl: redirectUri && !isEphemeral ? redirectUri : url.href,
    handle: Effect.fnUntraced(function* (finish) {
      const { fork } = yield* Background
      const inScope = Scope.provide(yield* Effect.scope)
      server.on("request", (request, response) => {
        const visited = URL.parse(request.url ?? "", url)
        if (visited?.pathname !== url.pathname) return void response.writeHead(404).end()
        answered = once(response, "close")
        const show = (status: number, { en, zh }: Localized): void =>
          void response.writeHead(status, PLAIN_TEXT).end(en === zh ? `${en}\n` : `${en}\n${zh}\n`)
        const page = { onSuccess: () => show(200, DONE), onFailure: ({ reason }: LoginFailed) => show(400, reason) }
        // A code is good for one use, so its exchange is not interrupted.
        Effect.runFork(inScope(fork("login", Effect.uninterruptible(Effect.match(finish(visited), page)))))
      })
    }),
  }
})
