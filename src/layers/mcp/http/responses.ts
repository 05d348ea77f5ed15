import { type FetchLike, isJSONRPCRequest } from "@modelcontextprotocol/client"
import { ProtocolFault, WrongTransport } from "../../../domain/errors.ts"
import type { ConnectRequest } from "../../../services/ports/connector.ts"
import { excerpt } from "../failures.ts"
import { jsonOf, parseMessages } from "../messages/parse.ts"
import { requestContext } from "../request-tracker.ts"
import { rewriteEvents } from "./event-stream.ts"
import { statusFailure } from "./status-failure.ts"

const EVENT_STREAM = /^text\/event-stream/i
const EVENT_FIELD = /^\s*(?:event|data|id):/

/**
 * Hands the SDK each response in the one form that it reads, and fails with a `ServerError` for one that holds no
 * message. With `sse`, answers come on the event stream and never in a body.
 */
export const withReadableResponses =
  (fetchFn: FetchLike, { redact, onLog }: ConnectRequest, sse: boolean): FetchLike =>
  async (address, init) => {
    const { message, operation } = requestContext.getStore() ?? {}
    const sent = init?.method === "POST" && message && "method" in message ? message : undefined
    const requestId = isJSONRPCRequest(sent) ? sent.id : undefined
    const response = await fetchFn(address, init)
    const { ok, status } = response
    const url = new URL(address)
    const log = (text: string): void => onLog(excerpt(text, redact))
    const labelled = (type: string, body: BodyInit | undefined): Response =>
      new Response(body, { headers: { ...Object.fromEntries(response.headers), "content-type": type } })
    const events = ({ body }: Response): Response =>
      labelled("text/event-stream", body?.pipeThrough(rewriteEvents(requestId, log)))

    const target = status === 307 && URL.parse(response.headers.get("location") ?? "//")
    // The SDK follows these, from HTTP to HTTPS too.
    if (target && target.host === url.host && (target.protocol === url.protocol || target.protocol === "https:"))
      return response
    const streams = status === 200 && EVENT_STREAM.test(response.headers.get("content-type") ?? "")

    if (init?.method === "DELETE") return response
    if (init?.method !== "POST") {
      if (streams) return events(response)
      // 405 tells the SDK that the server has no event stream.
      if (!sse) return ok ? new Response(null, { status: 405 }) : response
      const said = statusFailure(url, response, await response.text(), redact)
      // A Streamable HTTP server refuses a GET with no session in this way.
      const failure = status === 400 ? new WrongTransport({ detail: said.detail }) : said
      // The SDK would keep only its text.
      operation?.fail(failure)
      throw failure
    }
    if (ok && (sse || requestId === undefined)) {
      await response.body?.cancel()
      return new Response(null, { status: 202 })
    }
    if (streams) return events(response)

    const bytes = Buffer.from(await response.arrayBuffer())
    if (ok && EVENT_FIELD.test(bytes.toString("latin1", 0, 20))) return events(new Response(bytes))
    const parsed = sse || requestId === undefined || status >= 500 ? [] : parseMessages(bytes, requestId)
    const answers = parsed.some(({ message: each }) => (ok ? !("method" in each) : "error" in each))
    if (answers) {
      // Whatever id a refusal gives, it is about this request.
      const own = parsed.map((each) =>
        "error" in each.message ? { message: { ...each.message, id: requestId } } : each,
      )
      return labelled("application/json", `[${own.map(jsonOf).join()}]`)
    }
    // The answer is to come on the event stream.
    if (status === 202) return new Response(null, { status })
    const failure = statusFailure(url, response, bytes.toString(), redact)
    // The server itself named this address, so the transport is the right one.
    if (sse && failure._tag === "WrongTransport") throw new ProtocolFault({ detail: failure.detail })
    if (sent?.method !== "notifications/initialized") throw failure
    // Handwritten servers often fail on a message that has no id, and work all the same.
    log(`[switchboard] ${sent.method} was refused: ${failure.detail}`)
    return new Response(null, { status: 202 })
  }
