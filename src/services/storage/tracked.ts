import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import * as Result from "effect/Result"
import type { FileError } from "../../domain/errors.ts"
import { Files } from "../ports/files.ts"

export type FileText = Result.Result<string | undefined, FileError>

/** The system refused, as when it has no handles left or an editor holds the file, or a link is broken. The next try may succeed. */
export const mayPass = ({ reason }: FileError): boolean =>
  reason.code === "file.system" || reason.code === "file.brokenLink"

const isPassing = (text: FileText): boolean => Result.isFailure(text) && mayPass(text.failure)

const isBlank = (text: FileText): boolean => Result.isSuccess(text) && !text.success

const same = (a: FileText, b: FileText): boolean => Equal.equals(Result.merge(a), Result.merge(b))

/**
 * The current meaning of a file, at the cost of one `stat`. It is the same object until the text changes, so
 * that readers can pull on every use, tell a change by identity, and never lag behind a watcher.
 *
 * Editors and checkouts empty, remove or shut a file for a moment. Readers then wait, so that they act neither on the
 * old text nor on its absence. `hadText` says that the file had some when another process last looked.
 */
export const tracked = Effect.fnUntraced(function* <A>(
  file: string,
  interpret: (text: FileText, previous: A | undefined) => Effect.Effect<A>,
  maxBytes?: number,
  hadText: boolean = false,
): Effect.fn.Return<Effect.Effect<A>, never, Files> {
  const files = yield* Files
  const stampNow = Effect.map(files.stat(file), (info) => info?.stamp)
  const look = Effect.all({ stamp: stampNow, text: Effect.result(files.read(file, maxBytes)) })
  let last: { stamp: string | undefined; text: FileText; value: A } | undefined

  return Effect.gen(function* () {
    const stamp = yield* stampNow
    if (last && last.stamp === stamp && !isPassing(last.text)) return last.value
    let seen = yield* look
    const wasReadable = last ? !isBlank(last.text) && !isPassing(last.text) : hadText
    if (wasReadable && (isBlank(seen.text) || isPassing(seen.text)))
      seen = yield* Effect.andThen(files.awaitSave(file), look)
    const value = last && same(last.text, seen.text) ? last.value : yield* interpret(seen.text, last?.value)
    last = { ...seen, value }
    return value
  })
})
