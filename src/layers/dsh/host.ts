import type { IncomingMessage } from "node:http"
import type { Context as Cordis } from "@deepseek-ai/cordis"
import type { Agent } from "@deepseek-ai/dsh-agent"
import type {} from "@deepseek-ai/dsh-host-webserver"
import type {} from "@deepseek-ai/dsh-sandbox-policy"
import type {} from "@deepseek-ai/dsh-settings"
import type { JsonSchemaNode, ToolDefinition, ToolExecutionInput, ToolExecutionResult } from "@deepseek-ai/dsh-tools"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Predicate from "effect/Predicate"
import type * as Scope from "effect/Scope"
import { type Mode, MODES } from "../../domain/consent.ts"
import type { Locale } from "../../domain/localized.ts"
import { localeOf } from "../node/locale.ts"
import { Bridge } from "./bridge.ts"
import type { Peer, ToolSource } from "./later-hosts.d.ts"
import { textOf } from "./messages.ts"

// What this host can do. Wherever generations of DSH differ, the test for the feature is here, and nowhere else.

/** Where the first hosts end their sections on their own tools. Later ones name a place for MCP servers. */
const FIRST_SECTION_ORDER = 140

const NO_SUCH_MODULE = new Set<unknown>(["ERR_PACKAGE_PATH_NOT_EXPORTED", "ERR_MODULE_NOT_FOUND"])

/** A release's previews count as that release. */
const isAtLeast = (version: string, release: string): boolean =>
  version.replace(/-.*/, "").localeCompare(release, "en", { numeric: true }) >= 0

/** From 0.2.2. A constant, so that tools which follow imports do not look for it in the installed host. */
const PIPELINE = "@deepseek-ai/dsh-tools/pipeline"

const importPipeline = (): Promise<typeof import("@deepseek-ai/dsh-tools/pipeline") | undefined> =>
  import(PIPELINE).catch((error: unknown) => {
    if (Predicate.hasProperty(error, "code") && NO_SUCH_MODULE.has(error.code)) return undefined
    throw error
  })

/**
 * From 0.2.3, `tools.get` knows only `run_code` under Code Mode. A root registry is handed the registrations that
 * each agent sees, so we become the root of a scope that no agent is in, and keep what we are handed.
 */
const registrationsOf = Effect.fnUntraced(function* (ctx: Cordis) {
  const { createScope } = yield* Effect.promise(() => import("@deepseek-ai/dsh-scope"))
  const unused = yield* Effect.acquireRelease(
    Effect.sync(() => createScope(ctx, {})),
    (scope) => Effect.promise(() => scope.dispose()),
  )
  const handed: Array<ToolSource> = []
  unused.ctx.tools.setRoot?.({
    get: () => undefined,
    getAll: () => [],
    include(registrations) {
      handed.push(registrations)
      return () => {}
    },
  })
  return handed[0] ?? (yield* Effect.fail("tools.setRoot gave no registrations"))
})

const make = Effect.fnUntraced(function* (ctx: Cordis) {
  const { attempt, guard, wait } = yield* Bridge
  const { tools, systemPrompt } = ctx
  const found = new Set<string>()

  /** Notes a feature for `dsh-mcp doctor`, if the host has it. */
  function note<A>(feature: string, value: A): A {
    if (value) found.add(feature)
    return value
  }

  const llm = Effect.promise(() => import("@deepseek-ai/dsh-llm"))
  const version = guard(
    "version",
    Effect.map(llm, ({ APP_IDENTITY }) => APP_IDENTITY.version),
  )
  const registrations = "setRoot" in tools ? yield* guard("restrictions", registrationsOf(ctx)) : undefined
  const booted = Promise.allSettled([attempt("agents", () => ctx.get("loader")?.await())])
  let pipeline: ReturnType<typeof importPipeline> | undefined
  let pageLocale: Locale | undefined

  return {
    ctx,
    version,

    /** What has been found so far. Services come and go, and modules are loaded at their first use. */
    features(this: void): ReadonlyArray<string> {
      for (const name of [
        "approval",
        "commands",
        "credentials",
        "sandboxPolicy",
        "settings",
        "userQuestions",
        "webServer",
      ]) {
        note(name, ctx.get(name))
      }
      for (const name of ["schemas", "setExecutor", "setRoot"]) note(`tools.${name}`, name in tools)
      note("systemPrompt.getSectionOrder", "getSectionOrder" in systemPrompt)
      note("connection.admit", "admit" in (ctx.get("connection") ?? {}))
      return [...found].sort()
    },

    /** Completes once the host has loaded its plugins, well or not: it reports their failures itself. */
    booted: Effect.promise(() => booted),

    /** It runs one task and exits. A web host never has this service. */
    isHeadless: (): boolean => attempt("agents", () => ctx.get("headlessStartup")) !== undefined,

    /** No feature tells this. */
    prefersStoredCredentials: Effect.map(version, (known) => known === undefined || isAtLeast(known, "0.2.1")),

    /** Whether the host's restrictions leave this tool to the agent. Without an agent, whether it is registered. */
    allows: (name: string, agent?: Agent): boolean =>
      attempt("restrictions", () => (registrations ?? tools).get(name, agent)) !== undefined,

    /** The tools that the agent has. Without an agent, the global ones. */
    toolNames(agent?: Agent): ReadonlyArray<string> {
      const list = () => (registrations ?? tools).getAll?.(agent) ?? tools.definitions?.(agent) ?? tools.schemas(agent)
      return attempt("tool list", () => list().map(({ name }) => name)) ?? []
    },

    /** Keeps an idle agent from starting its turn until `job` ends. Throws if the agent is busy. */
    holdTurn: (agent: Agent, job: (signal: AbortSignal) => Promise<unknown>): Promise<unknown> =>
      note("agent.runMaintenance", agent.runMaintenance(job)),

    /**
     * Makes a call from inside another, through the user's hooks, guards and approvals. Before 0.2.2 the host runs
     * only registered tools, so `lend` registers this one for as long as the scope lasts, and gives its name.
     */
    callTool: Effect.fnUntraced(function* (
      call: Omit<ToolExecutionInput, "name">,
      definition: ToolDefinition,
      lend: Effect.Effect<string, never, Scope.Scope>,
    ): Effect.fn.Return<ToolExecutionResult, never, Scope.Scope> {
      const module = note("tools/pipeline", yield* Effect.promise(() => (pipeline ??= importPipeline())))
      if (!module) return yield* Effect.flatMap(lend, (name) => Effect.promise(() => tools.execute({ ...call, name })))
      return yield* Effect.promise(async () => {
        const stages = new module.ToolExecutionPipeline(ctx, { get: () => definition })
        const prepared = await stages.prepare({ ...call, name: definition.name })
        const outcome = prepared.kind === "dispatch" ? await stages.dispatch(prepared.exec) : prepared
        return stages.complete(prepared.exec, outcome)
      })
    }),

    /**
     * The official client's converter of results, which needs no connection. From 0.1.7. Loading that client costs
     * 12 MB, so a host that is known to be older is only asked if the client `isNeeded` anyway.
     */
    createMcpToolDefinition: Effect.fnUntraced(function* (isNeeded: boolean) {
      if (!isNeeded && !isAtLeast((yield* version) ?? "1", "0.1.7")) return undefined
      const client = yield* Effect.promise(() => import("@deepseek-ai/dsh-mcp-client"))
      return note("createMcpToolDefinition", client.createMcpToolDefinition)
    }),

    /** By the host's own validator. A host that does not export it is left to judge for itself. */
    async fits(this: void, schema: JsonSchemaNode, value: unknown): Promise<boolean> {
      const check = Effect.map(
        Effect.promise(() => import("@deepseek-ai/dsh-tools")),
        ({ validateJsonSchemaValue: validate }) =>
          !note("validateJsonSchemaValue", validate) || validate(schema, value).length === 0,
      )
      return (await wait("results", check)) ?? true
    },

    sectionOrder: (): number => systemPrompt.getSectionOrder?.("MCP_SERVERS") ?? FIRST_SECTION_ORDER,

    /** The system prompt that an agent was last sent. From 0.1.7 it is kept among the messages. */
    lastPrompt({ session }: Agent): string {
      const fromMessages = () => session.deriveMessages().filter(({ role }) => role === "system")
      return session.requestHeader()?.system ?? fromMessages().map(textOf).join("\n")
    },

    /** The agent's permission mode. Undefined if the host does not tell, or has one that we do not know. */
    modeOf: ({ ctx: scope, session }: Agent): Mode | undefined =>
      attempt("permission mode", () => {
        const { mode } = scope.get("sandboxPolicy")?.resolve({ session }) ?? {}
        const known = MODES.find((each) => each === mode)
        if (!known) throw new Error(mode ? `the mode ${mode} is unknown` : "the sandboxPolicy service is missing")
        return known
      }),

    /** Until the user picks a language, the page follows the browser's, and the host never learns which that is. */
    notePageLocale(shown: string | null): void {
      if (shown === "en" || shown === "zh") pageLocale = shown
    },

    /** The language of the page that connected last, else the one that the user chose, else the system's. */
    locale(this: void): Locale {
      if (pageLocale) return pageLocale
      const chosen = attempt("language", () => {
        const { value } =
          ctx
            .get("settings")
            ?.describe()
            .find(({ ns }) => ns === "locale") ?? {}
        return Predicate.hasProperty(value, "preference") ? value.preference : undefined
      })
      return localeOf(Predicate.isString(chosen) ? { DSH_MCP_LANG: chosen } : process.env)
    },

    /** The names besides loopback under which the host serves its page. From 0.2.1 its own address is one. */
    trustedHosts(): ReadonlyArray<string> {
      const address = ctx.get("webServer")?.host ?? ""
      const own = address.includes(":") ? `[${address}]` : address
      return ctx.get("webRuntime")?.trustedHosts ?? [...(ctx.get("webStartup")?.trustedHosts ?? []), own]
    },

    /**
     * Who makes a request, by the host's login. Where there is none, everyone is the owner. `admitted` is whom the web
     * server has let in already, as it does from 0.2.2.
     */
    visitorOf: Effect.fnUntraced(function* (request: IncomingMessage, admitted: Peer | undefined) {
      const connection = ctx.get("connection")
      const peer = admitted ?? connection?.admit?.(request).peer
      if (peer) return (peer.principal?.kind ?? "owner") === "owner" ? "owner" : "guest"
      // With no connection service the host is still booting, or has no page.
      if (!connection || connection.admit) return "stranger"
      if (connection.requestRejection) return connection.requestRejection(request) ? "stranger" : "owner"
      // A host that is known to have a login is never taken for one that has none.
      const hasLogin = isAtLeast((yield* version) ?? "1", "0.1.7")
      return hasLogin ? yield* Effect.fail("connection.admit is missing") : "owner"
    }),
  }
})

export class Host extends Context.Service<Host, Effect.Success<ReturnType<typeof make>>>()("switchboard/Host") {
  static readonly layer = (ctx: Cordis): Layer.Layer<Host, never, Bridge> => Layer.effect(Host, make(ctx))
}
