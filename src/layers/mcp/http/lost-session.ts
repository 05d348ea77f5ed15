import { METHOD_NOT_FOUND } from "@modelcontextprotocol/client"

/** The specification says 404. Many servers say 400 or 401, in words like these. */
const UNKNOWN_SESSION =
  /(?:no valid|invalid|unknown|expired|missing) (?:mcp-)?session(?:[ _-]?id|\.?(?:"|\s*$))|(?:^|["':] ?)session(?:[ _-]?id)? (?:not found|(?:has |is )?expired)|no transport found|server not initialized/i

/** A server that gives no JSON, or no id, has not read the request. */
const UNREAD = /^[^{]*$|"id":\s*null/

/**
 * The evidence in a response that the server no longer knows the session. It is `certain` if no tool would answer so.
 * With only its `text` or its `status` to go by, it may also be a tool's own error.
 */
export async function sessionLossEvidence(response: Response): Promise<"certain" | "text" | "status" | undefined> {
  const { status } = response
  if (status !== 400 && status !== 401 && status !== 404) return undefined
  const text = await response.clone().text()
  if (status === 404 && text === "") return "certain"
  if (UNKNOWN_SESSION.test(text)) return status === 404 && UNREAD.test(text) ? "certain" : "text"
  return status === 404 && !text.includes(String(METHOD_NOT_FOUND)) ? "status" : undefined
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
