import type { Agent } from "@deepseek-ai/dsh-agent"
import type { PromptAssembly } from "@deepseek-ai/dsh-system-prompt"
import * as Effect from "effect/Effect"
import { Bridge } from "./bridge.ts"
import { Host } from "./host.ts"

// The host reads a section as a template, and fails the turn on a server's `{{x}}`. A variable's value stays text.

const VARIABLE = "mcp_switchboard"

/** Where Code Mode declares every tool, with its description. */
const CODE_MODE_SECTION = "tools:sdk"

function keepDeclarationsLiteral(assembly: PromptAssembly): PromptAssembly {
  const declarations = assembly.sections.find(({ name }) => name === CODE_MODE_SECTION)
  if (!declarations?.text.includes("{{") || declarations.interpolate === false) return assembly
  const replacement = { ...declarations, text: `{{${VARIABLE}_sdk}}` }
  return {
    ...assembly,
    sections: assembly.sections.map((section) => (section === declarations ? replacement : section)),
    variables: { ...assembly.variables, [`${VARIABLE}_sdk`]: declarations.text },
  }
}

/** Gives each agent's prompt a section on its MCP servers. */
export const offerPrompt = Effect.fnUntraced(function* (textFor: (agent: Agent) => string | undefined) {
  const { ctx, sectionOrder } = yield* Host
  const { attempt, register } = yield* Bridge

  // As one registration, because the section without its variable would fail every turn.
  yield* register("prompt", () =>
    ctx.effect(function* () {
      yield ctx.systemPrompt.variable(VARIABLE, ({ agent }) => attempt("prompt", () => agent && textFor(agent)) ?? "")
      yield ctx.systemPrompt.section({ name: "mcp-switchboard", order: sectionOrder(), text: `{{${VARIABLE}}}` })
    }),
  )
  yield* register("prompt", () =>
    ctx.on(
      "system-prompt/assemble",
      async (_assembly, _context, next) => {
        const assembly = await next()
        return attempt("prompt", () => keepDeclarationsLiteral(assembly)) ?? assembly
      },
      { prepend: true },
    ),
  )
})
