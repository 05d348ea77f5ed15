import * as Effect from "effect/Effect"
import { type PackageUpdate, updateSummary } from "../../domain/packages.ts"
import { command } from "../define.ts"
import { errorJson, errorLines } from "../failure.ts"
import { packageJson } from "../json.ts"
import { serverNames } from "../parameters.ts"
import { FAILED, OK, updateNotes, WARNING } from "../present.ts"
import { locale, t } from "../terminal/locale.ts"
import { withProgress } from "../terminal/output.ts"
import { bold, indented, type Lines } from "../terminal/text.ts"

function updateLines(result: PackageUpdate): Lines {
  const { name, outcome, error } = result
  const mark = error ? FAILED : outcome === "waiting" || outcome === "unmanaged" ? WARNING : OK
  const restart = t(`Run \`dsh-mcp restart ${name}\` to use it now.`, `运行 \`dsh-mcp restart ${name}\` 可立即使用。`)
  const details = error ? errorLines(error) : outcome === "waiting" ? [...updateNotes(result.package), restart] : []
  return [[mark, " ", bold(name), "  ", updateSummary(result)[locale]], ...indented(details)]
}

export const update = command(
  "update",
  {
    about: t(
      "Update the packages of servers that start with npx\nA server that is running keeps its version until it stops. Exits with 1 if any update fails.",
      "更新通过 npx 启动的服务所用的包\n运行中的服务在停止前沿用原版本。任一更新失败时退出码为 1。",
    ),
    examples: ["update", "update playwright --json"],
    input: { names: serverNames },
  },
  Effect.fnUntraced(function* ({ names }, management) {
    const results = yield* management.packages.update({ names }).pipe(withProgress(t("Updating", "正在更新")))
    const ok = results.every(({ error }) => !error)
    const servers = results.map((result) => ({
      ...result,
      package: result.package && packageJson(result.package),
      error: result.error && errorJson(result.error),
    }))
    const none = t("No server runs from a package that is updated here.", "没有需要由本插件更新的服务。")
    return { json: { ok, servers }, text: results.length > 0 ? results.flatMap(updateLines) : [none], failed: !ok }
  }),
)
