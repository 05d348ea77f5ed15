import { setTimeout as sleep } from "node:timers/promises"
import { type Client, INTERNAL_ERROR, ProtocolError } from "@modelcontextprotocol/client"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { JsonObject } from "../../domain/catalog.ts"
import { ProtocolFault } from "../../domain/errors.ts"
import { MAX_DELAY_MS } from "../../domain/limits.ts"
import { messageOf } from "../../domain/message.ts"
import { anyResult } from "./messages/results.ts"
import { type Operation, requestContext } from "./request-tracker.ts"

const optional = Schema.optional

/** A task in either revision. Only that of 2026 carries its questions and its outcome. */
const Task = Schema.Struct({
  taskId: Schema.String,
  status: Schema.String,
  statusMessage: optional(Schema.String),
  lastUpdatedAt: optional(Schema.Unknown),
  pollInterval: optional(Schema.Finite),
  pollIntervalMs: optional(Schema.Finite),
  inputRequests: optional(
    Schema.Record(Schema.String, Schema.Struct({ method: Schema.String, params: optional(JsonObject) })),
  ),
  result: optional(JsonObject),
  error: optional(Schema.Struct({ code: Schema.Int, message: Schema.String, data: optional(Schema.Unknown) })),
})
type Task = typeof Task.Type

function decodeTask(value: unknown): Task {
  const invalid = (): ProtocolFault => new ProtocolFault({ detail: "the server's task has no id or no status" })
  return Option.getOrThrowWith(Schema.decodeUnknownOption(Task)(value), invalid)
}

const isRunning = ({ status }: Task): boolean => status === "working" || status === "input_required"
const stateOf = ({ status, statusMessage, lastUpdatedAt }: Task): string =>
  JSON.stringify([status, statusMessage, lastUpdatedAt])

/** The server's suggestion, kept between a busy loop and a wait that would outlast the time limit. */
const pollDelay = (task: Task, limitMs: number): number =>
  Math.max(50, Math.min(task.pollIntervalMs ?? task.pollInterval ?? 1000, limitMs / 2))

export interface TaskContext {
  readonly client: Client
  readonly operation: Operation
  /** Answers a request that a 2026 task makes of the client. */
  readonly answer: (method: string, params: JsonObject) => Promise<unknown>
  readonly log: (line: string) => void
}

/** Follows a task to its result. Each change in it counts as progress, and it is cancelled if the caller gives up. */
export async function followTask(
  created: unknown,
  { client, operation, answer, log }: TaskContext,
): Promise<JsonObject> {
  const { signal, caller, countdown, limitMs } = operation
  const isModern = client.getProtocolEra() === "modern"
  let task = decodeTask(created)
  const { taskId } = task
  const ask = (method: string, more?: JsonObject): Promise<JsonObject> =>
    client.request({ method, params: { taskId, ...more } }, anyResult, { signal, timeout: MAX_DELAY_MS })
  signal.addEventListener("abort", () => {
    requestContext
      .run({ caller }, () => client.request({ method: "tasks/cancel", params: { taskId } }, anyResult))
      .catch((error: unknown) => log(`[switchboard] A task could not be cancelled: ${messageOf(error)}`))
  })

  const answered = new Set<string>()
  // Before 2026, a task's questions come only while `tasks/result` waits, so that is asked as soon as there is one.
  let outcome: Promise<JsonObject> | undefined
  do {
    if (task.status === "input_required" && !isModern) outcome ??= ask("tasks/result")
    for (const [key, { method, params = {} }] of Object.entries(task.inputRequests ?? {})) {
      if (!answered.has(key)) await ask("tasks/update", { inputResponses: { [key]: await answer(method, params) } })
      answered.add(key)
    }
    const pause = sleep(isRunning(task) ? pollDelay(task, limitMs) : 0, undefined, { signal })
    const early = await Promise.race([pause, outcome ?? pause])
    if (early) return early
    const before = stateOf(task)
    task = decodeTask(await ask("tasks/get"))
    if (stateOf(task) !== before) countdown.restart()
  } while (isRunning(task))

  const ended = new ProtocolError(
    INTERNAL_ERROR,
    [`The task ended as ${task.status}.`, task.statusMessage].join(" ").trim(),
  )
  if (task.error) throw new ProtocolError(task.error.code, task.error.message, task.error.data)
  if (task.result) return task.result
  if (isModern) throw ended
  return (outcome ?? ask("tasks/result")).catch((error: unknown) => {
    // A task that failed may have no result, and then only its status says why.
    throw task.status !== "completed" && task.statusMessage && error instanceof ProtocolError ? ended : error
  })
}
