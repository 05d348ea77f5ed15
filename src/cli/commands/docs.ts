import path from "node:path"
import * as Effect from "effect/Effect"
import { hasPlaceholder } from "../../domain/variables.ts"
import { command, group } from "../define.ts"
import { existingFolder } from "../folder.ts"
import { description, destination, operand, override, serverName } from "../parameters.ts"
import { addedLines, within } from "../present.ts"
import { t } from "../terminal/locale.ts"
import { dim } from "../terminal/text.ts"

/** The user types a path from the shell's folder. A project's entry is read from its root, on any teammate's machine. */
const storedFolder = Effect.fnUntraced(function* (typed: string, projectRoot: string | undefined) {
  if (hasPlaceholder(typed)) return typed
  const folder = yield* existingFolder(typed)
  const relative = projectRoot && within(projectRoot, folder)
  return relative === undefined ? folder : `./${relative.replaceAll(path.sep, "/")}`
})

const add = command(
  "add",
  {
    about: t("Give the model a search tool over a folder of documents", "为模型添加一个搜索文档目录的工具"),
    examples: ["docs add handbook ./docs", "docs add notes ~/notes --scope user"],
    input: {
      name: serverName,
      folder: operand("folder", t("A folder of Markdown and text files", "存放 Markdown 和文本文件的目录")),
      description,
      override,
      ...destination,
    },
  },
  Effect.fnUntraced(function* ({ folder, description, ...request }, management) {
    const root =
      (request.scope ?? "project") === "project" ? (yield* management.inspection.overview({})).root : undefined
    const docs = yield* storedFolder(folder, root)
    const change = yield* management.editing.add(
      { ...request, config: { docs, ...(description && { description }) } },
      "user",
    )
    return { json: { ...change, docs }, text: addedLines(change, [dim(docs)]) }
  }),
)

export const docs = group("docs", t("Make documents searchable", "让模型能搜索文档"), [add])
