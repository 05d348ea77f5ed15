import * as Effect from "effect/Effect"
import { isHarmless, MASK, picks } from "../../domain/secrets.ts"
import { hasPlaceholder, mapFields } from "../../domain/variables.ts"
import { command } from "../define.ts"
import { errorLines } from "../failure.ts"
import { serverJson } from "../json.ts"
import { serverRef } from "../origin.ts"
import { origin, serverName } from "../parameters.ts"
import { entryFields, localTime, shadowNote, shortPath, stateOf, toolCountOf, variableLines } from "../present.ts"
import { t } from "../terminal/locale.ts"
import { fields, titled } from "../terminal/text.ts"

export const get = command(
  "get",
  {
    about: t(
      "Show one server's entry\nLiteral values in env and headers are masked.",
      "查看一个服务的配置\nenv 和请求头中直接写出的值会被隐去。",
    ),
    examples: ["get github", "get github --scope user --json"],
    input: { name: serverName, ...origin },
  },
  Effect.fnUntraced(function* (input, management) {
    const server = yield* management.inspection.get(yield* serverRef(management, input))
    // This output gets pasted into bug reports, so it also hides values that do not look like secrets.
    const config = mapFields(server.config, (text, field) =>
      (field.kind === "env" || field.kind === "header") &&
      !server.config.notSecret?.some((mark) => picks(mark, text, field)) &&
      !hasPlaceholder(text) &&
      !isHarmless(text)
        ? MASK
        : text,
    )
    const details = fields([
      [t("State", "状态"), [stateOf(server), server.shadowedBy ? shadowNote(server.shadowedBy) : ""]],
      [t("Cause", "原因"), server.error && errorLines(server.error)],
      [t("Checked", "检查时间"), server.checkedAt && localTime(server.checkedAt)],
      [t("Source", "来源"), `${shortPath(server.file)} (${server.scope})`],
      [t("Transport", "传输方式"), server.transport],
      [t("Package", "包"), server.package && `${server.package.name} ${server.package.version}`],
      [t("Tools", "工具"), toolCountOf(server)],
      [t("Login", "登录"), server.loggedIn ? t("logged in", "已登录") : undefined],
      ...entryFields(server.target, config),
      [t("Reads", "读取的变量"), variableLines(server)],
      [
        t("Adjusted", "本地调整"),
        server.adjustment && [JSON.stringify(server.adjustment.options), shortPath(server.adjustment.file)],
      ],
    ])
    return { json: { ...serverJson(server), config }, text: titled(server.name, details) }
  }),
)
