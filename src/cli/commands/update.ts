import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { type PackageUpdate, updateSummary } from "../../domain/packages.ts"
import { command } from "../define.ts"
import { errorJson, errorLines } from "../failure.ts"
import { packageJson } from "../json.ts"
import { options, serverNames, yes } from "../parameters.ts"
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
      "Update servers that came from the registry or start with npx\nA newer listing is shown, and applied when you agree. A running npx server keeps its version until it stops. Exits with 1 if any update fails.",
      "更新从服务目录安装的服务，以及通过 npx 启动的服务\n服务目录中的新版本会先展示，确认后才更新。运行中的 npx 服务在停止前沿用原版本。任一更新失败时退出码为 1。",
    ),
    examples: ["update", "update playwright --json", "update weather --yes"],
    input: {
      names: serverNames,
      set: options("set", "NAME=value", t("An input that a newer listing requires", "新版本要求填写的设置项")),
      yes,
    },
  },
  Effect.fnUntraced(function* (request, management) {
    const { names } = request
    const { updateInstalled } = yield* Effect.promise(() => import("../registry/updating.ts"))
    const installed = yield* Effect.result(updateInstalled(request, management))
    // Records that cannot be read are no reason to leave the other servers' packages old.
    if (Result.isFailure(installed) && installed.failure._tag === "FileError")
      yield* management.packages.update({ names })
    const releases = yield* Effect.fromResult(installed)
    const packages = yield* management.packages.update({ names }).pipe(withProgress(t("Updating", "正在更新")))
    // Of a server from the registry, its release has said all, unless its package failed.
    const results = packages.filter(
      ({ name, error }) => !releases.some((each) => each.name === name && (each.error || !error)),
    )
    const ok = [...releases, ...results].every(({ error }) => !error)
    const servers = results.map((result) => ({
      ...result,
      package: result.package && packageJson(result.package),
      error: result.error && errorJson(result.error),
    }))
    const none = t("No server runs from a package that is updated here.", "没有需要由本插件更新的服务。")
    return {
      json: { ok, servers, releases },
      text: releases.length + results.length > 0 ? results.flatMap(updateLines) : [none],
      failed: !ok,
    }
  }),
)
