import * as Effect from "effect/Effect"
import { exactArguments } from "../../domain/arguments.ts"
import type { JsonObject } from "../../domain/catalog.ts"
import { marksOf } from "../../domain/consent.ts"
import type { ToolList } from "../../domain/overview.ts"
import type * as Request from "../../domain/requests.ts"
import { USERS_OWN } from "../../domain/status.ts"
import { heldRulesOf } from "../catalog/held-rules.ts"
import { bytesOf } from "../catalog/server-tools.ts"
import { RestChecks } from "../checks/rest-checks.ts"
import type { Caller, Link, RequestError } from "../ports/connector.ts"
import { Calls } from "../projects/calls.ts"
import { statusOf, toolsOf, upstreamOf } from "../projects/snapshot.ts"
import { asShown, serverOf, serversOf, openProject, snapshotOf } from "../projects/lookup.ts"
import { readableParts } from "../results/shape.ts"
import { Redactor } from "../secrets/redactor.ts"
import { GrantStore } from "../session/consent-grants.ts"
import type { Claimant } from "../upstreams/upstream.ts"
import { hold, testServer } from "./testing.ts"

/** The user's own calls count as one conversation, which may take over any instance that is free. */
const USER: Claimant = { conversation: USERS_OWN, wasTold: () => true }

/** Starting more at once only makes each of them slower. */
const AT_ONCE = { concurrency: 12 }

export const test = Effect.fnUntraced(function* (request: Request.SomeServers) {
  const servers = yield* serversOf(request)
  const wanted = request.names?.length ? servers : servers.filter((bound) => statusOf(bound).state !== "disabled")
  return yield* Effect.forEach(wanted, testServer, AT_ONCE)
})

export { restart, stop } from "./instances.ts"

export const refresh = Effect.fnUntraced(function* (request: Request.SomeServers) {
  const restChecks = yield* RestChecks
  const servers = yield* serversOf(request)
  const connections = (yield* snapshotOf(request)).connections.filter(({ name }) =>
    servers.some(({ server }) => server.name === name),
  )
  // The outcome of each shows in its status.
  const checks = servers.flatMap(({ upstream }) =>
    upstream && upstream.status().state !== "idle" ? [Effect.ignore(upstream.check)] : [],
  )
  yield* Effect.all([...connections.map(restChecks.refresh), ...checks], { concurrency: "unbounded" })
})

export const tools = Effect.fnUntraced(function* (ref: Request.ServerRef) {
  const bound = yield* serverOf(ref)
  const upstream = yield* hold(bound)
  if (!upstream.tools.catalog()) yield* upstream.request(() => Effect.void)
  const { withheld = [], instructions = "", hasResources = false, hasPrompts = false } = upstream.tools.catalog() ?? {}
  const ruleOf = yield* (yield* GrantStore).rulesOf(bound.server)
  const heldOf = heldRulesOf(bound.server)
  const views = [...toolsOf(bound).byName.values()].map((serverTool) => {
    const { tool, publicName, off, pin } = serverTool
    const rule = ruleOf(serverTool)
    const ask = rule ? rule === "ask" : marksOf(tool) === "destructive"
    return { ...tool, publicName, off, pin, ask, rule, held: heldOf(serverTool), bytes: bytesOf(serverTool) }
  })
  return {
    server: bound.server.name,
    tools: views,
    withheld,
    instructions,
    hasResources,
    hasPrompts,
  } satisfies ToolList
})

export const call = Effect.fnUntraced(function* (request: Request.CallTool & Pick<Caller, "elicit">) {
  const { server } = yield* serverOf(request)
  const project = yield* openProject(request)
  return yield* (yield* Calls).withTarget(project, server.name, request.tool, (target) =>
    Effect.flatMap(exactArguments(target.serverTool.tool.inputSchema, request.arguments ?? {}), (args) =>
      Effect.andThen(
        asShown(target.server, request.revision),
        target.send(args, { elicit: request.elicit, timeoutMs: request.timeoutMs }, USER),
      ),
    ),
  )
})

/** A result for a person to read. */
export const masked = (result: JsonObject) => Redactor.useSync(({ maskKnown }) => maskKnown(result))

/** A result for a terminal. What is not text is saved to a file, and named. */
export const resultTexts = (result: JsonObject) =>
  Effect.map(readableParts(result, { maxBytes: Infinity, showsImages: false }), (parts) =>
    parts.flatMap((part) => (part.kind === "text" ? [part.text] : [])),
  )

const ask = Effect.fnUntraced(function* <A>(
  ref: Request.ServerRef,
  send: (link: Link) => Effect.Effect<A, RequestError>,
) {
  // Requests go by name, and the name of an entry that may not run can belong to another.
  const { server } = yield* Effect.tap(serverOf(ref), upstreamOf)
  return yield* (yield* Calls).request(yield* openProject(ref), server.name, send)
})

export const resources = (ref: Request.ServerRef) => ask(ref, (link) => link.listResources)
export const readResource = (request: Request.ReadResource) =>
  ask(request, (link) => link.readResource(request.uri, {}))
export const prompts = (ref: Request.ServerRef) => ask(ref, (link) => link.listPrompts)
export const getPrompt = (request: Request.GetPrompt) =>
  ask(request, (link) => link.getPrompt(request.prompt, request.arguments ?? {}))
