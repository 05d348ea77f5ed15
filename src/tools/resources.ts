import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import { describe } from "../domain/explain.ts"
import { invalid } from "../domain/errors.ts"
import { DEFAULTS } from "../domain/limits.ts"
import { described } from "../domain/own-tools.ts"
import { callReason } from "../domain/reasons/call.ts"
import { defineTool, type OwnTool } from "./tool.ts"

export const resourcesTool: OwnTool = defineTool({
  name: "mcp_resources",
  description: "List the resources and resource templates of MCP servers, or read one by its uri.",
  input: Schema.Struct({
    server: Schema.optionalKey(Schema.String),
    uri: Schema.optionalKey(
      described(Schema.String, "Reads this from the server. Fill in a template's {placeholders}."),
    ),
  }),
  isReadOnly: () => true,
  run: Effect.fnUntraced(function* ({ server, uri }, { session, elicit, isForProgram }) {
    const visibleServers = (yield* session.visibleServers).filter(
      ({ upstream }) => upstream?.tools.catalog()?.hasResources,
    )
    const names = server ? [server] : visibleServers.map((visible) => visible.server.name)
    if (!uri) {
      const listings = names.map((name) =>
        Effect.match(
          session.request(name, (link) => link.listResources),
          {
            onSuccess: (resources) => ({ server: name, resources }),
            onFailure: (error) => ({ server: name, error: describe(error) }),
          },
        ),
      )
      return Result.succeed(yield* Effect.all(listings, { concurrency: 4 }))
    }
    const [only, another] = names
    if (!only || another) return yield* invalid(callReason("whichServer", names))
    const contents = yield* session.request(only, (link) => link.readResource(uri, { sessionId: session.id, elicit }))
    const { maxResultBytes = Infinity } = (yield* session.findServer(only)).server.config
    // The host itself cuts a result of ours that is much longer than the default.
    const maxBytes = isForProgram ? Infinity : Math.min(maxResultBytes, DEFAULTS.maxResultBytes)
    return Result.succeed(yield* session.readable(contents, maxBytes))
  }),
})
