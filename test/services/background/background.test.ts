import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as TestClock from "effect/testing/TestClock"
import { onTestFinished, vi } from "vitest"
import { layerBase } from "../../../src/layers/core.ts"
import { Background } from "../../../src/services/background/background.ts"
import { Incidents } from "../../../src/services/background/incidents.ts"
import { Redactor } from "../../../src/services/secrets/redactor.ts"
import { scratch } from "../../support/scratch.ts"

it.effect("shows and prints a fiber's death without its secrets, and restarts only what must go on", () =>
  Effect.gen(function* () {
    const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true)
    onTestFinished(() => stderr.mockRestore())
    const { fork } = yield* Background
    ;(yield* Redactor).learn(["hunter2-secret"])
    const runs = { once: 0, kept: 0 }
    const dying = (name) =>
      Effect.suspend(() => (++runs[name] < 3 ? Effect.die(new Error("no hunter2-secret here")) : Effect.never))

    yield* fork("once", dying("once"))
    yield* fork("kept", dying("kept"), { restart: true })
    yield* Effect.scoped(fork("stopped", Effect.never))
    yield* TestClock.adjust("1 minute")

    expect(runs).toEqual({ once: 1, kept: 3 })
    const shown = (yield* (yield* Incidents).current).map(({ subject, reason }) => `${subject}: ${reason.en}`)
    const expected = [/once: .*no \*\*\* here/, /kept: .*started again.*no \*\*\* here/].map((text) =>
      expect.stringMatching(text),
    )
    expect(shown).toEqual(expected)
    expect(stderr.mock.calls.flat()).toEqual(expected)
  }).pipe(Effect.provide(Layer.provide(layerBase, scratch().layer))),
)
