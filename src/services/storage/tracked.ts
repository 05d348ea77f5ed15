import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { FileError } from "../../domain/errors.ts"
import { Files } from "../ports/files.ts"

export type FileText = Result.Result<string | undefined, FileError>

const same = (a: FileText, b: FileText): boolean =>
  Result.isSuccess(a) && Result.isSuccess(b) && a.success === b.success

/**
 * The current meaning of a file, at the cost of one `stat`. It is the same object until the text changes, so
 * that readers can pull on every use, tell a change by identity, and never lag behind a watcher.
 */
export const tracked = Effect.fnUntraced(function* <A>(
  file: string,
  interpret: (text: FileText, previous: A | undefined) => Effect.Effect<A>,
  maxBytes?: number,
): Effect.fn.Return<Effect.Effect<A>, never, Files> {
  const files = yield* Files
  let last: { stamp: string | undefined; text: FileText; value: A } | undefined
  return Effect.gen(function* () {
    const stamp = (yield* files.stat(file))?.stamp
    if (last && last.stamp === stamp) return last.value
    const text = yield* Effect.result(files.read(file, maxBytes))
    const value = last && same(last.text, text) ? last.value : yield* interpret(text, last?.value)
    last = { stamp, text, value }
    return value
  })
})
