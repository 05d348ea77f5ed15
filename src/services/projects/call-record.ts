import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import { isReadOnly, type JsonObject, type Tool } from "../../domain/catalog.ts"
import type { AllowedBy } from "../../domain/consent.ts"
import { type CallRefused, refused } from "../../domain/errors.ts"
import { explain } from "../../domain/explain.ts"
import type { CallFacts, Ending } from "../../domain/history.ts"
import type { Localized } from "../../domain/localized.ts"
import { historyReason } from "../../domain/reasons/history.ts"
import { Role } from "../../domain/settings.ts"
import { USERS_OWN } from "../../domain/status.ts"
import { summarize } from "../../domain/summary.ts"
import type { Server } from "../desired/server.ts"
import { History } from "../history/history.ts"
import { memoize } from "../memoize.ts"
import type { RequestError } from "../ports/connector.ts"
import { Redactor } from "../secrets/redactor.ts"

const LONGEST_TARGET = 200

/** Who makes a call. `id` is the agent's. */
interface Origin {
  readonly id?: string | undefined
  readonly conversation: string
  readonly approvedBy?: AllowedBy | undefined
}

type Failure = RequestError | CallRefused | { readonly _tag: "Moved" }

/** What whoever sends a call has to tell its record. */
interface Steps {
  /** To run last before each attempt to send. */
  readonly starting: Effect.Effect<void, CallRefused>
  /** An attempt certainly did not run. */
  readonly onUnsent: () => void
}

const errorOf = (exit: Exit.Exit<unknown, Failure>): Failure | undefined =>
  Option.getOrUndefined(Exit.findErrorOption(exit))

/** `isOut`: it was handed over, and is not known to have stayed unsent. */
function endingOf(exit: Exit.Exit<JsonObject, Failure>, isOut: boolean): readonly [Ending, Localized?] {
  if (Exit.isSuccess(exit)) return [exit.value["isError"] === true ? "error" : "ok"]
  const error = errorOf(exit)
  if (!error || error._tag === "Moved") {
    return [!isOut ? "unsent" : Cause.hasInterrupts(exit.cause) ? "cancelled" : "unanswered"]
  }
  if (error._tag === "Unanswered") return [error.mayHaveRun ? "unanswered" : "unsent", explain(error.reason).cause]
  // A server's own words are not kept: they may quote the arguments, secrets included.
  return error._tag === "Rejected" ? ["error"] : ["refused", error.reason]
}

/** Gives what puts the calls of one tool into the history. */
export const makeRecorder = Effect.gen(function* () {
  const history = yield* History
  const { redact } = yield* Redactor
  const ownVia = (yield* Role) === "host" ? "api" : "command"
  const targetOf = memoize(({ name, config }: Server) =>
    redact(summarize(name, config).target).slice(0, LONGEST_TARGET),
  )

  return (project: string, server: Server, tool: Tool) => {
    const { name, endpoint } = server
    const record = (args: JsonObject, { id, conversation, approvedBy }: Origin) => {
      const who: Pick<CallFacts, "via" | "conversation" | "subagent" | "approvedBy"> =
        conversation === USERS_OWN
          ? { via: ownVia, approvedBy: "user" }
          : { via: "model", conversation, subagent: id === conversation ? undefined : id, approvedBy }
      const facts = { project, server: name, endpoint: endpoint?.label, target: targetOf(server), tool: tool.name }
      return history.record({ ...facts, ...who }, args, tool.inputSchema)
    }

    return {
      refusal: (args: JsonObject, origin: Origin, { reason }: CallRefused): Effect.Effect<void> =>
        Effect.scoped(Effect.flatMap(record(args, origin), ({ end }) => end("refused", reason))),

      sending: Effect.fnUntraced(function* <E extends Failure>(
        args: JsonObject,
        origin: Origin,
        request: (steps: Steps) => Effect.Effect<JsonObject, E>,
      ) {
        const recording = yield* record(args, origin)
        let [wasStarted, isOut] = [false, false]
        const starting = recording.start.pipe(
          // The history has reported the failure. It stops only the calls that the user wants to confirm one by one.
          Effect.catch(({ file, reason }) =>
            endpoint?.confirm && !isReadOnly(tool)
              ? refused(historyReason("needsRecord", `${name} → ${endpoint.label}`, file, reason))
              : Effect.void,
          ),
          Effect.map(() => {
            wasStarted = isOut = true
          }),
        )
        const onUnsent = (): void => {
          isOut = false
        }
        return yield* Effect.onExit(request({ starting, onUnsent }), (exit) => {
          const startsOver = !wasStarted && errorOf(exit)?._tag === "Moved"
          return startsOver ? Effect.void : recording.end(...endingOf(exit, isOut))
        })
      }, Effect.scoped),
    }
  }
})
