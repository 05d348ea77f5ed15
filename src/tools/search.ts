import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { SEARCH_TOOL } from "../domain/own-tools.ts"
import { defineTool, type OwnTool } from "./tool.ts"

export const searchTool: OwnTool = defineTool({
  ...SEARCH_TOOL,
  isReadOnly: () => true,
  run: (request, { session }) => Effect.map(session.search(request), Result.succeed),
})
