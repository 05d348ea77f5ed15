import fs from "node:fs"
import path from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as TestClock from "effect/testing/TestClock"
import { Incidents } from "../../../src/services/background/incidents.ts"
import { serverToolsOf } from "../../../src/services/catalog/server-tools.ts"
import { GrantStore } from "../../../src/services/session/consent-grants.ts"
import { OpenPrompts } from "../../../src/services/session/consent-prompts.ts"
import { makeConsent } from "../../../src/services/session/consent.ts"
import { at, startHost } from "../../support/in-process.ts"
import { scratch, write } from "../../support/scratch.ts"
import { eventually } from "../../support/stages.ts"

const CATALOG = {
  tools: [
    { name: "read", annotations: { readOnlyHint: true } },
    { name: "write" },
    ...["drop", "wipe"].map((name) => ({ name, annotations: { readOnlyHint: false } })),
  ],
}
const REF = { sessionId: "one", callId: "call" }

/** A host with the user's server `db`, or the project's if `file` is given. */
const setUp = Effect.fnUntraced(function* (file?) {
  const place = scratch()
  const config = file ? path.join(place.cwd, file) : path.join(place.home, "mcp.json")
  const declare = (db) => write(config, { mcpServers: { db } })
  declare(at("staging"))
  // Its ticker would take every step of a week that a test skips.
  const host = yield* TestClock.withLive(startHost(place))
  yield* host.trustAll
  const prompts = host.get(OpenPrompts)

  /** `answer` plays the user, and is given the prompt as the page gets it. */
  const call = Effect.fnUntraced(function* (
    tool,
    { conversation = "one", mode = "workspace-write", answer = rejecting } = {},
  ) {
    const { server } = (yield* host.project.current).byName.get("db")
    const consent = yield* makeConsent(conversation, place.cwd).pipe(
      Effect.provideService(GrantStore, host.get(GrantStore)),
    )
    const ask = (prompt) => prompts.during(REF, prompt, Effect.flatMap(host.approvals.prompt(REF), answer))
    const subject = { server, serverTool: serverToolsOf(server, CATALOG).byName.get(tool) }
    return yield* Effect.catch(consent(subject, {}, { ask, mode: () => mode }), (error) =>
      Effect.succeed(error.reason?.code ?? error._tag),
    )
  })
  const keeping =
    (lasting) =>
    ({ id }) =>
      Effect.as(host.approvals.keepAnswer({ id, lasting }), "allowed")
  return { place, config, declare, host, prompts, call, keeping }
})
const rejecting = () => Effect.succeed("rejected")
const ASKED = "consent.rejected"

it.effect("says who or what allowed a call", () =>
  Effect.gen(function* () {
    const { call, keeping } = yield* setUp()
    expect([yield* call("read"), yield* call("write"), yield* call("drop")]).toEqual(["nothing", "mode", ASKED])
    expect(yield* call("drop", { answer: () => Effect.succeed("allowed") })).toBe("user")
    expect(yield* call("drop", { answer: keeping("always") })).toBe("user")
    expect([yield* call("drop"), yield* call("wipe")]).toEqual(["rule", ASKED])
    expect(yield* call("wipe", { answer: keeping("conversation") })).toBe("user")
    expect(yield* call("wipe")).toBe("grant")
  }),
)

it.effect("keeps a conversation's grant to that conversation, that mode and that target, for a week", () =>
  Effect.gen(function* () {
    const { call, keeping, declare, host } = yield* setUp()
    yield* call("drop", { answer: keeping("conversation") })
    expect([yield* call("wipe", { conversation: "two" }), yield* call("wipe", { mode: "read-only" })]).toEqual([
      ASKED,
      ASKED,
    ])
    declare(at("production"))
    expect(yield* call("wipe")).toBe(ASKED)
    declare(at("staging", { description: "The same target" }))
    const [given] = yield* host.get(GrantStore).conversations
    yield* TestClock.setTime(given.at + 7 * 86_400_000 - 1)
    expect(yield* call("wipe")).toBe("grant")
    yield* TestClock.adjust(1)
    expect([yield* call("wipe"), yield* host.get(GrantStore).conversations]).toEqual([ASKED, []])
  }),
)

it.effect("waits for an answer however long it takes, and closes the prompt of a cancelled call", () =>
  Effect.gen(function* () {
    const { call, prompts, host } = yield* setUp()
    const slow = yield* Effect.forkChild(call("drop", { answer: () => Effect.as(Effect.sleep("3 hours"), "allowed") }))
    yield* eventually("the prompt", () => prompts.all().length === 1)
    yield* TestClock.adjust("3 hours")
    expect(yield* Fiber.join(slow)).toBe("user")

    const cancelled = yield* Effect.forkChild(call("drop", { answer: () => Effect.never }))
    const { id } = yield* eventually("the prompt", () => prompts.all()[0])
    yield* Fiber.interrupt(cancelled)
    const late = yield* Effect.flip(host.approvals.keepAnswer({ id, lasting: "always" }))
    expect([late.reason.code, yield* call("drop")]).toEqual(["consent.promptClosed", ASKED])
  }),
)

it.effect("grants only what the prompt offered", () =>
  Effect.gen(function* () {
    const { call, keeping, declare } = yield* setUp()
    expect(yield* call("drop", { mode: "read-only", answer: keeping("always") })).toBe("consent.notOffered")
    declare(at("staging", { tools: { ask: ["drop"] } }))
    expect(yield* call("drop", { answer: keeping("conversation") })).toBe("consent.notOffered")
  }),
)

it.effect("saves always for a .mcp.json entry in the local scope", () =>
  Effect.gen(function* () {
    const { call, keeping, config, place } = yield* setUp(".mcp.json")
    const before = fs.readFileSync(config, "utf8")
    yield* call("drop", { answer: keeping("always") })
    const [local] = fs.globSync(path.join(place.home, "mcp-local/*/mcp.json"))
    expect(JSON.parse(fs.readFileSync(local, "utf8")).mcpServers).toEqual({ db: { tools: { approve: ["drop"] } } })
    expect([yield* call("drop"), fs.readFileSync(config, "utf8")]).toEqual(["rule", before])
  }),
)

it.effect("keeps a local grant from the next server that has the name", () =>
  Effect.gen(function* () {
    const { call, keeping, declare, host, config, place } = yield* setUp(".mcp.json")
    write(path.join(place.home, "mcp.json"), { mcpServers: { db: at("my-production") } })
    yield* call("drop", { answer: keeping("always") })

    declare(at("team-production"))
    yield* host.trustAll
    expect([yield* call("drop"), (yield* host.approvals.grants({ name: "db" })).always]).toEqual([ASKED, []])
    write(config, { mcpServers: {} })
    expect(yield* call("drop")).toBe(ASKED)
    yield* call("drop", { answer: keeping("always") })
    expect(yield* call("drop")).toBe("rule")

    declare(at("staging", { description: "The team's update" }))
    yield* host.trustAll
    expect(yield* call("drop")).toBe("rule")
  }),
)

it.effect.each([
  [".mcp.json", at("production")],
  [".dsh/mcp.json", at("production")],
  [".dsh/mcp.json", at("staging", { subagents: false, tools: { approve: ["*"] } })],
])("trusts no entry of %s that changed while its prompt was open: %j", ([file, changed]) =>
  Effect.gen(function* () {
    const { call, keeping, declare, host } = yield* setUp(file)
    const answer = (prompt) =>
      Effect.andThen(
        Effect.sync(() => declare(changed)),
        keeping("always")(prompt),
      )
    expect(yield* call("drop", { answer })).toBe("ChangedMeanwhile")
    yield* Effect.flip(host.approvals.grant({ name: "db", tools: ["write"] }))
    yield* host.approvals.revoke({ name: "db" })
    expect((yield* host.inspection.get({ name: "db" })).state).toBe("untrusted")
  }),
)

it.effect("asks, and says why, while the grants cannot be read", () =>
  Effect.gen(function* () {
    const { call, keeping, place, host } = yield* setUp()
    yield* call("drop", { answer: keeping("conversation") })
    write(path.join(place.stateDir, "grants.json"), "{")
    expect(yield* call("drop")).toBe(ASKED)
    expect(yield* host.get(Incidents).current).toMatchObject([{ subject: "grants" }])
  }),
)
