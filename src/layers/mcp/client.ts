import { Client, SUPPORTED_PROTOCOL_VERSIONS } from "@modelcontextprotocol/client"
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks"
import * as Predicate from "effect/Predicate"
import manifest from "../../../package.json" with { type: "json" }
import type { Handshake } from "../../domain/catalog.ts"
import { LIMITS } from "../../domain/limits.ts"
import type { ConnectRequest } from "../../services/ports/connector.ts"
import { elicit } from "./elicitation.ts"
import { excerpt, LOG_LINE_LENGTH } from "./failures.ts"
import type { RequestTracker } from "./request-tracker.ts"

const MODERN_REVISION = "2026-07-28"

export interface Attempt extends Handshake {
  /** An earlier revision to offer, with only the capabilities that it knows, to a server that refused the latest. */
  readonly revision?: string
}

export interface SdkClient {
  readonly client: Client
  /** How the 2026 revision runs a tool as a task. */
  readonly tasks: TasksClientExtension | undefined
}

/** An SDK client that answers what a server may ask of us. */
export function makeClient(request: ConnectRequest, tracker: RequestTracker, { era, revision }: Attempt): SdkClient {
  const { root, redact, onLog, onToolsChanged } = request
  const log = (text: string): void => onLog(excerpt(text, redact, LOG_LINE_LENGTH))
  const tasks = era === "modern" ? new TasksClientExtension() : undefined
  const client = new Client(
    { name: manifest.name, version: manifest.version },
    {
      capabilities: { elicitation: revision ? {} : { form: {}, url: {} }, ...(root !== undefined && { roots: {} }) },
      versionNegotiation: { mode: era === "modern" ? { pin: MODERN_REVISION } : "legacy" },
      ...(revision && { supportedProtocolVersions: [revision, ...SUPPORTED_PROTOCOL_VERSIONS] }),
      extensions: tasks ? [tasks] : [],
      listMaxPages: LIMITS.pagesPerListing,
      logger: { warn: (...parts) => log(parts.join(" ")) },
    },
  )
  client.setRequestHandler("elicitation/create", ({ params }, { mcpReq }) =>
    elicit(request, tracker, params, mcpReq.signal),
  )
  client.setNotificationHandler("notifications/tools/list_changed", () => onToolsChanged())
  client.setNotificationHandler("notifications/message", ({ params: { level, logger, data } }) =>
    log(`[${level}] ${logger ? `${logger}: ` : ""}${Predicate.isString(data) ? data : JSON.stringify(data)}`),
  )
  return { client, tasks }
}
