import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { exactArguments } from "../../domain/arguments.ts"
import type { JsonObject, ResourceContent, Tool } from "../../domain/catalog.ts"
import type { AllowedBy } from "../../domain/consent.ts"
import { type ActionError, type CallRefused, refused } from "../../domain/errors.ts"
import { DEFAULTS } from "../../domain/limits.ts"
import type { Search } from "../../domain/requests.ts"
import { callReason } from "../../domain/reasons/call.ts"
import { Background } from "../background/background.ts"
import type { ServerTool } from "../catalog/server-tools.ts"
import type { Caller, Connector, Link, RequestError } from "../ports/connector.ts"
import type { Environment } from "../ports/environment.ts"
import type { Files } from "../ports/files.ts"
import { type HostCall, type HostResult, McpMount } from "../ports/mount.ts"
import { Calls, type Target, type UseTarget } from "../projects/calls.ts"
import { Projects } from "../projects/projects.ts"
import { findByName, knownName, toolsOf } from "../projects/snapshot.ts"
import { Refresher } from "../projects/refresher.ts"
import { readableContents, resultForModel } from "../results/shape.ts"
import { Pools } from "../upstreams/pools.ts"
import type { Upstream } from "../upstreams/upstream.ts"
import { makeConsent, type User } from "./consent.ts"
import { trackContinuity } from "./continuity.ts"
import { type HeadStart, makeHeadStart } from "./head-start.ts"
import { pointerTo } from "./pointer.ts"
import { unmetRequirements } from "./required.ts"
import { matchMessage } from "./tool-search.ts"
import { visibleServersOf } from "./visible-servers.ts"
import { trackSwitches } from "./switches.ts"
import { makeView, type Plan, type ViewOptions } from "./view.ts"

export interface SessionOptions extends ViewOptions {
  readonly id: string
  /** The id of the conversation, which a subagent shares with the agent that started it. */
  readonly conversation: string
  readonly cwd: string | undefined
}

/** What comes with each of the model's calls. */
export interface CallContext extends Pick<Caller, "elicit" | "noteUnasked"> {
  readonly hostCall: HostCall
  readonly user: User
  /** A program of Code Mode made the call, and takes a result of any length. */
  readonly isForProgram: boolean
}

interface Turn {
  readonly scope: Scope.Closeable
  /** The servers whose instructions have come with a search. */
  readonly instructed: Set<string>
  readonly headStart: HeadStart
  /** The hits of each search since the last step. */
  readonly found: Array<ReadonlyArray<ServerTool>>
}

/** Long enough for the request to leave first: a start loads code, which would hold it up. */
const GUESS_AFTER = "100 millis"

/** What one agent may see and call, for as long as the scope lasts. */
export const openSession = Effect.fnUntraced(function* (options: SessionOptions) {
  const calls = yield* Calls
  const mounts = yield* McpMount
  const refresher = yield* Refresher
  const pools = yield* Pools
  const { fork } = yield* Background
  const services = Context.omit(Scope.Scope)(
    yield* Effect.context<Background | Connector | Environment | Files | McpMount>(),
  )
  const scope = yield* Effect.scope
  const project = yield* (yield* Projects).open(options.cwd)
  const view = yield* makeView(project, options)
  const consent = yield* makeConsent(options.conversation, project.root)
  const switches = trackSwitches(options.listedBefore !== undefined)
  const continuity = trackContinuity(options.conversation, options.listedBefore !== undefined && !options.isSubagent)
  /** The servers that this agent has called, the latest first. */
  let called: ReadonlyArray<string> = []
  let turn: Turn | undefined
  const awaited = new WeakSet<Upstream>()
  let step: Plan | undefined

  const beginTurn = Effect.gen(function* () {
    const own = yield* Scope.fork(scope)
    const headStart = yield* Scope.provide(
      Effect.andThen(pools.turn(options.conversation), makeHeadStart(continuity)),
      own,
    )
    return { scope: own, instructed: new Set<string>(), headStart, found: [] } satisfies Turn
  }).pipe(Effect.provideContext(services))

  const findServer = Effect.fnUntraced(function* (name: string) {
    const snapshot = yield* project.current
    const { byName } = snapshot
    if (!options.isSubagent) return yield* findByName(byName, name)
    return yield* findByName(
      new Map(visibleServersOf(snapshot, true).map((visible) => [visible.server.name, visible])),
      name,
    )
  })

  function withTarget<A>(server: string, tool: string, use: UseTarget<A, ActionError>): Effect.Effect<A, ActionError> {
    if (!options.isSubagent) return calls.withTarget(project, server, tool, use)
    const notForIt = refused(callReason("notForSubagents", tool))
    const ifShared: UseTarget<A, ActionError> = (target) => (target.serverTool.forSubagents ? use(target) : notForIt)
    return Effect.andThen(findServer(server), calls.withTarget(project, server, tool, ifShared))
  }

  const deliver = Effect.fnUntraced(function* (
    target: Target,
    args: JsonObject,
    approvedBy: AllowedBy,
    { hostCall, elicit, noteUnasked, isForProgram }: CallContext,
  ) {
    const { upstream, server, serverTool } = target
    called = [server.name, ...called.filter((name) => name !== server.name)]
    const maxBytes = isForProgram ? Infinity : (server.config.maxResultBytes ?? DEFAULTS.maxResultBytes)
    const result = yield* target.send(
      args,
      { sessionId: options.id, elicit, noteUnasked, approvedBy },
      continuity.claimant(upstream),
    )
    yield* continuity.noteResult(upstream, result)
    yield* Scope.provide(fork("recent tools", view.noteCall(serverTool)), scope)
    const shaped = yield* Effect.provideContext(resultForModel(result, maxBytes), services)
    return yield* mounts.convert(serverTool.tool.name, hostCall, shaped)
  })

  return {
    id: options.id,
    root: project.root,
    hear: view.hear,
    plan: view.plan,
    /** Waits for the `required` servers, once, and gives the reasons why some cannot be used. */
    unmetRequirements: yield* Effect.cached(Effect.flatMap(project.current, (snapshot) => unmetRequirements(snapshot))),
    /** A server that this agent may know of. */
    findServer,
    visibleServers: Effect.map(project.current, (snapshot) => visibleServersOf(snapshot, options.isSubagent)),

    /** The plan goes to the model. Gives the notices to send with it. */
    beginStep: Effect.fnUntraced(function* (plan: Plan) {
      if (!step) yield* refresher.afterRequest(project)
      step = plan
      const earlier = turn ? [] : called.map((server) => ({ server }))
      turn ??= yield* beginTurn
      const { message, hints } = yield* view.commit(plan)
      const { headStart } = turn
      const found = turn.found.splice(0)
      const guess = Effect.flatMap(matchMessage(plan.visibleServers, message), (matches) =>
        headStart(plan.visibleServers, [matches, ...found, earlier]),
      )
      yield* Scope.provide(fork("head start", Effect.delay(guess, GUESS_AFTER)), turn.scope)
      const upstreams = plan.visibleServers.flatMap(({ upstream }) => upstream ?? [])
      return [...switches.begin(plan), ...continuity.begin(upstreams), ...hints]
    }),

    endTurn: Effect.suspend(() => {
      const ended = turn
      turn = undefined
      return ended ? Scope.close(ended.scope, Exit.void) : Effect.void
    }),

    /** As of the step that is under way. */
    knownTool(server: string, tool: string): Tool | undefined {
      const bound = step?.snapshot.byName.get(knownName(step.snapshot.byName, server))
      return bound && toolsOf(bound).byName.get(tool)?.tool
    },

    /** It waits for a server that has yet to list its tools. */
    findTool: (server: string, tool: string): Effect.Effect<ServerTool, ActionError> =>
      withTarget(server, tool, ({ serverTool }) => Effect.succeed(serverTool)),

    call: (
      server: string,
      tool: string,
      args: JsonObject,
      context: CallContext,
    ): Effect.Effect<HostResult, ActionError> =>
      withTarget(
        server,
        tool,
        Effect.fnUntraced(function* (target) {
          const noteRefusal = (refusal: CallRefused) => target.noteRefusal(args, options, refusal)
          yield* Effect.tapError(switches.check(target), noteRefusal)
          const exact = yield* exactArguments(target.serverTool.tool.inputSchema, args)
          const approvedBy = yield* Effect.tapError(consent(target, args, context.user), noteRefusal)
          return yield* deliver(target, exact, approvedBy, context)
        }),
      ),

    request: <A>(server: string, send: (link: Link) => Effect.Effect<A, RequestError>): Effect.Effect<A, ActionError> =>
      Effect.andThen(findServer(server), calls.request(project, server, send, continuity.claimant)),

    /** A server's instructions come with its first hit in a turn, unless the prompt has them. */
    search: Effect.fnUntraced(function* (request: Search) {
      const { searchForModel } = yield* Effect.promise(() => import("./model-search.ts"))
      const isInstructed = (name: string): boolean =>
        turn?.instructed.has(name) || (step?.listed.some(({ server }) => server === name) ?? false)
      const { answer, hits, instructed } = yield* searchForModel(
        { ...options, project, isInstructed, awaited },
        request,
      )
      view.load(hits)
      turn?.found.push(hits)
      for (const name of instructed) turn?.instructed.add(name)
      return answer
    }),

    /** What to tell the model when it has called a tool that it may use, by a name that is not in its list. */
    pointerTo: (name: string): string | undefined => step && pointerTo(name, step),

    /** A resource's contents as the model gets them. */
    readable: (contents: ReadonlyArray<ResourceContent>, maxBytes: number) =>
      Effect.provideContext(readableContents(contents, maxBytes), services),
  }
})

export type Session = Effect.Success<ReturnType<typeof openSession>>
