import type { Context } from "@deepseek-ai/cordis"
import type { CommandInvocation, CommandResult } from "@deepseek-ai/dsh-commands"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import { describe } from "../../domain/explain.ts"
import type { Management } from "../../services/management/management.ts"
import { hostLocale } from "./locale.ts"
import { userMessage } from "./messages.ts"
import { own } from "./own.ts"

/** Registers `/mcp` wherever the host has commands. */
export const offerCommand = Effect.fnUntraced(function* (
  ctx: Context,
  management: Effect.Effect<Management["Service"]>,
) {
  const run = yield* FiberSet.makeRuntimePromise()

  async function handler({ agent, rawInput, signal }: CommandInvocation): Promise<CommandResult> {
    const { slashCommand } = await import("../../slash/slash-command.ts")
    const locale = hostLocale(ctx)
    const work = Effect.flatMap(management, (actions) =>
      slashCommand(actions, agent.session.header.cwd, rawInput, locale),
    )
    const outcome = await run(Effect.result(work), { signal })
    if (outcome._tag === "Failure") return { kind: "error", text: describe(outcome.failure, locale) }
    const { text, prompt } = outcome.success
    if (prompt) agent.followup(await userMessage(prompt))
    return { kind: "success", text }
  }

  const hint = "[tools [server] | refresh | use <connection> <label> | prompt <server> <name> [key=value]]"
  yield* own(() => {
    const fiber = ctx.inject(["commands"], (inner) => {
      inner.effect(() =>
        inner.commands.register({ name: "mcp", description: "MCP servers · MCP 服务", input: { hint }, handler }),
      )
    })
    return () => fiber.dispose()
  })
})
