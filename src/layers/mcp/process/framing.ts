import { deserializeMessage, type JSONRPCMessage, type RequestId } from "@modelcontextprotocol/client"
import * as Option from "effect/Option"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"

export { serializeMessage as serialize } from "@modelcontextprotocol/client"

export const parse = (line: string): JSONRPCMessage | undefined =>
  Result.getOrUndefined(Result.try(() => deserializeMessage(line)))

/** With `jsonrpc`, since a record that a server prints may have an `id` too. */
const decodeAnswer = Schema.decodeUnknownOption(
  Schema.fromJsonString(
    Schema.Struct({ jsonrpc: Schema.Unknown, id: Schema.Int, method: Schema.optionalKey(Schema.Never) }),
  ),
)

/** The request that a line is meant to answer, though it does not parse. */
export const idAnswered = (line: string): RequestId | undefined => Option.getOrUndefined(decodeAnswer(line))?.id
