import type { Context } from "@deepseek-ai/cordis"
import type { Agent } from "@deepseek-ai/dsh-agent"
import type { AssembleContext, PromptAssembly } from "@deepseek-ai/dsh-system-prompt"
import * as Effect from "effect/Effect"
import { promptSection } from "../../services/session/prompt.ts"
import type { Plan } from "../../services/session/view.ts"
import { unneededTools } from "../../tools/index.ts"
import { searchTool } from "../../tools/search.ts"
import type { OwnTool } from "../../tools/tool.ts"
import { own } from "./own.ts"

const SECTION = "mcp-switchboard"

/** After the host's sections on its own tools. */
const SECTION_ORDER = 140

/** Where Code Mode declares every tool, with its description. */
const CODE_MODE_SECTION = "tools:sdk"

export const maySee = (ctx: Context, agent: Agent, { name }: OwnTool): boolean =>
  ctx.tools.get(name, agent) !== undefined

/** The host reads a section as a template, and fails the turn on a server's `{{x}}`. A variable stays text. */
function keepLiteral(assembly: PromptAssembly): PromptAssembly {
  const variables = { ...assembly.variables }
  const sections = assembly.sections.map((section, at) => {
    if (![SECTION, CODE_MODE_SECTION].includes(section.name) || !section.text.includes("{{")) return section
    variables[`mcp_text_${at}`] = section.text
    return { ...section, text: `{{mcp_text_${at}}}` }
  })
  return { ...assembly, sections, variables }
}

/**
 * Puts an agent's plan into each of its requests. The host collects tools before its hook runs, so the hook has
 * `prepare` settle them and then has the prompt assembled again.
 */
export const shapeRequests = Effect.fnUntraced(function* (
  ctx: Context,
  prepare: (agent: Agent, signal: AbortSignal | undefined) => Promise<Plan | undefined>,
) {
  const texts = new WeakMap<AssembleContext, string>()

  function assemble(agent: Agent, plan: Plan, context: AssembleContext): Promise<PromptAssembly> {
    const maySearch = maySee(ctx, agent, searchTool)
    const hasAccess = maySearch || plan.listed.length > 0
    texts.set(context, hasAccess ? promptSection(plan.visibleServers, plan.listed, maySearch && plan.needsSearch) : "")
    // Hidden only while they are collected: a model that knows of them may still call them.
    const deny = unneededTools(plan).flatMap((tool) => (maySee(ctx, agent, tool) ? [tool.name] : []))
    const show = deny.length > 0 ? agent.ctx.tools.restrict({ deny }) : undefined
    const assembly = ctx.systemPrompt.assemble(context)
    show?.()
    return assembly.then(keepLiteral)
  }

  yield* own(() =>
    ctx.systemPrompt.section({ name: SECTION, order: SECTION_ORDER, text: (context) => texts.get(context) ?? "" }),
  )
  yield* own(() =>
    ctx.on(
      "system-prompt/assemble",
      async (_assembly, context, next) => {
        const { agent, signal } = context
        if (!agent || texts.has(context)) return next()
        const plan = await prepare(agent, signal)
        return plan ? assemble(agent, plan, { ...context }) : next()
      },
      { prepend: true },
    ),
  )
})
