import * as Effect from "effect/Effect"
import type { LogLine } from "../../domain/status.ts"
import { command } from "../define.ts"
import { count, oneInstance, serverName, toggle } from "../parameters.ts"
import { localTime } from "../present.ts"
import { t } from "../terminal/locale.ts"
import { print, readerLeft, tell, wantsJson } from "../terminal/output.ts"
import { dim, type Lines } from "../terminal/text.ts"

const POLL = "250 millis"

const lineJson = ({ at, text, instance }: LogLine): object => ({ at, text, instance })
const lineText = ({ at, text, instance }: LogLine): Lines =>
  text.split("\n").map((row) => [dim([localTime(at), instance].filter(Boolean).join(" ")), " ", row])

export const logs = command(
  "logs",
  {
    about: t(
      "Show a server's log\nThe last 500 lines are kept, without secrets.",
      "查看服务日志\n保留最近 500 行，其中的密钥已被隐去。",
    ),
    examples: ["logs memory", "logs memory -n 20 -f"],
    input: {
      name: serverName,
      instance: oneInstance,
      follow: toggle("follow f", t("Keep printing new lines, until Ctrl-C", "持续输出新日志，按 Ctrl-C 结束")),
      last: count("lines n", t("Only the last lines", "只显示最后几行")),
    },
  },
  Effect.fnUntraced(function* ({ follow, last, ...ref }, management) {
    const { name } = ref
    let known = yield* management.inspection.logs(ref)
    const shown = last ? known.slice(-last) : known
    if (!follow) {
      if (shown.length === 0 && !wantsJson) yield* tell([t(`${name} has logged nothing.`, `${name} 还没有日志。`)])
      return { json: { server: name, lines: shown.map(lineJson) }, text: shown.flatMap(lineText) }
    }
    const emit = (lines: ReadonlyArray<LogLine>): Effect.Effect<void> =>
      print(wantsJson ? lines.map((line) => JSON.stringify(lineJson(line))) : lines.flatMap(lineText))
    const emitNew = Effect.gen(function* () {
      const seen = new Set(known.map(({ id }) => id))
      known = yield* management.inspection.logs(ref)
      yield* emit(known.filter(({ id }) => !seen.has(id)))
    })
    yield* emit(shown)
    yield* Effect.raceFirst(Effect.forever(Effect.delay(emitNew, POLL)), readerLeft.await)
    return undefined
  }),
)
