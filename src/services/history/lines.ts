import * as Schema from "effect/Schema"
import { CallFacts, Ending } from "../../domain/history.ts"
import { Localized } from "../../domain/localized.ts"

// A call is two lines of one file: its start, from before it is sent, and its end.

/** Each line carries it, because several releases may write to one file. */
const VERSION = 1

export const Start = Schema.Struct({
  id: Schema.String,
  at: Schema.String,
  ...CallFacts.fields,
  /** As text, so that no reader rounds a long number. */
  arguments: Schema.String,
  shortened: Schema.optional(Schema.Boolean),
  pid: Schema.Int,
})
export type Start = typeof Start.Type

export const End = Schema.Struct({
  ends: Schema.String,
  outcome: Ending,
  ms: Schema.optional(Schema.Finite),
  cause: Schema.optional(Localized),
})
export type End = typeof End.Type

export const Line = Schema.Struct({ version: Schema.Literal(VERSION), data: Schema.Union([End, Start]) })

/** It begins with a line break, in case another writer was cut off in the middle of its line. */
export const lineOf = (data: Start | End): string => `\n${JSON.stringify({ version: VERSION, data })}\n`
