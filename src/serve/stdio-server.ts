import { isDeepStrictEqual } from "node:util"
import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server, type Tool } from "@modelcontextprotocol/server"
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio"
import manifest from "../../package.json" with { type: "json" }
import type { SkippedDocument } from "../domain/catalog.ts"
import { LIMITS } from "../domain/limits.ts"
import { messageOf } from "../domain/message.ts"
import { SKIPPED_META } from "../domain/skipped-meta.ts"
import { log } from "./log.ts"

/** After the last of a run of calls, so that no search waits for the check. */
const RECHECK_MS = 500

export interface Toolbox {
  list(): Promise<Array<Tool>>
  /** The documents that its search leaves out. */
  skipped(): ReadonlyArray<SkippedDocument>
  /** Undefined if there is no such tool. What it throws is the tool's error. */
  call(name: string, args: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult | undefined>
}

export interface Serving {
  /** Resolves when the client has gone. */
  readonly closed: Promise<void>
  toolsChanged(): void
  close(): Promise<void>
}

export const textResult = (text: string): CallToolResult => ({ content: [{ type: "text", text }] })

/** Serves tools on this process's standard streams, in whichever revision the client speaks. */
export function serveTools(name: string, toolbox: Toolbox, listChanged = false): Serving {
  let server: Server | undefined
  let listed: ReadonlyArray<SkippedDocument> | undefined
  let recheck: NodeJS.Timeout | undefined
  const toolsChanged = (): void => void server?.sendToolListChanged().catch((error: unknown) => log(messageOf(error)))

  /** Skipped documents travel with the first tool, so that they are cached and announced like the list itself. */
  async function list(): Promise<Array<Tool>> {
    const tools = await toolbox.list()
    const skipped = toolbox.skipped()
    listed = skipped
    return tools.map((tool, at) =>
      at === 0 && skipped.length > 0 ? { ...tool, _meta: { ...tool._meta, [SKIPPED_META]: skipped } } : tool,
    )
  }

  function recheckSoon(): void {
    clearTimeout(recheck)
    recheck = setTimeout(
      () => listed && !isDeepStrictEqual(toolbox.skipped(), listed) && toolsChanged(),
      RECHECK_MS,
    ).unref()
  }

  function create(): Server {
    server = new Server({ name, version: manifest.version }, { capabilities: { tools: { listChanged } } })
    server.setRequestHandler("tools/list", async () => ({ tools: await list() }))
    server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
      const result = await toolbox
        .call(params.name, params.arguments ?? {}, mcpReq.signal)
        .catch((error: unknown) => ({ ...textResult(messageOf(error)), isError: true }))
      recheckSoon()
      if (!result) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${params.name}.`)
      return result
    })
    return server
  }

  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: LIMITS.messageBytes })
  const handle = serveStdio(create, { transport, onerror: (error) => log(error.message) })
  const closed = new Promise<void>((resolve) => {
    const { onclose } = transport
    transport.onclose = () => {
      onclose?.()
      resolve()
    }
  })
  return {
    closed,
    toolsChanged,
    close: () => handle.close(),
  }
}
