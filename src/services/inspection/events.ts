import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Overview, OverviewEvent } from "../../domain/overview.ts"
import type { InProject } from "../../domain/requests.ts"
import { Incidents } from "../background/incidents.ts"
import { Ticker } from "../background/ticker.ts"
import { RestChecks } from "../checks/rest-checks.ts"
import { Projects } from "../projects/projects.ts"
import { StatusCache } from "../status/status-cache.ts"
import { openProject } from "../projects/lookup.ts"
import { overviewOf } from "./overview.ts"

/** A burst of changes makes one event. */
const SETTLE = "30 millis"

/** Nothing announces a change of the host's own rows, or that another process has accepted a server's tools. */
const LOOK_EVERY_MS = 3000

function eventsBetween(cwd: string, before: Overview | undefined, after: Overview): ReadonlyArray<OverviewEvent> {
  if (!before) return [{ type: "snapshot", cwd, ...after }]
  if (isDeepStrictEqual(before, after)) return []
  const known = new Map(before.servers.map((server) => [server.id, server]))
  const servers = after.servers.filter((server) => !isDeepStrictEqual(server, known.get(server.id)))
  const order = after.servers.map(({ id }) => id)
  return [{ type: "change", cwd, ...after, servers, ...(!isDeepStrictEqual(order, [...known.keys()]) && { order }) }]
}

const eventsOf = Effect.fnUntraced(function* (request: InProject) {
  const project = yield* openProject(request)
  const changes: Array<Stream.Stream<unknown>> = [
    (yield* StatusCache).changes,
    (yield* Projects).changes,
    (yield* RestChecks).changes,
    (yield* Incidents).changes,
    Stream.fromEffectRepeat((yield* Ticker).after(LOOK_EVERY_MS)),
  ]
  let sent: Overview | undefined
  const next = Effect.gen(function* () {
    if (sent) yield* Effect.sleep(SETTLE)
    const before = sent
    sent = yield* Effect.flatMap(project.current, overviewOf)
    return eventsBetween(request.cwd ?? "", before, sent)
  })
  return Stream.mergeAll(changes, { concurrency: "unbounded" }).pipe(
    Stream.buffer({ capacity: 1, strategy: "sliding" }),
    Stream.mapEffect(() => next),
    Stream.flattenIterable,
  )
}, Stream.unwrap)

/** For each folder, a snapshot of its project and then the changes. */
export const events = Effect.fnUntraced(function* ({ cwd = [] }: { readonly cwd?: ReadonlyArray<string> | undefined }) {
  const streams = (cwd.length > 0 ? [...new Set(cwd)] : [""]).map((folder) => eventsOf({ cwd: folder }))
  const all = Stream.mergeAll(streams, { concurrency: "unbounded" })
  return Stream.provideContext(all, yield* Effect.context<Stream.Services<typeof all>>())
})
