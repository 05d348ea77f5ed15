// `@deepseek-ai/dsh-tools/pipeline`: the stages of a call, with hooks and guards, for a definition that the caller
// supplies. core/tools/src/pipeline.ts @74cf97c

/** Where a nested call's definition comes from, by the token of the call that it is nested in. */
export const sources = new WeakMap()

export class ToolExecutionPipeline {
  constructor({ tools }, source) {
    Object.assign(this, { tools, source })
  }

  prepare(call) {
    sources.set(call.parent, this.source)
    return this.tools.prepareScheduledExecution(call)
  }

  dispatch(exec) {
    return this.tools.dispatchScheduledExecution(exec)
  }

  async complete(exec, { kind, result }) {
    if (kind === "post-result") return this.tools.finalizeScheduledExecution(exec, result)
    if (kind === "final-result") return this.tools.finishScheduledExecution(exec, result)
    throw new Error(`A call cannot be completed from ${kind}.`)
  }
}
