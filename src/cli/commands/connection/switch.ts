import * as Effect from "effect/Effect"
import { command } from "../../define.ts"
import { usageError } from "../../failure.ts"
import { optionalOperand, toggle, yes } from "../../parameters.ts"
import { t } from "../../terminal/locale.ts"
import { asking, changed, label, name } from "./shared.ts"

export const use = command(
  "use",
  {
    about: t(
      "Switch to an endpoint\nOnce this answers, no new call reaches the old one. It asks before it takes a confirm endpoint.",
      "切换到某个端点\n命令返回后，新的调用不会再发往原端点。切换到需确认的端点前会先询问。",
    ),
    examples: ["connection use QMT_Bridge_MCP live"],
    input: { name, label, yes },
  },
  Effect.fnUntraced(function* ({ name, label, yes }, management) {
    yield* asking(yes, (confirmed) => management.connections.useEndpoint({ name, label, confirmed }))
    return yield* changed(management, name, t(`Switched ${name} to ${label}.`, `${name} 已切换到 ${label}。`))
  }),
)

export const setDefault = command(
  "default",
  {
    about: t("Choose the endpoint that a host starts on", "设置宿主启动时使用的默认端点"),
    examples: ["connection default QMT_Bridge_MCP paper", "connection default QMT_Bridge_MCP --clear"],
    input: {
      name,
      label: optionalOperand("label", t("The endpoint's label", "端点的标签")),
      clear: toggle("clear", t("Start on the last active endpoint instead", "清除默认端点，启动时沿用上次的端点")),
      yes,
    },
  },
  Effect.fnUntraced(function* ({ name, label, clear, yes }, management) {
    if (clear === (label !== undefined)) {
      return yield* usageError("Give either a label or --clear.", "请给出端点标签或 --clear，二者选一。")
    }
    yield* asking(yes, (confirmed) => management.connections.setDefault({ name, label, confirmed }))
    const message = label
      ? t(`${name} now starts on ${label}.`, `${name} 的默认端点已设为 ${label}。`)
      : t(`${name} now starts on its last active endpoint.`, `已清除 ${name} 的默认端点，启动时将沿用上次的端点。`)
    return yield* changed(management, name, message)
  }),
)
