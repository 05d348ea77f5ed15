import * as Context from "effect/Context"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { type Catalog, isReadOnly, type JsonObject } from "../../domain/catalog.ts"
import type { AllowedBy } from "../../domain/consent.ts"
import { type CallRefused, type InvalidInput, NotFound, refused } from "../../domain/errors.ts"
import { DEFAULTS } from "../../domain/limits.ts"
import { callReason } from "../../domain/reasons/call.ts"
import { type ServerTool, serverToolsOf } from "../catalog/server-tools.ts"
import { destinationOf, type Server } from "../desired/server.ts"
import type { Caller, Link, RequestError } from "../ports/connector.ts"
import { suggest } from "../search/suggest.ts"
import type { Claimant, Upstream } from "../upstreams/upstream.ts"
import { Upstreams } from "../upstreams/upstreams.ts"
import { makeRecorder } from "./call-record.ts"
import type { Project } from "./projects.ts"
import { type BoundServer, ownerOf, toolsOf, upstreamOf } from "./snapshot.ts"

/** The server, its rules or the tool changed before the call was sent, so the call starts over. */
export class Moved extends Data.TaggedError("Moved") {}

interface Sender extends Caller {
  readonly timeoutMs?: number | undefined
  readonly approvedBy?: AllowedBy
}

/** A tool that has been found and is allowed. */
export interface Target {
  readonly server: Server
  readonly upstream: Upstream
  readonly catalog: Catalog
  readonly serverTool: ServerTool
  send(
    args: JsonObject,
    sender: Sender,
    claimant: Claimant,
  ): Effect.Effect<JsonObject, RequestError | CallRefused | Moved>
  /** Records an agent's call that will not be sent. */
  noteRefusal(
    args: JsonObject,
    agent: { readonly id: string; readonly conversation: string },
    refusal: CallRefused,
  ): Effect.Effect<void>
}

export type UseTarget<A, E> = (target: Target) => Effect.Effect<A, E | Moved, Scope.Scope>

export type CallError = NotFound | InvalidInput | CallRefused | RequestError

const MAX_MOVES = 20

/** Only a read that nobody is asked about may go to another target than the one that it was meant for. */
export const mayFollow = ({ tool, rule }: ServerTool): boolean => isReadOnly(tool) && rule !== "ask"

/** `isCertain` is false if it is not known which target the call was meant for. */
export const switchedAway = ({ name, endpoint, layer }: Server, isCertain: boolean = true): CallRefused =>
  refused(
    endpoint
      ? callReason("switched", name, JSON.stringify(endpoint.label), isCertain)
      : callReason("retargeted", name, layer.file, isCertain),
  )

/** What one call has been meant for since it began, however often it starts over. */
interface Aim {
  destination?: string | undefined
  isBound?: boolean
}

function findTool(bound: BoundServer, name: string): Effect.Effect<ServerTool, CallError> {
  const { byName, allowed } = toolsOf(bound)
  const serverTool = byName.get(name) ?? allowed.find(({ publicName }) => publicName === name)
  if (serverTool?.off) {
    return refused(callReason("toolOff", name))
  }
  if (serverTool) return Effect.succeed(serverTool)
  const withheld = bound.upstream?.tools.catalog()?.withheld.find((tool) => tool.name === name)
  if (withheld) {
    return refused(callReason("toolWithheld", name, withheld.reason))
  }
  const names = allowed.map(({ tool }) => tool.name)
  return new NotFound({ kind: "tool", wanted: name, suggestions: suggest(name, names) })
}

/** A call that is refused leaves the server unauthorized, until one succeeds. */
const trackingRefusal = <A>(upstream: Upstream, call: Effect.Effect<A, RequestError>): typeof call =>
  call.pipe(
    Effect.tap(() => (upstream.state().refusal ? upstream.setRefusal(undefined) : Effect.void)),
    Effect.tapError((error) =>
      error._tag === "Unanswered" && error.reason._tag === "Unauthorized"
        ? upstream.setRefusal(error.reason)
        : Effect.void,
    ),
  )

/** From the start again if the server moves before anything is sent. */
const following = <A, E>(
  server: string,
  work: Effect.Effect<A, E | Moved, Scope.Scope>,
): Effect.Effect<A, E | CallRefused> =>
  Effect.scoped(work).pipe(
    Effect.retry({ times: MAX_MOVES, while: (error) => error instanceof Moved }),
    Effect.mapError((error) => (error instanceof Moved ? refused(callReason("keepsChanging", server)) : error)),
  )

const make = Effect.gen(function* () {
  const upstreams = yield* Upstreams
  const recorderFor = yield* makeRecorder

  const reach = Effect.fnUntraced(function* (project: Project, name: string, aim: Aim = {}) {
    const bound = yield* Effect.flatMap(project.current, (snapshot) => ownerOf(snapshot, name))
    aim.destination ??= destinationOf(bound.server)
    // Held by the call too, so that a change of the entry lets it finish.
    const upstream = yield* upstreams.acquire((yield* upstreamOf(bound)).spec)
    const stillThere = Effect.flatMap(project.current, ({ byName }) => {
      const now = byName.get(bound.server.name)
      return now?.upstream === upstream && now.server.revision === bound.server.revision ? Effect.void : new Moved()
    })
    return { bound, upstream, stillThere }
  })

  const locate = Effect.fnUntraced(function* (
    project: Project,
    name: string,
    tool: string,
    aim: Aim,
  ): Effect.fn.Return<Target, CallError | Moved, Scope.Scope> {
    const { bound, upstream, stillThere } = yield* reach(project, name, aim)
    const { server } = bound
    // The cached list may be missing, or older than the tool.
    if (!toolsOf(bound).byName.has(tool)) yield* upstream.request(() => Effect.void, stillThere)
    yield* upstream.tools.followReview
    const serverTool = yield* findTool(bound, tool)
    aim.isBound ||= !mayFollow(serverTool)
    if (aim.isBound && aim.destination !== destinationOf(server)) return yield* switchedAway(server)
    const catalog = upstream.tools.catalog() ?? (yield* new Moved())

    // Starting the server lists its tools afresh, and what was decided for the old marks may no longer hold.
    const unchanged = Effect.flatMap(Effect.andThen(upstream.tools.followReview, stillThere), () => {
      const now = serverToolsOf(server, upstream.tools.catalog()).byName.get(serverTool.tool.name)
      return now && Equal.equals(now.tool.annotations, serverTool.tool.annotations) ? Effect.void : new Moved()
    })
    const timeoutMs = server.config.toolCallTimeoutMs ?? DEFAULTS.toolCallTimeoutMs
    const recorder = recorderFor(project.root, server, serverTool.tool)
    const send: Target["send"] = (args, { approvedBy, ...caller }, claimant) => {
      const call = { ...caller, tool: serverTool.tool, arguments: args, timeoutMs: caller.timeoutMs ?? timeoutMs }
      const origin = { id: caller.sessionId, conversation: claimant.conversation, approvedBy }
      return recorder.sending(args, origin, ({ starting, onUnsent }) => {
        const callOn = (link: Link) =>
          Effect.tapError(trackingRefusal(upstream, link.callTool(call)), (error) =>
            error._tag === "Unanswered" && !error.mayHaveRun ? Effect.sync(onUnsent) : Effect.void,
          )
        return upstream.request<JsonObject, Moved | CallRefused>(callOn, unchanged, claimant, starting)
      })
    }
    return { server, upstream, catalog, serverTool, send, noteRefusal: recorder.refusal }
  })

  return {
    /** Finds a tool and runs `use` on it. */
    withTarget: <A, E>(
      project: Project,
      server: string,
      tool: string,
      use: UseTarget<A, E>,
    ): Effect.Effect<A, E | CallError> =>
      Effect.suspend(() => following(server, Effect.flatMap(locate(project, server, tool, {}), use))),

    /** A request for resources or prompts. Without a claimant, any instance may answer it. */
    request: <A>(
      project: Project,
      server: string,
      send: (link: Link) => Effect.Effect<A, RequestError>,
      claimantFor?: (upstream: Upstream) => Claimant,
    ): Effect.Effect<A, CallError> =>
      following(
        server,
        Effect.flatMap(reach(project, server), ({ upstream, stillThere }) =>
          upstream.request(send, stillThere, claimantFor?.(upstream)),
        ),
      ),
  }
})

/** The one way from a tool's name to its server, for the model and for the user. */
export class Calls extends Context.Service<Calls, Effect.Success<typeof make>>()("switchboard/Calls") {
  static readonly layer = Layer.effect(Calls, make)
}
