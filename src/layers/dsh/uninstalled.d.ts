// Modules that a host supplies and that cannot be installed. Only the parts that we use are declared.

declare module "@deepseek-ai/dsh-client-ui-primitives" {
  import type { ReactElement } from "react"

  export function Toast(props: { readonly text: string; readonly onDone: () => void }): ReactElement
}

declare module "@deepseek-ai/dsh-tools/pipeline" {
  import type { Context } from "@deepseek-ai/cordis"
  import type { ToolDefinition, ToolExecutionInput, ToolExecutionResult, ToolRunContext } from "@deepseek-ai/dsh-tools"

  interface Outcome {
    readonly kind: "post-result" | "final-result"
  }

  export class ToolExecutionPipeline {
    constructor(ctx: Context, source: { get(): ToolDefinition })
    prepare(call: ToolExecutionInput): Promise<(Outcome | { readonly kind: "dispatch" }) & { exec: ToolRunContext }>
    dispatch(exec: ToolRunContext): Promise<Outcome>
    complete(exec: ToolRunContext, outcome: Outcome): Promise<ToolExecutionResult>
  }
}
