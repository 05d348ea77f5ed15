import { METHOD_NOT_FOUND } from "@modelcontextprotocol/client"
import manifest from "../../../../package.json" with { type: "json" }

/** The specification says 404. Many servers say 400, 401 or 410, in words like these. */
const UNKNOWN_SESSION = new RegExp(
  [
    /(?:no valid|no active|invalid|unknown|expired|missing)[ _](?:or expired )?(?:mcp-)?session(?:[ _-]?id|\.?(?:"|\s*$))/,
    /(?:^|["':] ?)(?:mcp[ -])?session(?:[ _-]?id)?(?: \S{8,})?[ _]?(?:not[ _]?found|(?:has been |has |is )?(?:expired|terminated)|does not exist)/,
    /no transport found|could not find session|server not initialized|会话(?:已过期|已失效|不存在)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
)

/** A server that gives no JSON, or no id, has not read the request. */
const UNREAD = /^[^{]*$|"id":\s*null/

/**
 * The evidence in a response that the server no longer knows the session. It is `certain` if no tool would answer so.
 * With only its `text` or its `status` to go by, it may also be a tool's own error.
 */
export async function sessionLossEvidence(response: Response): Promise<"certain" | "text" | "status" | undefined> {
  const { status } = response
  if (![400, 401, 404, 410].includes(status)) return undefined
  const text = await response.clone().text()
  if (status === 404 && text === "") return "certain"
  if (UNKNOWN_SESSION.test(text)) return status === 404 && UNREAD.test(text) ? "certain" : "text"
  return status >= 404 && !text.includes(String(METHOD_NOT_FOUND)) ? "status" : undefined
}

/** Not `ping`, which some servers answer without a look at the session. */
const CHECK = JSON.stringify({ jsonrpc: "2.0", id: "check", method: "tools/list" })

/** Tells a lost session from a tool's error: the former also refuses a request that reaches no tool. */
export async function confirmsLoss(post: (body: string) => Promise<Response>): Promise<boolean> {
  const response = await post(CHECK)
  const evidence = await sessionLossEvidence(response)
  if (response.ok) await response.body?.cancel()
  return evidence !== undefined
}

const INITIALIZE = JSON.stringify({
  jsonrpc: "2.0",
  id: "check",
  method: "initialize",
  params: {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: manifest.name, version: manifest.version },
  },
})

/**
 * Tells a lost session from refused credentials, where a server answers both with a bare 401: only in the first case
 * does it refuse a listing in this session, and open another for the same credentials.
 */
export async function onlySessionIsRefused(
  send: (init: RequestInit) => Promise<Response>,
  init: RequestInit,
): Promise<boolean> {
  const listing = await send({ ...init, body: CHECK })
  await listing.body?.cancel()
  if (listing.status !== 401) return false
  const headers = new Headers(init.headers)
  headers.delete("mcp-session-id")
  const opened = await send({ ...init, headers, body: INITIALIZE })
  await opened.body?.cancel()
  const session = opened.ok && opened.headers.get("mcp-session-id")
  if (!session) return false
  headers.set("mcp-session-id", session)
  await send({ ...init, method: "DELETE", headers, body: undefined })
  return true
}
