import type { ServerError } from "../../domain/errors.ts"
import type { Installing, PackageStatus } from "../../domain/packages.ts"
import { isoTime, type Status } from "../../domain/status.ts"

/** One process, or one remote session. */
export interface InstanceState {
  readonly id: string
  readonly status: Status
  /** It has a link in service. */
  readonly isUp: boolean
  /** It will not connect again unless it is asked to. */
  readonly isGivenUp: boolean
  /** How often it has connected. Whatever it held before the last time is gone. */
  readonly starts: number
  /** The last conversation that used it. */
  readonly conversation?: string | undefined
  /** How often it has passed from one conversation to another since it was last restarted. */
  readonly handovers: number
  /** While that conversation is in a turn, the instance is `reserved` for it, and `used` from its first call on. */
  readonly turn?: "reserved" | "used" | undefined
  /** The requests that need it now. */
  readonly holds: number
  /** The head starts that keep it running. They do not count as use. */
  readonly guesses: number
  readonly usedAt: number
  /** How long it may stay unused. */
  readonly keepMs: number
  readonly memoryBytes?: number | undefined
}

export interface UpstreamState {
  readonly instances: ReadonlyArray<InstanceState>
  /** What is known of the server while it has no instance. */
  readonly resting: Status
  /** The server refuses calls with the credentials that we have, however well it answers anything else. */
  readonly refusal?: Status | undefined
  /** The npm package that it runs, if it is declared through npx. */
  readonly package?: PackageStatus | undefined
  /** False once a remote server has given no session id. */
  readonly keepsState: boolean
  /** A first attempt to connect has ended, either way. */
  readonly wasTried: boolean
}

export type InstanceEvent =
  | { readonly type: "held"; readonly keepMs: number; readonly isGuess?: boolean | undefined }
  | { readonly type: "claimed"; readonly conversation: string; readonly inTurn: boolean }
  | { readonly type: "released"; readonly wasUsed: boolean; readonly isGuess?: boolean | undefined }
  | { readonly type: "connecting" }
  /** Without `progress`, the wait for the install has ended. */
  | { readonly type: "installing"; readonly progress: Installing | undefined }
  | { readonly type: "connected"; readonly hasSession: boolean }
  | { readonly type: "answered" }
  | { readonly type: "busy" }
  | { readonly type: "unanswered"; readonly error: ServerError }
  /** Without `retryInMs`, the schedule has ended. `isPassing`: it is too early to call the server down. */
  | { readonly type: "failed"; readonly error: ServerError; readonly retryInMs?: number; readonly isPassing: boolean }
  | { readonly type: "closed" }
  | { readonly type: "measured"; readonly memoryBytes: number | undefined }

export type UpstreamEvent =
  | (InstanceEvent & { readonly id: string })
  | { readonly type: "added" | "removed"; readonly id: string }
  | { readonly type: "turnBegan" | "turnEnded"; readonly conversation: string }
  | { readonly type: "listedElsewhere"; readonly listedAt: number }
  | { readonly type: "package"; readonly status: PackageStatus | undefined }
  | { readonly type: "refusal"; readonly refusal: Status | undefined }

/** A run of calls is not worth a new status each. */
const ANSWERS_SHOWN_EVERY_MS = 1000

const restingSince = (listedAt: number | undefined): Status =>
  listedAt === undefined ? { state: "untested" } : { state: "idle", checkedAt: isoTime(listedAt) }

export const initialState = (listedAt: number | undefined, status?: PackageStatus): UpstreamState => ({
  package: status,
  instances: [],
  resting: restingSince(listedAt),
  keepsState: true,
  wasTried: false,
})

function advance(instance: InstanceState, event: InstanceEvent, now: number): InstanceState {
  const { status, isUp, holds, guesses, starts } = instance
  const checkedAt = isoTime(now)
  switch (event.type) {
    case "held":
      if (event.isGuess) return { ...instance, guesses: guesses + 1 }
      return { ...instance, holds: holds + 1, keepMs: Math.max(instance.keepMs, event.keepMs) }
    case "claimed": {
      const { conversation, inTurn } = event
      const handovers = instance.handovers + ((instance.conversation ?? conversation) === conversation ? 0 : 1)
      return { ...instance, conversation, handovers, turn: inTurn ? "used" : undefined }
    }
    case "released":
      if (event.isGuess) return { ...instance, guesses: guesses - 1 }
      return { ...instance, holds: holds - 1, usedAt: event.wasUsed ? now : instance.usedAt }
    case "connecting":
      return { ...instance, isGivenUp: false, status: { state: "connecting" } }
    case "installing":
      return { ...instance, status: { state: "connecting", error: status.error, installing: event.progress } }
    case "connected": {
      const handovers = starts > 0 ? 0 : instance.handovers
      return { ...instance, isUp: true, starts: starts + 1, handovers, status: { state: "connected", checkedAt } }
    }
    case "answered": {
      const isRecent = now - Date.parse(status.checkedAt ?? "") < ANSWERS_SHOWN_EVERY_MS
      const isShown = status.state === "connected" && !status.busy && isRecent
      return !isUp || isShown ? instance : { ...instance, status: { state: "connected", checkedAt } }
    }
    case "busy":
      return isUp ? { ...instance, status: { ...status, busy: true } } : instance
    case "unanswered":
      return isUp ? { ...instance, status: { ...status, state: "connecting", error: event.error } } : instance
    case "failed": {
      const { error, retryInMs, isPassing } = event
      const state = error._tag === "Unauthorized" ? "unauthorized" : isPassing ? "connecting" : "disconnected"
      const retry = retryInMs === undefined ? undefined : { nextRetryAt: isoTime(now + retryInMs) }
      const failed = { state, error, checkedAt, ...retry } as const
      return { ...instance, isUp: false, isGivenUp: !retry, memoryBytes: undefined, status: failed }
    }
    case "closed":
      return { ...instance, isUp: false, isGivenUp: true, memoryBytes: undefined, status: { state: "idle", checkedAt } }
    case "measured":
      return isUp ? { ...instance, memoryBytes: event.memoryBytes } : instance
  }
}

/** What an instance leaves behind as the server's status. */
function restingAfter({ status: { state, error, checkedAt }, isUp }: InstanceState, before: Status): Status {
  if (isUp || state === "idle") return { state: "idle", checkedAt }
  return error ? { state: state === "unauthorized" ? state : "disconnected", error, checkedAt } : before
}

export function transition(state: UpstreamState, event: UpstreamEvent, now: number): UpstreamState {
  const changing = (test: (instance: InstanceState) => boolean, change: (instance: InstanceState) => InstanceState) =>
    state.instances.map((instance) => (test(instance) ? change(instance) : instance))
  switch (event.type) {
    case "added": {
      const counts = { starts: 0, handovers: 0, holds: 0, guesses: 0, usedAt: now, keepMs: 0 }
      const added = { id: event.id, status: { state: "connecting" }, isUp: false, isGivenUp: false, ...counts } as const
      return { ...state, instances: [...state.instances, added] }
    }
    case "removed": {
      const removed = state.instances.find(({ id }) => id === event.id)
      const instances = state.instances.filter((instance) => instance !== removed)
      return { ...state, instances, resting: removed ? restingAfter(removed, state.resting) : state.resting }
    }
    case "turnBegan":
    case "turnEnded": {
      const turn = event.type === "turnBegan" ? "reserved" : undefined
      const instances = changing(
        ({ conversation }) => conversation === event.conversation,
        (instance) => ({ ...instance, turn, usedAt: instance.turn === "used" ? now : instance.usedAt }),
      )
      return { ...state, instances }
    }
    case "listedElsewhere":
      return { ...state, resting: restingSince(event.listedAt) }
    case "package":
      return { ...state, package: event.status }
    case "refusal":
      return { ...state, refusal: event.refusal }
    default:
      return {
        ...state,
        instances: changing(
          ({ id }) => id === event.id,
          (instance) => advance(instance, event, now),
        ),
        keepsState: event.type === "connected" ? event.hasSession : state.keepsState,
        wasTried: state.wasTried || event.type === "connected" || event.type === "failed",
      }
  }
}

export const isTaken = ({ holds, turn }: InstanceState): boolean => holds > 0 || turn !== undefined

/** The instance that says most about the server: one that is up, and of those the one that answered last. */
export const bestOf = (instances: ReadonlyArray<InstanceState>): InstanceState | undefined =>
  instances.toSorted(
    (a, b) => Number(b.isUp) - Number(a.isUp) || (b.status.checkedAt ?? "").localeCompare(a.status.checkedAt ?? ""),
  )[0]

/** `host` is the id of the process that runs the instances. */
export function statusOf({ instances, resting, refusal, package: installed }: UpstreamState, host: number): Status {
  const own = bestOf(instances)?.status ?? resting
  const shown = {
    ...(refusal && own.state !== "disconnected" ? refusal : own),
    ...(installed && { package: installed }),
  }
  if (instances.length === 0) return shown
  const views = instances.map(({ id, status, conversation, memoryBytes, ...instance }) => ({
    id,
    host,
    ...status,
    conversation,
    inTurn: instance.turn !== undefined,
    memoryBytes,
  }))
  return { ...shown, instances: views }
}
