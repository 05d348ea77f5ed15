import { Client } from "@modelcontextprotocol/client"
import * as Predicate from "effect/Predicate"
import manifest from "../../../package.json" with { type: "json" }
import type { Handshake } from "../../domain/catalog.ts"
import { LIMITS } from "../../domain/limits.ts"
import type { ConnectRequest } from "../../services/ports/connector.ts"
import { elicit } from "./elicitation.ts"
import { excerpt, LOG_LINE_LENGTH } from "./failures.ts"
import type { RequestTracker } from "./request-tracker.ts"

const MODERN_REVISION = "2026-07-28"

/** An SDK client that answers what a server may ask of us. */
export function makeClient(request: ConnectRequest, tracker: RequestTracker, { era }: Handshake): Client {
  const { server, root, redact, onLog, onToolsChanged } = request
  const log = (text: string): void => onLog(excerpt(text, redact, LOG_LINE_LENGTH))
  const client = new Client(
    { name: manifest.name, version: manifest.version },
    {
      capabilities: { elicitation: { form: { applyDefaults: true } }, ...(root !== undefined && { roots: {} }) },
      versionNegotiation: { mode: era === "modern" ? { pin: MODERN_REVISION } : "legacy" },
      listMaxPages: LIMITS.pagesPerListing,
      logger: { warn: (...parts) => log(parts.join(" ")) },
    },
  )
  client.setRequestHandler("elicitation/create", async ({ params }, { mcpReq }) => {
    if (!("requestedSchema" in params)) return { action: "decline" }
    const { message, requestedSchema } = params
    const answer = await elicit(tracker, { server, message, requestedSchema }, mcpReq.signal, log)
    return answer.action === "accept" ? { action: "accept", content: { ...answer.content } } : { action: answer.action }
  })
  client.setNotificationHandler("notifications/tools/list_changed", () => onToolsChanged())
  client.setNotificationHandler("notifications/message", ({ params: { level, logger, data } }) =>
    log(`[${level}] ${logger ? `${logger}: ` : ""}${Predicate.isString(data) ? data : JSON.stringify(data)}`),
  )
  return client
}
