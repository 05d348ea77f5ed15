import fs from "node:fs"
import path from "node:path"
import * as Effect from "effect/Effect"
import { FileError } from "../../domain/errors.ts"
import { say } from "../../domain/localized.ts"
import { command } from "../define.ts"
import { option, serverNames } from "../parameters.ts"
import { done } from "../present.ts"
import { t } from "../terminal/locale.ts"
import { jsonLines } from "../terminal/output.ts"

const createFile = (file: string, text: string): Effect.Effect<void, FileError> =>
  Effect.try({
    try: () => fs.writeFileSync(file, text, { flag: "wx" }),
    catch: (error) =>
      new FileError({
        file,
        reason: fs.existsSync(file) ? say("it already exists", "文件已存在") : say(String(error), String(error)),
      }),
  })

export const exportServers = command(
  "export",
  {
    about: t(
      "Print the servers as an mcpServers file, to share\nA variable stands in place of each secret.",
      "把服务导出为 mcpServers 格式，便于分享\n所有密钥都会替换为变量。",
    ),
    examples: ["export", "export github memory --output team.json"],
    input: {
      names: serverNames,
      // `>` in Windows PowerShell writes UTF-16, which MCP clients do not read.
      output: option("output o", "file", t("Write a new UTF-8 file instead", "改为写入一个新的 UTF-8 文件")),
    },
  },
  Effect.fnUntraced(function* ({ names, output }, management) {
    const exported = yield* management.transfer.exportServers({ names })
    if (!output) return { json: exported, text: jsonLines(exported) }
    yield* createFile(output, `${JSON.stringify(exported, null, 2)}\n`)
    return { json: { file: path.resolve(output) }, text: [done(t(`Wrote ${output}.`, `已写入 ${output}。`))] }
  }),
)
