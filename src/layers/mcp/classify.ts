import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError, SseError } from "@modelcontextprotocol/client"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import {
  causedBy,
  ConnectionLost,
  ProtocolFault,
  RateLimited,
  Rejected,
  type ServerError,
  WrongTransport,
} from "../../domain/errors.ts"
import { messageOf } from "../../domain/message.ts"
import { excerpt, isServerError, type Redact } from "./failures.ts"

const decodeErrorBody = Schema.decodeUnknownOption(
  Schema.fromJsonString(Schema.Struct({ error: Schema.Struct({ code: Schema.Int, message: Schema.String }) })),
)

const rejected = ({ code, message }: { code: number; message: string }, redact: Redact): Rejected =>
  new Rejected({ code, detail: redact(message.replace(/^MCP error -?\d+: /, "")) })

function statusFailure(status: number, text: string, redact: Redact): ServerError {
  const detail = `HTTP ${status} ${excerpt(text.slice(0, 16_384).replace(/<[^<>]*>/g, " "), redact)}`.trim()
  if (status >= 502 && status <= 504) return new ConnectionLost({ detail })
  if (status === 429) return new RateLimited({ detail })
  return status >= 500 || status === 413 ? new ProtocolFault({ detail }) : new WrongTransport({ detail })
}

function translate(error: unknown, redact: Redact): ServerError | Rejected {
  if (error instanceof ProtocolError) return rejected(error, redact)
  if (error instanceof SdkHttpError) {
    const body = error.status < 500 ? decodeErrorBody(error.data["text"]) : Option.none()
    if (Option.isSome(body)) return rejected(body.value.error, redact)
    return statusFailure(error.status, error.message.replace("Error POSTing to endpoint: ", ""), redact)
  }
  if (error instanceof SseError) return statusFailure(error.code ?? 200, error.message, redact)
  const detail = excerpt(messageOf(error), redact)
  const isOtherContent = error instanceof SdkError && error.code === SdkErrorCode.ClientHttpUnexpectedContent
  return isOtherContent ? new WrongTransport({ detail }) : new ProtocolFault({ detail })
}

/** An error of the SDK as one of ours. It may be ours already, or wrap one. */
export const classify = (error: unknown, redact: Redact): ServerError | Rejected =>
  [error, error instanceof Error && error.cause].find(isServerError) ?? causedBy(error, translate(error, redact))

/** After a handshake, the transport is known to be the right one. */
export function classifyConnected(error: unknown, redact: Redact): ServerError | Rejected {
  const failure = classify(error, redact)
  return failure._tag === "WrongTransport" ? causedBy(error, new ProtocolFault({ detail: failure.detail })) : failure
}
