// What later hosts add to the installed one's types. Each addition is optional, so code has to test for it.
import type { IncomingMessage } from "node:http"
import type { Context } from "@deepseek-ai/cordis"
import type { ContextFormed } from "@deepseek-ai/dsh-llm"
import type { ToolDefinition } from "@deepseek-ai/dsh-tools"

/** The tools that a scope, such as an agent, sees after the host's restrictions. */
export interface ToolSource {
  get(name: string, scope?: object): ToolDefinition | undefined
  getAll(scope?: object): ReadonlyArray<ToolDefinition>
}

/** Whom the host's login has admitted. Before 0.2.1 there is no principal, and only the owner can log in. */
export interface Peer {
  readonly principal?: { readonly kind: string }
}

declare module "@deepseek-ai/cordis" {
  interface Context {
    connection: {
      admit?(request: IncomingMessage): { readonly peer?: Peer; readonly rejection?: number }
      requestRejection?(request: IncomingMessage): number | undefined
    }
    loader: { await(): Promise<void> }
    webRuntime: { readonly trustedHosts?: ReadonlyArray<string> }
    webStartup: { readonly trustedHosts?: ReadonlyArray<string> }
  }
}

declare module "@deepseek-ai/dsh-tools" {
  interface ToolDefinition {
    projectContent?: ToolDefinition["finalizeContent"]
  }
  interface ToolRuntime {
    definitions?(scope?: object): ReadonlyArray<ToolDefinition>
    getAll?(scope?: object): ReadonlyArray<ToolDefinition>
    setRoot?(root: ToolSource & { include(registrations: ToolSource): () => void }): () => void
  }
}

declare module "@deepseek-ai/dsh-system-prompt" {
  interface AssembledSection {
    interpolate?: boolean
  }
  interface SystemPrompt {
    getSectionOrder?(name: string): number | undefined
  }
}

declare module "@deepseek-ai/dsh-llm" {
  interface MessageSourceMap {
    "agent-message": { kind: "agent-message" }
    "plugin:mcp-switchboard": { kind: "plugin:mcp-switchboard" } & ContextFormed
  }
}

declare module "@deepseek-ai/dsh-host-webserver" {
  interface WebRoute {
    auth?: (request: { readonly headers: Headers | IncomingMessage["headers"]; readonly url: URL }) => string
  }
}

declare module "@deepseek-ai/dsh-mcp-client" {
  export const createMcpToolDefinition:
    | ((
        ctx: Context,
        tool: {
          readonly name: string
          readonly rawName: string
          readonly description: string
          readonly inputSchema: object
          readonly taskRequired: boolean
          call(): Promise<unknown>
        },
      ) => ToolDefinition)
    | undefined
}
