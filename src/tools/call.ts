import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { misfits } from "../domain/arguments.ts"
import { isReadOnly } from "../domain/catalog.ts"
import { CALL_TOOL } from "../domain/own-tools.ts"
import { defineTool, type OwnTool } from "./tool.ts"

const ABOUT_ARGUMENTS = /-32602|validation|invalid (?:argument|param|input)|required|missing .*(?:argument|param)|参数/i

export const callTool: OwnTool = defineTool({
  ...CALL_TOOL,
  isReadOnly: ({ server, tool }, sessions) => {
    const candidates = sessions.flatMap((session) => session.knownTool(server, tool) ?? [])
    return candidates.length > 0 && candidates.every(isReadOnly)
  },
  run: Effect.fnUntraced(function* ({ server, tool, arguments: args = {} }, { session, dispatch }) {
    const serverTool = yield* session.findTool(server, tool)
    const { inputSchema } = serverTool.tool
    // The model has no definition of this tool to go by, so a refusal of its arguments brings the schema.
    const withSchema = (text: string): string => `${text}\nIts input schema: ${JSON.stringify(inputSchema)}`
    const wrong = misfits(inputSchema, args).join("; ")
    if (wrong) return Result.fail(withSchema(`The call was not sent: ${wrong}.`))
    return Result.mapError(yield* dispatch(serverTool, args), (text) =>
      ABOUT_ARGUMENTS.test(text) ? withSchema(text) : text,
    )
  }),
})
