import * as Effect from "effect/Effect"
import type { JsonObject } from "../../domain/catalog.ts"
import { describe } from "../../domain/explain.ts"
import { conflictIn, heldBySibling } from "../upstreams/conflict.ts"
import { instanceFor } from "../upstreams/placement.ts"
import type { InstanceState } from "../upstreams/state.ts"
import type { Claimant, Upstream } from "../upstreams/upstream.ts"

/** An instance as it was when this agent last used it, or began a step with it. */
type Seen = Pick<InstanceState, "id" | "starts" | "handovers"> & { readonly catalogKey: string }

const NOTICES = {
  restarted: (server: string) =>
    `The MCP server ${server} was restarted. Whatever you had set up in it (open pages, a working folder, a session) is gone.`,
  restartedUnderCall: (server: string) =>
    `The MCP server ${server} was restarted before your last call to it, which so ran without what you had set up in it.`,
  usedByAnother: (server: string) =>
    `Another conversation has used the MCP server ${server}. What it holds now (open pages, a working folder, a session) may not be yours: set what you need before you rely on it.`,
  resumed:
    "The MCP servers were restarted since your last turn. Whatever you had set up in them (open pages, a working folder, a session) is gone.",
}

export interface Continuity {
  /** How this agent asks for an instance of the server. */
  claimant(this: void, upstream: Upstream): Claimant
  /** A server may start well, and fail only when a tool comes to need the port or the lock, as a browser does. */
  noteResult(upstream: Upstream, result: JsonObject): Effect.Effect<void>
  /** A model step begins. Gives what the model has to know before it plans a call to any of these. */
  begin(upstreams: ReadonlyArray<Upstream>): ReadonlyArray<string>
}

const keepsState = ({ spec, state }: Upstream): boolean => spec.mayKeepState && state().keepsState

/**
 * Follows what one agent may assume about the state in its servers. An instance that another conversation has used is
 * given to it only once it has been told so; until then it gets a new one.
 */
export function trackContinuity(conversation: string, isResumed: boolean): Continuity {
  // All by server name, which outlasts an edit of the entry.
  const seen = new Map<string, Seen>()
  const lastUsed = new Map<string, string>()
  const toldOf = new Map<string, string>()
  const known = new Set<string>()
  const pending = new Set<string>()
  /** The instances in which a call of this agent has succeeded. */
  const proven = new Set<string>()
  let tellOfResume = isResumed

  function claimant(upstream: Upstream): Claimant {
    const { server } = upstream.spec
    return {
      conversation,
      lastUsed: lastUsed.get(server),
      wasTold: (id) => toldOf.get(server) === id,
      onSend(instance) {
        const before = seen.get(server)
        const wasTold = toldOf.get(server) === instance.id
        if (before && (before.id !== instance.id || before.starts !== instance.starts))
          pending.add(NOTICES.restartedUnderCall(server))
        // Only a server that all share can pass to another conversation in the middle of a turn.
        else if ((before?.handovers ?? 0) !== instance.handovers && !wasTold && keepsState(upstream))
          pending.add(NOTICES.usedByAnother(server))
        if (keepsState(upstream)) remember(upstream, instance)
      },
    }
  }

  function remember({ spec: { server, catalogKey } }: Upstream, { id, starts, handovers }: InstanceState): void {
    seen.set(server, { id, starts, handovers, catalogKey })
    lastUsed.set(server, id)
    toldOf.delete(server)
  }

  /** A server that runs the same thing as one that has gone is that one, under a new name. */
  function followRenames(upstreams: ReadonlyArray<Upstream>): void {
    for (const [name, before] of seen) {
      if (upstreams.some(({ spec }) => spec.server === name)) continue
      const renamed = upstreams.find(({ spec }) => spec.catalogKey === before.catalogKey && !known.has(spec.server))
      if (renamed && seen.delete(name)) seen.set(renamed.spec.server, before)
    }
    for (const { spec } of upstreams) known.add(spec.server)
  }

  function review(upstream: Upstream): void {
    const { server, share } = upstream.spec
    const before = seen.get(server)
    const now = upstream
      .state()
      .instances.find(({ id, starts, isUp }) => id === before?.id && starts === before.starts && isUp)
    if (before && !now) pending.add(NOTICES.restarted(server))
    if (before && now && now.handovers !== before.handovers) pending.add(NOTICES.usedByAnother(server))
    seen.delete(server)

    const next = instanceFor(upstream.state(), share, { ...claimant(upstream), wasTold: () => true })
    if (!next?.isUp || next.conversation === undefined || !keepsState(upstream)) return
    // Another agent of this conversation may have set it up, or taken it over with what another conversation left.
    const isOwn = next.conversation === conversation
    const isNews = !isOwn || (next !== now && next.handovers > 0)
    if (isNews && toldOf.get(server) !== next.id) pending.add(NOTICES.usedByAnother(server))
    if (isOwn) remember(upstream, next)
    else toldOf.set(server, next.id)
  }

  return {
    claimant,
    noteResult({ spec, hasSiblings, stop }, { isError, content }) {
      const { server, launch } = spec
      const id = lastUsed.get(server)
      if (id && isError !== true) proven.add(id)
      if (!id || isError !== true || launch.kind === "remote" || !hasSiblings(id)) return Effect.void
      if (!conflictIn(JSON.stringify(content ?? ""))) return Effect.void
      pending.add(describe(heldBySibling(spec, "see the result of your call.")))
      // One that has held nothing yet stops, so that the conversation can have the other once that is free.
      if (proven.has(id)) return Effect.void
      seen.delete(server)
      return stop([id])
    },
    begin(upstreams) {
      if (tellOfResume && upstreams.some(keepsState)) pending.add(NOTICES.resumed)
      tellOfResume = false
      followRenames(upstreams)
      upstreams.forEach(review)
      const notices = [...pending]
      pending.clear()
      return notices
    },
  }
}
