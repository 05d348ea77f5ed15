import { HOST } from "./generations.js"
import { sources } from "./pipeline.js"

/** The tools that each agent's step declared. */
const declared = new WeakMap()

export const modules = HOST.fixesTools
  ? { "@deepseek-ai/dsh-tools/pipeline": new URL("pipeline.js", import.meta.url).href }
  : {}

export const renames = [HOST.hasRoots && [/\b(tools|registry)\.schemas\(/g, "$1.first_schemas("]]

export const changes = [
  // A definition's `projectContent` runs before post-execute. core/tools/src/pipeline.ts @74cf97c
  {
    module: "dsh-tools",
    replace: [
      ["const visible = this.get(name, agent);", "const visible = this.definitionFor(exec, true);"],
      ["this.resolveExecution(exec.name, exec.agent, exec.parent !== void 0)", "this.definitionFor(exec)"],
    ],
    uses: "ToolRuntime",
    extend({ ToolRuntime: { prototype } }) {
      const { postExecute } = prototype
      Object.assign(prototype, {
        definitionFor({ name, agent, parent }, evenIfNotCallable) {
          if (sources.has(parent)) return sources.get(parent).get(name, agent)
          const current = this.view(agent).visible.get(name)
          if (!evenIfNotCallable && this.collapses(name, agent, parent !== undefined)) return undefined
          // A step runs only the very definitions that it declared. core/tools/src/step.ts @74cf97c
          return declared.has(agent) && declared.get(agent).get(name) !== current ? undefined : current
        },
        postExecute(exec, result) {
          const content = this.definitionFor(exec)?.projectContent?.(exec, result)
          return postExecute.call(this, exec, content ? { ...result, content } : result)
        },
      })
    },
  },

  // The client converts results with no connection, and gives images only through `projectContent`.
  // mcp/mcp-client/src/tools.ts @eb0a43c. Mounting it is refused, to show that the plugin no longer does.
  {
    module: "dsh-mcp-client",
    onlyForPlugin: true,
    replace: [
      ["finalizeContent(exec, result) {", "projectContent(exec, result) {"],
      ["async function apply(ctx, config) {", "async function apply(ctx, config) { throw new Error('mounted');"],
      [
        "export { Config,",
        `export function createMcpToolDefinition(ctx, { name, rawName, description, inputSchema, taskRequired, call }) {
          const client = { request: async ({ params }, schema) => schema.parse(await call(params.arguments)) }
          return createDefinition(client, ctx, name, rawName, description, inputSchema, undefined, taskRequired, {})
        }
        export { Config,`,
      ],
    ],
  },

  // A step's tools are fixed before its prompt is assembled. core/agent-loop/src/agent.ts @74cf97c
  HOST.fixesTools && {
    module: "dsh-agent-loop",
    replace: [
      ["const assembly = await this.loopCtx", "this.loopCtx.tools.declare(this); const assembly = await this.loopCtx"],
    ],
  },
  HOST.fixesTools && {
    module: "dsh-system-prompt",
    replace: [["return transformed;", "return { ...transformed, tools: assembly.tools };"]],
  },

  // `execute` takes only a batch of the model's own calls, so Code Mode refuses all but `run_code`.
  // core/tools/src/batch.ts @74cf97c
  HOST.fixesTools && {
    module: "dsh-tools",
    uses: "ToolRuntime",
    extend({ ToolRuntime: { prototype } }) {
      const { execute } = prototype
      Object.assign(prototype, {
        declare(agent) {
          declared.set(agent, this.view(agent).visible)
        },
        async execute({ calls, agent, signal }) {
          const results = []
          for (const { id: callId, name, arguments: text } of calls) {
            const result = await execute.call(this, { callId, name, arguments: JSON.parse(text), agent, signal })
            results.push({ callId, result })
          }
          return { results, additionalContexts: [] }
        },
      })
      if (HOST.hasRoots) return
      // core/tool-executor-ptc/src/index.ts @16d1566
      prototype.setExecutor = () => () => {}
      prototype.definitions = function (scope) {
        return [...this.view(scope).visible.values()]
      }
    },
  },

  // `schemas` is gone, and lookups answer from the root registry, which in Code Mode holds only `run_code`. A root is
  // handed the registrations. core/tools/src/index.ts and core/tool-registry-ptc/src/index.ts @74cf97c
  HOST.hasRoots && {
    module: "dsh-tools",
    replace: [["\tschemas(scope) {", "\tfirst_schemas(scope) {"]],
    uses: "ToolRuntime, scopeOf",
    extend({ ToolRuntime: { prototype }, scopeOf }) {
      Object.assign(prototype, {
        getAll(scope) {
          return [...this.view(scope).visible.values()].filter(({ name }) => !this.collapses(name, scope, false))
        },
        get(name, scope) {
          return this.getAll(scope).find((definition) => definition.name === name)
        },
        setRoot(root) {
          if (!scopeOf(this.ctx)) throw new Error("Only one root tool registry may be installed in each scope")
          const getAll = (scope) => [...this.view(scope).visible.values()].filter(({ name }) => name !== "run_code")
          root.include({ getAll, get: (name, scope) => getAll(scope).find((definition) => definition.name === name) })
          root.getAll(scopeOf(this.ctx))
          return () => {}
        },
      })
    },
  },
]
