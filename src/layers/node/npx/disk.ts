import { randomUUID } from "node:crypto"
import fs from "node:fs"
import path from "node:path"
import * as Option from "effect/Option"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"

// npm's cache can be cleared or changed at any moment, so whatever cannot be read there counts as absent.

export const statOf = (file: string): fs.Stats | undefined =>
  Result.getOrUndefined(Result.try(() => fs.statSync(file, { throwIfNoEntry: false })))

export const textOf = (file: string): string | undefined =>
  statOf(file)?.isFile() ? Result.getOrUndefined(Result.try(() => fs.readFileSync(file, "utf8"))) : undefined

export const namesIn = (folder: string): ReadonlyArray<string> =>
  Result.getOrElse(
    Result.try(() => fs.readdirSync(folder)),
    () => [],
  )

export function jsonReader<A, I>(schema: Schema.Codec<A, I>): (file: string) => A | undefined {
  const decode = Schema.decodeUnknownOption(Schema.fromJsonString(schema))
  return (file) => Option.getOrUndefined(decode(textOf(file)?.trimStart()))
}

/** A reader sees the old text or the new. */
export function replaceFile(file: string, text: string): void {
  const draft = `${file}.${randomUUID()}`
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(draft, text, { mode: 0o600 })
  fs.renameSync(draft, file)
}

export const isRunning = (pid: number): boolean => Result.isSuccess(Result.try(() => process.kill(pid, 0)))
