import { batch, computed, effect, signal, untracked } from "@preact/signals"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as Stream from "effect/Stream"
import { useLayoutEffect } from "preact/hooks"
import type { Locale } from "../../domain/localized.ts"
import type { Overview, OverviewEvent } from "../../domain/overview.ts"
import { locale } from "../locale.ts"
import type { Project } from "../project.ts"
import { api, type Failure } from "./api.ts"

/** The host is gone, or it answers with something other than the stream. */
export type Outage = "offline" | Failure

interface Live {
  /** As last heard. */
  readonly project: Project | undefined
  /** Why the stream is down, while it is. */
  readonly outage: Outage | undefined
}

export function applyEvent(previous: Overview | undefined, event: OverviewEvent): Overview {
  if (event.type === "snapshot" || !previous) return event
  const byId = new Map([...previous.servers, ...event.servers].map((server) => [server.id, server]))
  const order = event.order ?? previous.servers.map(({ id }) => id)
  return { ...event, servers: order.flatMap((id) => byId.get(id) ?? []) }
}

/** The folder of each view that is in the page. */
const watched = signal<ReadonlyArray<string>>([])
const isTabHidden = signal(false)
const overviews = signal<ReadonlyMap<string, Overview>>(new Map())
const outage = signal<Outage>()

const receive = (event: OverviewEvent): void =>
  batch(() => {
    overviews.value = new Map(overviews.value).set(event.cwd, applyEvent(overviews.value.get(event.cwd), event))
    outage.value = undefined
  })

// A frozen host or a dead tunnel leaves the stream open and silent. Any answer to this, even a refusal, shows life.
const heartbeat = Effect.suspend(() => api.inspection.projects()).pipe(
  Effect.ignore,
  Effect.timeout("10 seconds"),
  Effect.delay("10 seconds"),
  Effect.forever,
)

const follow = (query: { readonly cwd: ReadonlyArray<string>; readonly locale: Locale }): Effect.Effect<unknown> =>
  Stream.unwrap(api.live.events({ query })).pipe(
    Stream.runForEach((event) => Effect.sync(() => receive(event))),
    Effect.raceFirst(heartbeat),
    Effect.match({
      onSuccess() {
        outage.value = "offline"
      },
      onFailure(error) {
        const refused = error._tag === "HttpClientError" && error.response?.status === 403
        outage.value = refused || error._tag === "SchemaError" || error._tag === "InvalidInput" ? error : "offline"
      },
    }),
    Effect.repeat(Schedule.spaced("1 second")),
  )

// A browser allows a host six connections, so all the views of a page share one stream, and a hidden tab has none.
const foldersKey = computed(() => JSON.stringify([...new Set(watched.value)].sort()))
effect(() => {
  if (isTabHidden.value || foldersKey.value === "[]") return undefined
  // The stream also tells the host our language, for its prompts, and so starts again when that changes.
  const shown = locale.value
  return untracked(() => Effect.runCallback(follow({ cwd: [...new Set(watched.value)], locale: shown })))
})

/** A project's state, kept current. An empty `cwd` is the host's own folder. */
export function useLive(cwd: string): Live {
  useLayoutEffect(() => {
    function onVisibility(): void {
      isTabHidden.value = document.hidden
    }
    function release(): void {
      watched.value = watched.value.toSpliced(watched.value.indexOf(cwd), 1)
      overviews.value = new Map([...overviews.value].filter(([folder]) => watched.value.includes(folder)))
    }
    onVisibility()
    document.addEventListener("visibilitychange", onVisibility)
    watched.value = [...watched.value, cwd]
    return () => {
      document.removeEventListener("visibilitychange", onVisibility)
      // Deferred, so that one view taking over from another keeps the stream.
      queueMicrotask(release)
    }
  }, [cwd])
  const overview = overviews.value.get(cwd)
  return { project: overview && { ...overview, cwd, stale: outage.value !== undefined }, outage: outage.value }
}
