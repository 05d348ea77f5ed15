import type { PluginSettings } from "../../domain/settings.ts"
import type { UpstreamSpec } from "../desired/server.ts"
import { bestOf, type InstanceState, isTaken, type UpstreamState } from "./state.ts"

// Which instance a conversation gets, and which instances stop. All of it is pure.

/** Who asks for an instance. */
export interface Claim {
  readonly conversation: string
  /** The instance that it last used, which it gets back whenever it can. */
  readonly lastUsed?: string | undefined
  /** Whether it knows that another conversation has used this instance. Otherwise it is not given it. */
  readonly wasTold: (id: string) => boolean
}

/** An instance, with the spec that it runs. */
export interface Placed {
  readonly spec: UpstreamSpec
  readonly instance: InstanceState
}

const longestUnused = (a: InstanceState, b: InstanceState): number => a.usedAt - b.usedAt

/** The instance to use, or none if a further one is needed. Without a claim, as for a health check, any will do. */
export function instanceFor(
  { instances, keepsState }: UpstreamState,
  share: UpstreamSpec["share"],
  claim: Claim | undefined,
): InstanceState | undefined {
  if (!claim || share === "all" || !keepsState) return bestOf(instances)
  const mayPass = (instance: InstanceState): boolean =>
    share === "project" && !isTaken(instance) && (!instance.isUp || claim.wasTold(instance.id))
  const free = instances.filter(mayPass).toSorted(longestUnused)
  return (
    instances.find(({ conversation }) => conversation === claim.conversation) ??
    free.find(({ id }) => id === claim.lastUsed) ??
    bestOf(instances.filter(({ conversation }) => conversation === undefined)) ??
    free[0]
  )
}

/** Those that no conversation has used have no state to lose, so they go first. */
const firstToGo = ({ instance: a }: Placed, { instance: b }: Placed): number =>
  Number(a.conversation !== undefined) - Number(b.conversation !== undefined) || longestUnused(a, b)

export type Room = { readonly stop: ReadonlyArray<Placed> } | { readonly full: "server" | "all" }

/** What has to stop before `spec` may have a further instance. A server that all share has only one, and is not counted. */
export function roomFor(
  spec: UpstreamSpec,
  running: ReadonlyArray<Placed>,
  { maxInstances, maxInstancesPerServer }: Pick<PluginSettings, "maxInstances" | "maxInstancesPerServer">,
): Room {
  if (spec.share === "all") return { stop: [] }
  const counted = running.filter((other) => other.spec.share !== "all")
  const ofServer = counted.filter((other) => other.spec.entryId === spec.entryId)
  const [full, rivals] =
    ofServer.length >= maxInstancesPerServer
      ? (["server", ofServer] as const)
      : counted.length >= maxInstances
        ? (["all", counted] as const)
        : []
  if (!full) return { stop: [] }
  const stop = rivals.filter(({ instance }) => !isTaken(instance)).toSorted(firstToGo)
  return stop.length > 0 ? { stop: stop.slice(0, 1) } : { full }
}

/** The instances that have outlived their use. A server that stays up keeps the one that was used last. */
export function expired(running: ReadonlyArray<Placed>, now: number): ReadonlyArray<Placed> {
  const isLatest = ({ spec, instance }: Placed): boolean =>
    running.every(
      (other) =>
        other.spec.entryId !== spec.entryId ||
        other.instance.keepMs === 0 ||
        (longestUnused(other.instance, instance) || other.instance.id.localeCompare(instance.id)) <= 0,
    )
  return running.filter((placed) => {
    const { holds, guesses, isGivenUp, keepMs, turn, usedAt } = placed.instance
    if (holds > 0 || guesses > 0) return false
    if (isGivenUp || keepMs === 0) return true
    return !turn && now - usedAt >= keepMs && !(placed.spec.staysUp && isLatest(placed))
  })
}
