import * as Effect from "effect/Effect"
import { command } from "../define.ts"
import { toggle } from "../parameters.ts"
import { t } from "../terminal/locale.ts"

export const apiToken = command(
  "api-token",
  {
    about: t(
      "Print the token for the HTTP API\nA script sends it as `Authorization: Bearer <token>`, in place of the host's login.",
      "输出 HTTP 接口的令牌\n脚本可用 `Authorization: Bearer <令牌>` 代替宿主的登录。",
    ),
    examples: ["api-token", "api-token --renew"],
    input: { renew: toggle("renew", t("Replace it, so that the old one stops working", "更换令牌，旧令牌随即失效")) },
  },
  (request, management) =>
    Effect.map(management.token.apiToken(request), (token) => ({ json: { token }, text: [token] })),
)
