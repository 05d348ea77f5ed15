import { ProtocolError } from "@modelcontextprotocol/client"
import * as Predicate from "effect/Predicate"
import { causedBy, ProtocolFault, Rejected, type ServerError } from "../../domain/errors.ts"
import { messageOf } from "../../domain/message.ts"
import { excerpt, isServerError, type Redact } from "./failures.ts"

/** Many servers give only "Internal error" as the message, and the cause as the data. */
function detailOf({ message, data }: ProtocolError, redact: Redact): string {
  const said = message.replace(/^MCP error -?\d+: /, "")
  const more = Predicate.isString(data) ? data : (JSON.stringify(data) ?? "")
  return said.includes(more) || more === "{}" ? redact(said) : `${redact(said)} ${excerpt(more, redact, 1000)}`
}

function translate(error: unknown, redact: Redact): ServerError | Rejected {
  if (error instanceof ProtocolError) return new Rejected({ code: error.code, detail: detailOf(error, redact) })
  return new ProtocolFault({ detail: excerpt(messageOf(error), redact) })
}

const isOurs = (error: unknown): error is ServerError | Rejected => error instanceof Rejected || isServerError(error)

/** An error of the SDK as one of ours. It may be ours already, or wrap one. */
export const classify = (error: unknown, redact: Redact): ServerError | Rejected =>
  [error, error instanceof Error && error.cause].find(isOurs) ?? causedBy(error, translate(error, redact))

/** After a handshake, the transport is known to be the right one. */
export function classifyConnected(error: unknown, redact: Redact): ServerError | Rejected {
  const failure = classify(error, redact)
  return failure._tag === "WrongTransport" ? causedBy(error, new ProtocolFault({ detail: failure.detail })) : failure
}
