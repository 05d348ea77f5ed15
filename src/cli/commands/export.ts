import fs from "node:fs"
import path from "node:path"
import * as Effect from "effect/Effect"
import { CLIENT_IDS } from "../../domain/client-ids.ts"
import { FileError } from "../../domain/errors.ts"
import { describeReason } from "../../domain/explain.ts"
import type { Exported } from "../../domain/export.ts"
import { say } from "../../domain/localized.ts"
import { command } from "../define.ts"
import { choice, option, serverNames } from "../parameters.ts"
import { done, warning } from "../present.ts"
import { locale, t } from "../terminal/locale.ts"
import { tell } from "../terminal/output.ts"
import { type Lines, paragraph } from "../terminal/text.ts"

const createFile = (file: string, text: string): Effect.Effect<void, FileError> =>
  Effect.try({
    try: () => fs.writeFileSync(file, text, { flag: "wx" }),
    catch: (error) =>
      new FileError({
        file,
        reason: fs.existsSync(file) ? say("it already exists", "文件已存在") : say(String(error), String(error)),
      }),
  })

const noteLines = ({ notes }: Exported): Lines =>
  notes.map(({ server, message }) => warning((server ? `${server}: ` : "") + describeReason(message, locale)))

export const exportServers = command(
  "export",
  {
    about: t(
      "Print the servers as a file, to share or for another client\nA variable stands in place of each secret. What is left out, or cannot be expressed, is said on stderr.",
      "导出服务，便于分享或供其他客户端使用\n所有密钥都会替换为变量。未导出或无法表示的内容会在标准错误中说明。",
    ),
    examples: ["export", "export github memory --output team.json", "export --for codex"],
    input: {
      names: serverNames,
      client: choice("for", CLIENT_IDS, t("Write what this client reads", "按该客户端的格式导出")),
      // `>` in Windows PowerShell writes UTF-16, which MCP clients do not read.
      output: option("output o", "file", t("Write a new UTF-8 file instead", "改为写入一个新的 UTF-8 文件")),
    },
  },
  Effect.fnUntraced(function* ({ output, ...request }, management) {
    const exported = yield* management.transfer.exportFile(request)
    const { text, document, servers } = exported
    const failed = request.names !== undefined && servers.length < new Set(request.names).size
    yield* tell(noteLines(exported))
    if (!output) return { json: document, text: paragraph(text.trimEnd()), failed }
    yield* createFile(output, text)
    return { json: { file: path.resolve(output) }, text: [done(t(`Wrote ${output}.`, `已写入 ${output}。`))], failed }
  }),
)
