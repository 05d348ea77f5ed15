import type { Result, StandardSchemaV1 } from "@modelcontextprotocol/client"
import { isSpecType } from "@modelcontextprotocol/client"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Struct from "effect/Struct"
import type { JsonObject } from "../../../domain/catalog.ts"

// The SDK refuses a whole result for one field that it does not expect: a listing for one bad tool, or the output of
// a call that has run. So it is shown an empty result that is valid for any method, with the real one in this field.
const ORIGINAL = "switchboard/original"

const EMPTY = {
  ...Object.fromEntries(
    ["content", "contents", "messages", "prompts", "resources", "resourceTemplates"].map((list) => [list, []]),
  ),
  resultType: "complete",
  ttlMs: 0,
  cacheScope: "private",
}

const objectOr = (value: unknown): JsonObject => (Predicate.isObject(value) ? value : {})

/** Fills in what handwritten servers leave out. Of a capability, only its presence matters to us. */
function initializeResult({ protocolVersion, capabilities, serverInfo, instructions }: Result): Result {
  const { name, version } = objectOr(serverInfo)
  const declared = Record.filter(Struct.pick(objectOr(capabilities), ["tools", "resources", "prompts"]), Boolean)
  return {
    protocolVersion: protocolVersion ?? "2025-03-26",
    capabilities: Record.map(declared, () => ({})),
    serverInfo: { name: Predicate.isString(name) ? name : "", version: Predicate.isString(version) ? version : "" },
    ...(Predicate.isString(instructions) && { instructions }),
  }
}

/** A result as the SDK is to see it. With `showsTools` it also sees the valid tools of a listing. */
export function wrapResult(method: string, result: Result, showsTools: boolean = false): Result {
  if (method === "initialize") return initializeResult(result)
  const { resultType = "complete", ...original } = result
  if (resultType !== "complete" || method === "server/discover") return { ...result, resultType }
  const { tools, nextCursor } = original
  const shown = showsTools && {
    tools: [tools].flat().filter(isSpecType.Tool),
    ...(Predicate.isString(nextCursor) && nextCursor && { nextCursor }),
  }
  return { ...EMPTY, tools: [], ...shown, [ORIGINAL]: original }
}

export const unwrapResult = (result: JsonObject): JsonObject => objectOr(result[ORIGINAL] ?? result)

/** The result schema of every request of ours. */
export const anyResult: StandardSchemaV1<unknown, JsonObject> = {
  "~standard": { version: 1, vendor: "switchboard", validate: (value) => ({ value: unwrapResult(objectOr(value)) }) },
}
