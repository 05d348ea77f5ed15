import * as Effect from "effect/Effect"
import { NotConfirmed } from "../failure.ts"
import { t } from "./locale.ts"
import { printTo, tell, wantsJson } from "./output.ts"
import type { Lines } from "./text.ts"

export const readStdin: Effect.Effect<string> = Effect.promise(async () => {
  const { text } = await import("node:stream/consumers")
  return text(process.stdin)
})

/** One line, or undefined at the end of the input. Questions go to stderr, which leaves stdout to `--json`. */
export const ask = Effect.fnUntraced(function* (question: string, { hidden = false } = {}) {
  const { createInterface } = yield* Effect.promise(() => import("node:readline"))
  const { stdin, stderr } = process
  const reader = yield* Effect.acquireRelease(
    Effect.sync(() => createInterface({ input: stdin, output: hidden ? undefined : stderr, terminal: stdin.isTTY })),
    (opened) => Effect.sync(() => opened.close()),
  )
  const answer = Effect.callback<string | undefined>((resume) => {
    reader.once("close", () => resume(Effect.undefined))
    reader.once("SIGINT", () => resume(Effect.interrupt))
    if (hidden) stderr.write(question)
    reader.question(question, (line) => resume(Effect.succeed(line)))
  })
  const echoedEnter = (line: string | undefined): boolean => line !== undefined && stdin.isTTY && !hidden
  return yield* Effect.onExit(answer, (exit) =>
    exit._tag === "Success" && echoedEnter(exit.value) ? Effect.void : tell([""]),
  )
}, Effect.scoped)

export const agrees = (question: string): Effect.Effect<boolean> =>
  Effect.map(ask(`${question} [y/N] `), (answer) => /^(?:y|yes|是)$/i.test(answer?.normalize("NFKC").trim() ?? ""))

/** Shows what is about to be done, and goes on only with `--yes` or the consent of someone who can see it. */
export const confirm = Effect.fnUntraced(function* (preview: Lines, question: string, yes: boolean) {
  const screen = wantsJson ? process.stderr : process.stdout
  yield* printTo(screen, [...preview, ""])
  if (yes) return
  if (!process.stdin.isTTY || !screen.isTTY) {
    return yield* new NotConfirmed({
      message: t(
        "Nothing was changed: there is no terminal to ask on. Read the above, then repeat with --yes.",
        "未做任何更改：没有可供确认的终端。请核对以上内容，再加上 --yes 重新运行。",
      ),
    })
  }
  if (yield* agrees(question)) return
  return yield* new NotConfirmed({ message: t("Nothing was changed.", "未做任何更改。") })
})
