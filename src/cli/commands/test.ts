import * as Effect from "effect/Effect"
import { command } from "../define.ts"
import { withInstalls } from "../installs.ts"
import { problemJson, testJson } from "../json.ts"
import { serverNames } from "../parameters.ts"
import { problemLines, testLines } from "../present.ts"
import { t } from "../terminal/locale.ts"
import { sections } from "../terminal/text.ts"

export const test = command(
  "test",
  {
    about: t(
      "Connect to servers, list their tools and fill the cache\nExits with 1 if any fails, or a config file has a problem.",
      "连接服务、获取工具列表并写入缓存\n任一服务失败或配置文件有问题时退出码为 1。",
    ),
    examples: ["test", "test github memory --json"],
    input: { names: serverNames },
  },
  Effect.fnUntraced(function* ({ names }, management) {
    const results = yield* management.running
      .test({ names })
      .pipe(withInstalls(t("Testing", "正在测试"), management, names))
    // An entry that could not be read has no result, and must not pass for a server that works.
    const problems = names ? [] : (yield* management.inspection.overview({})).problems
    const passed = results.filter(({ ok }) => ok).length
    const total = results.length
    const ok = passed === total && problems.length === 0
    const summary =
      total > 0
        ? t(`${passed} of ${total} passed.`, `共 ${total} 个，通过 ${passed} 个。`)
        : t("There is no server to test.", "没有可测试的服务。")
    return {
      json: { ok, servers: results.map(testJson), problems: problems.map(problemJson) },
      text: sections(results.flatMap(testLines), problemLines(problems), total === 1 ? [] : [summary]),
      failed: !ok,
    }
  }),
)
