import fs from "node:fs"
import { spawn } from "cross-spawn"
import * as Effect from "effect/Effect"
import { attempt } from "../../services/config/refusal.ts"
import { splitCommands } from "../../services/config/words.ts"
import * as Result from "effect/Result"
import { NotConfirmed } from "../failure.ts"
import { t } from "./locale.ts"

/** `VISUAL` or `EDITOR` is a program, or a command line such as `code --wait`. */
function editorCommand(): ReadonlyArray<string> {
  const typed = process.env["VISUAL"] || process.env["EDITOR"] || (process.platform === "win32" ? "notepad" : "vi")
  return fs.existsSync(typed)
    ? [typed]
    : Result.getOrElse(
        attempt(() => splitCommands(typed).flat()),
        () => [typed],
      )
}

/** Opens a file in the user's editor, and waits until that is closed. */
export const openInEditor = (file: string): Effect.Effect<void, NotConfirmed> =>
  Effect.callback((resume) => {
    const [program = "", ...args] = editorCommand()
    const fail = (cause: string): void =>
      resume(
        new NotConfirmed({
          message: t(
            `Nothing was changed: the editor ${program} failed (${cause}). EDITOR names another.`,
            `未做任何更改：编辑器 ${program} 运行失败（${cause}）。可用 EDITOR 指定其他编辑器。`,
          ),
        }),
      )
    spawn(program, [...args, file], { stdio: "inherit" })
      .once("error", (error) => fail(error.message))
      .once("exit", (code, signal) => (code === 0 ? resume(Effect.void) : fail(String(signal ?? code))))
  })
