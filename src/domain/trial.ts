import * as Schema from "effect/Schema"
import { JsonObject } from "./catalog.ts"
import { CallTool, GetPrompt, ReadResource } from "./requests.ts"

// A trial is a request that a person makes and watches: the server's questions go to them, and no secret comes back.

/** The caller makes up `trial`, and asks under it for questions while the request is under way. */
export const TrialRef = Schema.Struct({ trial: Schema.NonEmptyString })
export type TrialRef = typeof TrialRef.Type

export const TryTool = Schema.Struct({ ...CallTool.fields, ...TrialRef.fields })
export const TryResource = Schema.Struct({ ...ReadResource.fields, ...TrialRef.fields })
export const TryPrompt = Schema.Struct({ ...GetPrompt.fields, ...TrialRef.fields })

/** A server's form or, with `url`, a page that it asks the user to open. */
export const OpenQuestion = Schema.Struct({
  id: Schema.String,
  server: Schema.String,
  message: Schema.String,
  requestedSchema: JsonObject,
  url: Schema.optional(Schema.String),
})
export type OpenQuestion = typeof OpenQuestion.Type

const Value = Schema.Union([Schema.String, Schema.Finite, Schema.Boolean, Schema.mutable(Schema.Array(Schema.String))])

export const Reply = Schema.Union([
  Schema.Struct({ action: Schema.Literal("accept"), content: Schema.Record(Schema.String, Value) }),
  Schema.Struct({ action: Schema.Literals(["decline", "cancel"]) }),
])
export type Reply = typeof Reply.Type

export const AnswerQuestion = Schema.Struct({ id: Schema.String, reply: Reply })
export type AnswerQuestion = typeof AnswerQuestion.Type
