import path from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Random from "effect/Random"
import * as Result from "effect/Result"
import { Calls } from "../../../src/services/projects/calls.ts"
import { Projects } from "../../../src/services/projects/projects.ts"
import { scratch } from "../../support/scratch.ts"
import { httpServer } from "../../support/servers/http.ts"
import { isRunning, stdioServer } from "../../support/servers/stdio.ts"
import { eventually, stages } from "../../support/stages.ts"
import { write } from "../../support/write.ts"

const STEPS = ["call", "call", "call", "slow call", "start", "kill", "change", "remove", "finish", "finish", "unload"]

it.live.each([1, 2, 3, 4])("leaks nothing and repeats no call in random sequence %i", (seed) =>
  Effect.gen(function* () {
    const place = scratch()
    const local = stdioServer({ only: ["write"], stubborn: seed % 2 === 0 })
    const remote = yield* Effect.promise(() => httpServer({ only: ["write"] }))
    const entryOf = (name, version) =>
      name === "local"
        ? { ...local.config, env: { VERSION: `${version}` } }
        : { url: remote.url, headers: { version: `${version}` } }
    const entries = { local: entryOf("local", 0), remote: entryOf("remote", 0) }
    const save = () => write(path.join(place.home, "mcp.json"), { mcpServers: entries })
    const plan = yield* Effect.replicateEffect(
      Effect.all([Random.choice(STEPS), Random.choice(["local", "remote"])]),
      40,
    ).pipe(Random.withSeed(seed))
    const outcomes = new Map()
    save()

    const untilUnload = Effect.gen(function* () {
      const calls = yield* Calls
      const project = yield* (yield* Projects).open(undefined)
      const inFlight = []
      while (plan.length > 0) {
        const [step, name] = plan.shift()
        const id = plan.length
        if (step === "unload") return
        if (step.endsWith("call")) {
          const call = calls.withTarget(project, name, "write", (target) =>
            target.send({ id, ms: step === "call" ? 0 : 200 }, {}, { conversation: `${id % 2}`, wasTold: () => true }),
          )
          inFlight.push(
            yield* Effect.forkChild(
              Effect.onExit(Effect.result(call), (exit) => Effect.sync(() => outcomes.set(id, exit))),
            ),
          )
          yield* Effect.sleep(20)
        }
        if (step === "finish") yield* Fiber.joinAll(inFlight)
        if (step === "start")
          yield* Effect.exit((yield* project.current).byName.get(name)?.upstream.start() ?? Effect.void)
        if (step === "kill" && name === "local")
          for (const pid of local.pids().filter(isRunning)) Result.try(() => process.kill(pid, "SIGKILL"))
        if (step === "kill" && name === "remote") yield* Effect.promise(remote.restart)
        if (step === "change") entries[name] = entryOf(name, id)
        if (step === "remove") delete entries[name]
        if (step === "change" || step === "remove") save()
      }
    }).pipe(Effect.scoped, Effect.provide(stages(place)))

    while (plan.length > 0) {
      yield* untilUnload
      yield* eventually(
        "every process and session to end",
        () => !local.pids().some(isRunning) && remote.sessions.size === 0,
      )
    }

    const arrived = [...local.calls(), ...remote.calls].map(({ args }) => args.id)
    expect(arrived.length).toBeGreaterThan(0)
    expect(arrived).toEqual([...new Set(arrived)])
    for (const [id, exit] of outcomes) {
      if (Exit.isFailure(exit)) expect(Exit.hasDies(exit)).toBe(false)
      else if (Result.isSuccess(exit.value)) expect(arrived).toContain(id)
      else if (!exit.value.failure.mayHaveRun) expect(arrived).not.toContain(id)
    }
  }),
)
