import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { JsonObject } from "../domain/catalog.ts"
import { type ActionError, invalid } from "../domain/errors.ts"
import { definitionOf, type ToolDeclaration } from "../domain/own-tools.ts"
import { callReason } from "../domain/reasons/call.ts"
import type { ServerTool } from "../services/catalog/server-tools.ts"
import type { Management } from "../services/management/management.ts"
import type { HostResult } from "../services/ports/mount.ts"
import type { CallContext, Session } from "../services/session/session.ts"

export interface ToolContext extends CallContext {
  readonly session: Session
  /** Makes a direct call of a tool, listed or not. */
  readonly dispatch: (serverTool: ServerTool, args: JsonObject) => Effect.Effect<HostResult>
  /** Loaded at first use. */
  readonly management: Effect.Effect<Management["Service"]>
}

/** One of our own tools, apart from how the host registers it. */
export interface OwnTool {
  readonly name: string
  readonly description: string
  readonly parameters: JsonObject
  /** Whether this call may run beside others. The host does not say which of the running sessions makes it. */
  isReadOnly(args: unknown, sessions: ReadonlyArray<Session>): boolean
  run(args: unknown, context: ToolContext): Effect.Effect<HostResult, ActionError>
}

interface Definition<A> extends ToolDeclaration<A> {
  isReadOnly(args: A, sessions: ReadonlyArray<Session>): boolean
  run(args: A, context: ToolContext): Effect.Effect<HostResult, ActionError>
}

/** Models write null for what they mean to leave out. */
const withoutNulls = (args: unknown): unknown =>
  typeof args === "object" && args !== null
    ? Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null))
    : args

const keysOf = (declaration: ToolDeclaration<unknown>): string =>
  Object.keys(definitionOf(declaration).parameters["properties"] ?? {}).join(", ")

export function defineTool<A>(definition: Definition<A>): OwnTool {
  const { name, description, input } = definition
  const fits = Schema.is(input)
  // A key that is ignored, such as `args` for `arguments`, would run the tool without what the model meant.
  const decode = Schema.decodeUnknownEffect(input, { errors: "all", onExcessProperty: "error" })
  let parameters: JsonObject | undefined
  return {
    name,
    description,
    get parameters() {
      return (parameters ??= definitionOf(definition).parameters)
    },
    isReadOnly(args, sessions) {
      const given = withoutNulls(args)
      return fits(given) && definition.isReadOnly(given, sessions)
    },
    run: (args, context) =>
      decode(withoutNulls(args)).pipe(
        Effect.mapError(({ message }) => invalid(callReason("wrongArguments", name, message, keysOf(definition)))),
        Effect.flatMap((decoded) => definition.run(decoded, context)),
      ),
  }
}
