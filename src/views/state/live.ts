import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as Stream from "effect/Stream"
import { useLayoutEffect, useState } from "preact/hooks"
import type { Overview, OverviewEvent } from "../../domain/overview.ts"
import { api, type Failure } from "./api.ts"

/** The host is gone, or it answers with something other than the stream. */
export type Outage = "offline" | Failure

interface Live {
  /** The last one heard. */
  readonly overview: Overview | undefined
  /** Why the stream is down, while it is. */
  readonly outage: Outage | undefined
}

export function applyEvent(previous: Overview | undefined, event: OverviewEvent): Overview {
  if (event.type === "snapshot" || !previous) return event
  const byId = new Map([...previous.servers, ...event.servers].map((server) => [server.id, server]))
  const order = event.order ?? previous.servers.map(({ id }) => id)
  return { ...event, servers: order.flatMap((id) => byId.get(id) ?? []) }
}

// A browser allows a host six connections, so all the views of a page share one stream.
const watchers = new Set<{ readonly cwd: string; readonly notify: () => void }>()
const overviews = new Map<string, Overview>()
let outage: Live["outage"]
let streaming: { readonly key: string; readonly stop: () => void } | undefined

function publish(nextOutage: Live["outage"]): void {
  outage = nextOutage
  for (const { notify } of watchers) notify()
}

function receive(event: OverviewEvent): void {
  overviews.set(event.cwd, applyEvent(overviews.get(event.cwd), event))
  publish(undefined)
}

// A frozen host or a dead tunnel leaves the stream open and silent.
const heartbeat = Effect.suspend(() => api.inspection.projects()).pipe(
  Effect.ignore,
  Effect.timeout("10 seconds"),
  Effect.delay("10 seconds"),
  Effect.forever,
)

const follow = (cwd: ReadonlyArray<string>): Effect.Effect<unknown> =>
  Stream.unwrap(api.live.events({ query: { cwd } })).pipe(
    Stream.runForEach((event) => Effect.sync(() => receive(event))),
    Effect.raceFirst(heartbeat),
    Effect.match({
      onSuccess: () => publish("offline"),
      onFailure(error) {
        const refused = error._tag === "HttpClientError" && error.response?.status === 403
        publish(refused || error._tag === "SchemaError" || error._tag === "InvalidInput" ? error : "offline")
      },
    }),
    Effect.repeat(Schedule.spaced("1 second")),
  )

function reconcile(): void {
  const wanted = document.hidden ? [] : [...new Set([...watchers].map(({ cwd }) => cwd))].sort()
  const key = JSON.stringify(wanted)
  if (key === streaming?.key) return
  streaming?.stop()
  streaming = wanted.length ? { key, stop: Effect.runCallback(follow(wanted)) } : undefined
  if (!document.hidden) for (const cwd of overviews.keys()) if (!wanted.includes(cwd)) overviews.delete(cwd)
  if (watchers.size) document.addEventListener("visibilitychange", reconcile)
  else document.removeEventListener("visibilitychange", reconcile)
}

/** A project's state, kept current. An empty `cwd` is the host's own folder. */
export function useLive(cwd: string): Live {
  const [, setVersion] = useState(0)
  useLayoutEffect(() => {
    const watcher = { cwd, notify: () => setVersion((version) => version + 1) }
    watchers.add(watcher)
    // Deferred, so that one view taking over from another keeps the stream.
    queueMicrotask(reconcile)
    return () => {
      watchers.delete(watcher)
      queueMicrotask(reconcile)
    }
  }, [cwd])
  return { overview: overviews.get(cwd), outage }
}
