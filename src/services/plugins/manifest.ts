import path from "node:path"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { Options } from "../../domain/entry.ts"
import { FileError } from "../../domain/errors.ts"
import type { Reason } from "../../domain/reason.ts"
import { pluginReason } from "../../domain/reasons/plugin.ts"
import { fieldsOf } from "../config/entry/fields.ts"
import { optionsOf } from "../config/entry/options.ts"
import { slipsOf } from "../config/entry/slips.ts"
import { compact } from "../config/entry/values.ts"
import { attempt } from "../config/refusal.ts"

export const MANIFEST = "manifest.json"

export interface Manifest {
  readonly id: string
  /** The script, relative to the plugin's folder. */
  readonly entry: string
  /** The options that any server's entry may have. */
  readonly options: Options
  /** The rest of the manifest, which goes into the hash that the user approves. The options do not change what runs. */
  readonly identity: unknown
}

/** `text` is that of `file`, if it exists. */
export const parseManifest = Effect.fnUntraced(function* (
  file: string,
  text: string | undefined,
): Effect.fn.Return<Manifest, FileError> {
  const bad = (reason: Reason): FileError => new FileError({ file, reason })
  if (text === undefined) return yield* bad(pluginReason("noManifest"))
  const json = yield* Effect.try({
    try: (): unknown => JSON.parse(text.replace(/^\uFEFF/, "")),
    catch: (error) => bad(pluginReason("notJson", String(error))),
  })
  if (!Predicate.isObject(json)) return yield* bad(pluginReason("notAnObject"))

  const required = (key: string): Effect.Effect<string, FileError> => {
    const value = json[key]
    return Predicate.isString(value) && value !== ""
      ? Effect.succeed(value)
      : Effect.fail(bad(pluginReason("required", key)))
  }
  const id = yield* required("id")
  yield* required("name")
  yield* required("version")
  const entry = (yield* required("entry")).replaceAll("\\", "/")
  if (/[\s/\\:]/.test(id)) return yield* bad(pluginReason("badId"))
  if (path.win32.isAbsolute(entry) || path.posix.normalize(entry).startsWith("../")) {
    return yield* bad(pluginReason("entryOutside"))
  }
  const [slip] = slipsOf(json)
  if (slip?.stops) return yield* bad(slip.reason)
  const description = Predicate.isString(json["description"]) ? json["description"] : undefined
  const options = yield* Effect.fromResult(
    attempt(() => compact(optionsOf(fieldsOf({ ...json, description }), {}))),
  ).pipe(Effect.mapError(({ reason }) => bad(reason)))
  return { id, entry, options, identity: Object.entries(json).filter(([key]) => !Object.hasOwn(Options.fields, key)) }
})
