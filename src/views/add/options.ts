import * as Effect from "effect/Effect"
import type { JsonObject } from "../../domain/catalog.ts"
import type { Options } from "../../domain/entry.ts"
import { numeralOf } from "../../domain/form-field.ts"
import { objectText, type Parsed, parseObject, parseSeconds, wrong } from "../state/parse.ts"

/** The options of an entry, an adjustment or a connection, as a form holds them. */
export interface OptionsDraft extends Readonly<
  Record<"toolCallTimeoutMs" | "startupTimeoutMs" | "maxResultBytes", string>
> {
  readonly mode: Options["mode"]
  readonly share: Options["share"]
  readonly required: Options["required"]
  /** Every setting that has no field of its own, as JSON, so that an edit drops none. */
  readonly others: string
}

const seconds = (ms: number | undefined): string => (ms === undefined ? "" : String(ms / 1000))

export function optionsDraftOf(options: Options): OptionsDraft {
  const { mode, share, required, toolCallTimeoutMs, startupTimeoutMs, maxResultBytes = "", ...others } = options
  return {
    mode,
    share,
    required,
    toolCallTimeoutMs: seconds(toolCallTimeoutMs),
    startupTimeoutMs: seconds(startupTimeoutMs),
    maxResultBytes: String(maxResultBytes),
    others: objectText(others),
  }
}

function parseBytes(field: string, text: string): Parsed<number | undefined> {
  if (!text.trim()) return Effect.undefined
  const count = Number(numeralOf(text))
  return Number.isSafeInteger(count) && count >= 1
    ? Effect.succeed(count)
    : wrong(field, "Give a whole number of bytes, 1 or more.", "请填写字节数，应为不小于 1 的整数。")
}

/** The options that have fields of their own. One that is left empty is undefined. */
export const namedOptionsOf = (draft: OptionsDraft) =>
  Effect.all({
    mode: Effect.succeed(draft.mode),
    share: Effect.succeed(draft.share),
    required: Effect.succeed(draft.required),
    toolCallTimeoutMs: parseSeconds("toolCallTimeoutMs", draft.toolCallTimeoutMs),
    startupTimeoutMs: parseSeconds("startupTimeoutMs", draft.startupTimeoutMs),
    maxResultBytes: parseBytes("maxResultBytes", draft.maxResultBytes),
  })

const isFilled = (value: unknown): boolean =>
  typeof value === "object" && value ? Object.keys(value).length > 0 : value !== undefined && value !== ""

export const filled = (fields: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => isFilled(value)))

export const optionsOf = (draft: OptionsDraft): Parsed<JsonObject> =>
  Effect.zipWith(namedOptionsOf(draft), parseObject("others", draft.others), (named, others) => ({
    ...filled(named),
    ...others,
  }))
