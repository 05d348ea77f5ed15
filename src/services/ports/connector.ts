import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type {
  Handshake,
  JsonObject,
  Prompt,
  PromptMessage,
  Resource,
  ResourceContent,
  Tool,
} from "../../domain/catalog.ts"
import type { Rejected, ServerError, Unanswered } from "../../domain/errors.ts"
import type { Launch } from "../../domain/launch.ts"

/** A server's question to the user: a form, or a link to open. */
export interface Elicitation {
  readonly server: string
  readonly message: string
  /** Empty for a link. */
  readonly requestedSchema: JsonObject
  /** An `http` or `https` address. It is shown, never opened for the user. */
  readonly url?: string
}

export type ElicitationAnswer =
  | { readonly action: "accept"; readonly content: Readonly<Record<string, string | number | boolean | string[]>> }
  | { readonly action: "decline" | "cancel" }

/** Who a request is made for. */
export interface Caller {
  /** The DSH session, for header templates. */
  readonly sessionId?: string | undefined
  /** Without it, a server's questions are declined. */
  readonly elicit?: ((question: Elicitation) => Effect.Effect<ElicitationAnswer>) | undefined
  /** Is told when a question was declined without the user having seen it. */
  readonly noteUnasked?: ((server: string, why: string) => Effect.Effect<void>) | undefined
}

export interface CallRequest extends Caller {
  readonly tool: Tool
  readonly arguments: JsonObject
  /** Progress extends it, and it stands still while the user answers a question. */
  readonly timeoutMs: number
}

export type RequestError = Unanswered | Rejected

/** One live connection. It never reconnects and never repeats a request that may have run. */
export interface Link {
  readonly handshake: Handshake
  readonly instructions: string
  readonly hasResources: boolean
  readonly hasPrompts: boolean
  /** Whether the server can keep state for this link: a process, SSE, or HTTP with a session id. */
  readonly hasSession: boolean
  /** Resident memory of the whole process tree. None for a remote server, or when unknown. Cheap to ask for often. */
  readonly memoryBytes: Effect.Effect<number | undefined>
  /**
   * A call is under way, or the server may still be working on one that was cancelled or timed out. The latter ends
   * when it answers that or a later request, which the link sends by itself, or after ten minutes of silence.
   */
  readonly isBusy: () => boolean
  /** Every page, unvalidated, so that one bad tool cannot spoil the list. None if the server has no tools. */
  readonly listTools: Effect.Effect<ReadonlyArray<unknown>, ServerError>
  /**
   * The server's result as it came, `isError` included, and whatever its `outputSchema` says. Fields of the protocol
   * that are `null` are left out, and a number that a double cannot hold is a string of its digits. A task is followed
   * to its end. Interrupting it cancels the call.
   */
  callTool(request: CallRequest): Effect.Effect<JsonObject, RequestError>
  readonly listResources: Effect.Effect<ReadonlyArray<Resource>, RequestError>
  readResource(uri: string, caller: Caller): Effect.Effect<ReadonlyArray<ResourceContent>, RequestError>
  readonly listPrompts: Effect.Effect<ReadonlyArray<Prompt>, RequestError>
  /** The prompt's messages as text. */
  getPrompt(name: string, args: Readonly<Record<string, string>>): Effect.Effect<string, RequestError>
  getPromptMessages(
    name: string,
    args: Readonly<Record<string, string>>,
    caller: Caller,
  ): Effect.Effect<ReadonlyArray<PromptMessage>, RequestError>
  /** Succeeds if the server answers within the limit, in any revision of the protocol. Any message extends it. */
  readonly probe: (limitMs: number) => Effect.Effect<void, ServerError>
  /** Completes when the connection is known to be gone, with the cause. */
  readonly lost: Effect.Effect<ServerError>
}

export interface ConnectRequest {
  readonly server: string
  readonly launch: Launch
  readonly startupTimeoutMs: number
  /** What worked last time. */
  readonly handshake?: Handshake | undefined
  /** The folder to offer as the server's root. With one, a connect gives the server a short time to take it. */
  readonly root?: string | undefined
  /** Applied to all outside text that goes into an error. */
  readonly redact: (text: string) => string
  /** Each line of stderr, stray stdout and MCP log message. The receiver redacts it. */
  readonly onLog: (line: string) => void
  readonly onToolsChanged: () => void
  /** Called for any message from the server. */
  readonly onSignOfLife: () => void
}

export class Connector extends Context.Service<
  Connector,
  {
    /** Loads what a first connect will need. */
    readonly prepare: Effect.Effect<void>
    /**
     * Interruptible at any point. Closing the scope ends the process tree or deletes the HTTP session, promptly
     * even if the server hangs.
     */
    connect(request: ConnectRequest): Effect.Effect<Link, ServerError, Scope.Scope>
  }
>()("switchboard/Connector") {}
