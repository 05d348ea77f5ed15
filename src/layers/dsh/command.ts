import type { CommandInvocation, CommandResult } from "@deepseek-ai/dsh-commands"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import { describe } from "../../domain/explain.ts"
import { say } from "../../domain/localized.ts"
import { messageOf } from "../../domain/message.ts"
import type { Management } from "../../services/management/management.ts"
import { Bridge } from "./bridge.ts"
import { Host } from "./host.ts"
import { notice } from "./messages.ts"

const COMMAND = {
  name: "mcp",
  description: "MCP servers · MCP 服务",
  input: { hint: "[tools | refresh | restart | enable | disable | logs | login | use | prompt | help] [server]" },
}

const NOT_SENT = say("The prompt was not sent: ", "提示词未能发送：")

/** Registers `/mcp` wherever the host has commands. */
export const offerCommand = Effect.fnUntraced(function* (management: Effect.Effect<Management["Service"]>) {
  const host = yield* Host
  const { attempt, register } = yield* Bridge
  const run = yield* FiberSet.makeRuntimePromise()

  const answer = Effect.fnUntraced(function* ({ agent, rawInput }: CommandInvocation) {
    const { slashCommand } = yield* Effect.promise(() => import("../../slash/slash-command.ts"))
    const locale = host.locale()
    const { text, hasFailed, prompt } = yield* slashCommand(yield* management, agent.session.header.cwd, rawInput).pipe(
      Effect.mapError((error) => describe(error, locale)),
    )
    if (prompt) {
      // A server wrote it, and the host's automatic review would take a message of the user's as authority.
      const message = yield* notice(prompt)
      // An agent that is closing takes no more input.
      yield* Effect.try({ try: () => agent.followup(message), catch: (error) => NOT_SENT[locale] + messageOf(error) })
    }
    return hasFailed ? yield* Effect.fail(text[locale]) : text[locale]
  })

  const handler = (invocation: CommandInvocation): Promise<CommandResult> =>
    run(
      Effect.match(answer(invocation), {
        onSuccess: (text): CommandResult => ({ kind: "success", text }),
        onFailure: (text): CommandResult => ({ kind: "error", text }),
      }),
      { signal: invocation.signal },
    )

  yield* register("command", () => {
    const fiber = host.ctx.inject(["commands"], (inner) => {
      attempt("command", () => inner.effect(() => inner.commands.register({ ...COMMAND, handler })))
    })
    return () => fiber.dispose()
  })
})
