import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { invalid, type SwitchboardError } from "../domain/errors.ts"
import { describe } from "../domain/explain.ts"
import type { Change, ServerView } from "../domain/overview.ts"
import { configReason } from "../domain/reasons/config.ts"
import { isMapping } from "../services/config/entry/fields.ts"
import { declarationsOf } from "../services/config/read.ts"
import { withFields } from "../services/config/set-fields.ts"
import { parseTrees } from "../services/config/syntax/parse.ts"
import type { Management } from "../services/management/management.ts"
import { NotConfirmed } from "./failure.ts"
import { warning } from "./present.ts"
import { openInEditor } from "./terminal/editor.ts"
import { ask } from "./terminal/input.ts"
import { locale, t } from "./terminal/locale.ts"
import { tell } from "./terminal/output.ts"

const HINT = t(
  "// Change the fields, or the name to rename the server. *** keeps a secret as it is. Comments here are not saved.",
  "// 可修改各字段；修改名称即为重命名。*** 表示保留原有密钥。这里的注释不会保存。",
)

const readDraft = Effect.fnUntraced(function* (file: string, text: string) {
  const parsed = yield* Effect.mapError(parseTrees(file, text, "json"), ({ message }) => message)
  const [document] = parsed.documents
  const [[newName, raw] = [], ...others] = Object.entries(isMapping(document) ? document : {})
  if (!newName || !isMapping(raw) || others.length > 0) return yield* Effect.fail(configReason("notOneEntry"))
  const { problems } = yield* Effect.mapError(
    declarationsOf({ file, text }, { documents: [{ mcpServers: document }], trees: [] }),
    ({ message }) => message,
  )
  const located = problems.find(({ line }) => line)
  if (located) return yield* Effect.fail(located.message)
  return { newName, config: yield* Effect.fromResult(withFields({}, raw)) }
}, Effect.mapError(invalid))

/** Lets the user change a masked copy of the entry until it can be saved. Gives nothing if it is left as it was. */
export const editInEditor = Effect.fnUntraced(function* (management: Management["Service"], server: ServerView) {
  const { name, file, revision, config } = server
  // The folder is the owner's alone, since a secret may be typed into the copy.
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "dsh-mcp-"))
  const draft = path.join(folder, `${name}.jsonc`)
  const original = `${HINT}\n${JSON.stringify({ [name]: config }, null, 2)}\n`
  fs.writeFileSync(draft, original)
  const isUntouched = (): boolean => !fs.existsSync(draft) || fs.readFileSync(draft, "utf8") === original

  const save = Effect.suspend((): Effect.Effect<Change | undefined, SwitchboardError> => {
    if (isUntouched()) return Effect.undefined
    return Effect.flatMap(readDraft(draft, fs.readFileSync(draft, "utf8")), (edited) =>
      management.editing.update({ name, file, revision, ...edited }, "user"),
    )
  })
  const untilSaved = Effect.gen(function* () {
    for (;;) {
      yield* openInEditor(draft)
      const saved = yield* Effect.result(save)
      if (Result.isSuccess(saved)) return saved.success
      if (saved.failure._tag === "ChangedMeanwhile") return yield* saved.failure
      yield* tell([warning(describe(saved.failure, locale))])
      const answer = yield* ask(t("Edit it again? [Y/n] ", "继续编辑吗？[Y/n] "))
      if (answer === undefined || /^(?:n|no|否)$/i.test(answer.trim()))
        return yield* new NotConfirmed({ message: t("Nothing was changed.", "未做任何更改。") })
    }
  })
  return yield* Effect.onExit(untilSaved, (exit) =>
    exit._tag === "Success" || isUntouched()
      ? Effect.sync(() => fs.rmSync(folder, { recursive: true, force: true }))
      : tell([t(`What you typed is kept in ${draft}.`, `你输入的内容保留在 ${draft}。`)]),
  )
})
