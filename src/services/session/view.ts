import * as Effect from "effect/Effect"
import { Settings } from "../../domain/settings.ts"
import type { ServerTool } from "../catalog/server-tools.ts"
import { Notifier } from "../ports/notifier.ts"
import type { Project } from "../projects/projects.ts"
import { type Snapshot, statusOf } from "../projects/snapshot.ts"
import type { Upstream } from "../upstreams/upstream.ts"
import { chooseTools, everythingFits, listable, roomBeside } from "./exposure.ts"
import { waitForTools } from "./first-wait.ts"
import { recentTools } from "./recent-tools.ts"
import { type VisibleServer, visibleServersOf } from "./visible-servers.ts"
import { matchMessage } from "./tool-search.ts"

/** What one request of an agent holds. */
export interface Plan {
  readonly snapshot: Snapshot
  /** The servers that are not switched off. */
  readonly visibleServers: ReadonlyArray<VisibleServer>
  readonly listed: ReadonlyArray<ServerTool>
  /** Some tools are not listed, or not known yet. */
  readonly needsSearch: boolean
  readonly hasResources: boolean
}

/** What the host knows of an agent when its next request is planned. */
export interface PlanRequest {
  /** False for an agent that the host has restricted. */
  readonly mayList: boolean
  /** What the agent was asked to do. It chooses the tools of the first request. */
  readonly message: string
  /** How many tools the agent has besides ours: the host's, and other plugins'. */
  readonly otherTools: number
  /** Public names to list whatever they cost, because `mcp_call` cannot run them. */
  readonly requested: ReadonlySet<string>
}

export interface ViewOptions {
  readonly isSubagent: boolean
  /** The public names in the last request of a session that is resumed. */
  readonly listedBefore: ReadonlyArray<string> | undefined
}

const HINTED_TOOLS = 5

/** Chooses an agent's tools once, then keeps to that choice: a changed list voids the provider's prompt cache. */
export const makeView = Effect.fnUntraced(function* (project: Project, { isSubagent, listedBefore }: ViewOptions) {
  const recent = yield* recentTools(project.root)
  const settings = yield* Settings
  const notifier = yield* Notifier
  const awaited = new WeakSet<Upstream>()
  const loads = settings.exposure === "load"
  const loaded = new Set(loads ? listedBefore : [])
  const called = new Set<string>()
  let sent = listedBefore
  let heard = ""

  const settled = Effect.gen(function* () {
    const unknown = visibleServersOf(yield* project.current, isSubagent).flatMap(({ upstream }) =>
      upstream && !upstream.tools.catalog() && !awaited.has(upstream) ? [upstream] : [],
    )
    yield* waitForTools(unknown, notifier)
    for (const upstream of unknown) awaited.add(upstream)
    return yield* project.current
  })

  const firstChoice = Effect.fnUntraced(function* (servers: ReadonlyArray<VisibleServer>, message: string) {
    const matches = yield* matchMessage(listable(servers), message)
    return [...matches.map(({ publicName }) => publicName), ...(yield* recent.names)]
  })

  function hintFor({ listed }: Plan, matches: ReadonlyArray<ServerTool>): ReadonlyArray<string> {
    const hidden = matches.filter((serverTool) => !listed.includes(serverTool))
    const names = hidden.slice(0, HINTED_TOOLS).map(({ server, tool }) => JSON.stringify({ server, tool: tool.name }))
    const hint = `These MCP tools may fit the message. Get a schema with mcp_search, then use mcp_call: ${names.join(" ")}`
    return names.length > 0 ? [hint] : []
  }

  return {
    /** What the user wrote, if the step that is about to begin carries it. */
    hear: (message: string): void => {
      heard = message
    },

    /** The project's next conversations start with this tool. */
    noteCall: ({ publicName }: ServerTool): Effect.Effect<void> =>
      Effect.suspend(() => {
        if (called.has(publicName)) return Effect.void
        called.add(publicName)
        return recent.add(publicName)
      }),

    load(hits: ReadonlyArray<ServerTool>): void {
      if (loads) for (const { publicName } of hits) loaded.add(publicName)
    },

    /** It may be asked for several times before a request, and changes nothing until it is committed. */
    plan: Effect.fnUntraced(function* ({
      mayList,
      message,
      otherTools,
      requested,
    }: PlanRequest): Effect.fn.Return<Plan> {
      const snapshot = yield* settled
      const visibleServers = visibleServersOf(snapshot, isSubagent).filter(
        (visible) => statusOf(visible).state !== "disabled",
      )
      const room = roomBeside(otherTools)
      const chooses = mayList && !sent && !everythingFits(visibleServers, settings, room)
      const preferred = sent ?? (chooses ? yield* firstChoice(visibleServers, message) : [])
      const wishes = { preferred, loaded: new Set([...loaded, ...requested]) }
      const listed = mayList ? chooseTools(visibleServers, settings, wishes, room) : []
      const catalogs = visibleServers.map(({ upstream }) => upstream?.tools.catalog())
      const offered = visibleServers.reduce((sum, { serverTools }) => sum + serverTools.length, 0)
      const needsSearch = listed.length < offered || catalogs.includes(undefined)
      return {
        snapshot,
        visibleServers,
        listed,
        needsSearch,
        hasResources: catalogs.some((catalog) => catalog?.hasResources),
      }
    }),

    /** The plan goes to the model. Gives the user's message, if it has a new one, and the hints to put beside it. */
    commit: Effect.fnUntraced(function* (plan: Plan) {
      const message = heard
      const matches = sent && plan.needsSearch ? yield* matchMessage(listable(plan.visibleServers), message) : []
      sent = plan.listed.map(({ publicName }) => publicName)
      heard = ""
      return { message, hints: hintFor(plan, matches) }
    }),
  }
})
