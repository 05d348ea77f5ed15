import { ConnectionLost, ProtocolFault, RateLimited, type ServerError, WrongTransport } from "../../../domain/errors.ts"
import { excerpt, type Redact } from "../failures.ts"

/** An address without its query, which may hold a key. */
const addressOf = ({ origin, pathname }: URL): string => origin + pathname

const withoutMarkup = (text: string): string =>
  /^\s*</.test(text) ? text.slice(0, 65_536).replace(/<(script|style)\b[^]*?(?:<\/\1>|$)|<[^<>]*>/gi, " ") : text

/** The status, what the other side said, and which address it concerns. */
export function describeResponse(url: URL, { status, headers }: Response, text: string, redact: Redact): string {
  const target = status >= 300 && status < 400 && URL.parse(headers.get("location") ?? "//", url)
  const said = target ? `redirect to ${addressOf(target)} not followed` : withoutMarkup(text)
  return `${excerpt(`HTTP ${status} ${said}`, redact)} (${redact(addressOf(url))})`
}

/** For a response that holds no MCP message. */
export function statusFailure(
  url: URL,
  response: Response,
  text: string,
  redact: Redact,
): Extract<ServerError, { detail: string }> {
  const { ok, status } = response
  const detail = describeResponse(url, response, text, redact)
  if (status >= 502 && status <= 504) return new ConnectionLost({ detail })
  if (status === 429) return new RateLimited({ detail })
  // Something that reads JSON has refused this request, which does not show that the address is wrong.
  const wasRead = ok ? /^\s*\{/.test(text) : status >= 500 || [400, 402, 413, 422].includes(status)
  return wasRead ? new ProtocolFault({ detail }) : new WrongTransport({ detail })
}
