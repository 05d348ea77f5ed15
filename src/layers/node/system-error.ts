import { causedBy, FileError } from "../../domain/errors.ts"
import { messageOf } from "../../domain/message.ts"
import type { Reason } from "../../domain/reason.ts"
import { fileReason } from "../../domain/reasons/file.ts"

export const codeOf = (error: unknown): unknown => (error instanceof Error && "code" in error ? error.code : undefined)

/** Nothing is at that path, or it is no path at all. */
const ABSENT: ReadonlyArray<unknown> = ["ENOENT", "ENOTDIR", "ENAMETOOLONG", "EINVAL", "ERR_INVALID_ARG_VALUE"]

export const isAbsent = (error: unknown): boolean => ABSENT.includes(codeOf(error))

/** Undefined if what `read` asks for is not there. Any other failure is thrown. */
export function unlessAbsent<A>(read: () => A): A | undefined {
  try {
    return read()
  } catch (error) {
    if (isAbsent(error)) return undefined
    throw error
  }
}

function reasonOf(error: unknown): Reason {
  switch (codeOf(error)) {
    case "ERR_ENCODING_INVALID_ENCODED_DATA":
      return fileReason("notUtf8")
    case "ENOSPC":
      return fileReason("diskFull")
    case "EISDIR":
      return fileReason("isFolder")
    default:
      return fileReason("system", messageOf(error))
  }
}

export const failing =
  (file: string) =>
  (error: unknown): FileError =>
    causedBy(error, new FileError({ file, reason: reasonOf(error) }))
