import * as Schema from "effect/Schema"
import { Lasting } from "./consent.ts"
import { Strings } from "./entry.ts"
import { Localized } from "./localized.ts"
import { ServerRef } from "./requests.ts"

// What the user has allowed to run without asking, and the prompts at which they allow it.

/** Begins each approval that we ask the host for, so that the page can tell ours from those of hooks and plugins. */
export const PROMPT_MARK = "MCP · "

/** What a server's tools may do unasked. */
export const Grants = Schema.Struct({
  server: Schema.String,
  /** `tools.approve`, as it is in force. */
  always: Strings,
  /** The tools that `always` covers and that ask all the same, by `tools.ask` or on a `confirm` endpoint. */
  stillAsk: Strings,
  /** The conversations in which all of its tools run. */
  conversations: Schema.Array(Schema.Struct({ id: Schema.String, since: Schema.String })),
  /** The file that a change of `always` went to. */
  file: Schema.optional(Schema.String),
})
export type Grants = typeof Grants.Type

/** `tools` holds names or globs. */
export const Grant = Schema.Struct({
  ...ServerRef.fields,
  tools: Schema.Array(Schema.NonEmptyString).check(Schema.isMinLength(1)),
})
export type Grant = typeof Grant.Type

/** All of the server's grants, unless `tools` or `conversations` names some. */
export const Revoke = Schema.Struct({
  ...ServerRef.fields,
  tools: Schema.optional(Strings),
  conversations: Schema.optional(Strings),
})
export type Revoke = typeof Revoke.Type

/** As the host's approval names them. */
export const PromptRef = Schema.Struct({ sessionId: Schema.String, callId: Schema.String })
export type PromptRef = typeof PromptRef.Type

/** An approval that waits for its answer. The host's own record of it has one language, and only yes or no. */
export const OpenPrompt = Schema.Struct({
  id: Schema.String,
  text: Localized,
  /** With no value shortened, if one was. */
  whole: Schema.optional(Localized),
  offers: Schema.Array(Schema.Struct({ lasting: Lasting, means: Localized })),
})
export type OpenPrompt = typeof OpenPrompt.Type

export const KeepAnswer = Schema.Struct({ id: Schema.String, lasting: Lasting })
export type KeepAnswer = typeof KeepAnswer.Type
