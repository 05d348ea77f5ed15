import * as Effect from "effect/Effect"
import { command } from "../define.ts"
import { testJson } from "../json.ts"
import { oneInstance, serverName } from "../parameters.ts"
import { testLines } from "../present.ts"
import { t } from "../terminal/locale.ts"
import { withProgress } from "../terminal/output.ts"

const input = { name: serverName, instance: oneInstance }

export const restart = command(
  "restart",
  {
    about: t(
      "Restart a server in the hosts that run it for this project\nConversations that have used it are told that its state is gone.",
      "在为此项目运行该服务的宿主中重启它\n用过它的对话会得知其状态已丢失。",
    ),
    examples: ["restart playwright", "restart playwright --instance 3fa2c1"],
    input,
  },
  Effect.fnUntraced(function* (ref, management) {
    const result = yield* management.running.restart(ref).pipe(withProgress(t("Restarting", "正在重启")))
    return { json: testJson(result), text: testLines(result), failed: !result.ok }
  }),
)

export const stop = command(
  "stop",
  {
    about: t(
      "Stop a server's instances in this project\nA call that is under way is cut off. The next call starts the server again.",
      "停止该服务在此项目中的实例\n进行中的调用会被中断；下次调用时服务会重新启动。",
    ),
    examples: ["stop playwright", "stop playwright --instance 3fa2c1"],
    input,
  },
  Effect.fnUntraced(function* (ref, management) {
    const stopped = yield* management.running.stop(ref)
    const text =
      stopped.length > 0
        ? t(`Stopped ${ref.name}: ${stopped.join(", ")}.`, `已停止 ${ref.name}：${stopped.join("、")}。`)
        : t(`${ref.name} is not running.`, `${ref.name} 未在运行。`)
    return { json: { server: ref.name, stopped }, text: [text] }
  }),
)
