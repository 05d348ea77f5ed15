import * as Schema from "effect/Schema"
import { causedBy, LimitExceeded, ProtocolFault, ServerError } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { serverReason } from "../../domain/reasons/server.ts"
import type { RequestError } from "../../services/ports/connector.ts"

export type Redact = (text: string) => string

export const LOG_LINE_LENGTH = 2000

export const isServerError = Schema.is(ServerError)

/** Outside text, fit for an error. It is cut after redaction, since half a secret would not be recognised. */
export const excerpt = (text: string, redact: Redact, length: number = 300): string =>
  redact(text.slice(0, length + 8192))
    .replace(/\s+/g, " ")
    .trim()
    .slice(0, length)

const SIZE = `${LIMITS.messageBytes / 2 ** 20} MiB`
export const messageTooLarge = (): LimitExceeded => new LimitExceeded({ limit: serverReason("messageTooLarge", SIZE) })
export const listingTooLong = (method: string): LimitExceeded =>
  new LimitExceeded({
    limit: serverReason("listingTooLong", method, LIMITS.pagesPerListing, LIMITS.toolsPerServer, SIZE),
  })

/** For a request whose failure leaves the whole server unusable. */
export const reasonOf = (error: RequestError): ServerError =>
  error._tag === "Unanswered"
    ? error.reason
    : causedBy(error, new ProtocolFault({ detail: `MCP error ${error.code}: ${error.detail}` }))
