import { METHOD_NOT_FOUND, ProtocolError, type RequestOptions } from "@modelcontextprotocol/client"
import type { JsonObject } from "../../domain/catalog.ts"
import type { CallRequest, ConnectRequest } from "../../services/ports/connector.ts"
import type { SdkClient } from "./client.ts"
import { elicit } from "./elicitation.ts"
import { anyResult, unwrapResult } from "./messages/results.ts"
import type { Operation, RequestTracker } from "./request-tracker.ts"
import { rootsOf } from "./roots.ts"
import { followTask } from "./tasks.ts"

/** Gives the function that sends one `tools/call`, and follows the task that it may start. */
export const toolCaller =
  (request: ConnectRequest, tracker: RequestTracker, { client, tasks }: SdkClient) =>
  async (
    { tool, arguments: args }: CallRequest,
    options: RequestOptions,
    operation: Operation,
  ): Promise<JsonObject> => {
    async function answer(method: string, params: JsonObject): Promise<unknown> {
      if (method === "elicitation/create") return elicit(request, tracker, params, operation.signal)
      if (method === "roots/list" && request.root !== undefined) return rootsOf(request.root)
      throw new ProtocolError(METHOD_NOT_FOUND, `The task asks for ${method}, which this client does not offer.`)
    }
    const context = { client, operation, answer, log: request.onLog }
    const params = { name: tool.name, arguments: args }

    if (tasks) {
      // The SDK needs the input schema to mirror arguments into headers. Without the output schema it checks nothing.
      const toolDefinition = { name: tool.name, inputSchema: { ...tool.inputSchema, type: "object" as const } }
      const outcome = await tasks.callTool(params, { ...options, toolDefinition })
      return outcome.kind === "task" ? followTask(outcome.task, context) : unwrapResult(outcome.result)
    }
    const asTask = tool.execution?.["taskSupport"] === "required"
    const sent = { method: "tools/call", params: asTask ? { ...params, task: {} } : params }
    const answered = await client.request(sent, anyResult, options)
    const result = asTask && answered["task"] ? await followTask(answered["task"], context) : answered
    // Before 2026 this field can only be an object, and PHP writes an empty one as a list.
    const { structuredContent } = result
    return Array.isArray(structuredContent) && structuredContent.length === 0
      ? { ...result, structuredContent: {} }
      : result
  }
