import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as TestClock from "effect/testing/TestClock"
import { layerDownloads } from "../../../src/layers/node/downloads.ts"
import { registryAt } from "../../../src/services/registry/address.ts"
import { fetchListing } from "../../../src/services/registry/client.ts"
import { Redactor } from "../../../src/services/secrets/redactor.ts"
import { Vault } from "../../../src/services/secrets/vault.ts"
import { listed, startRegistry } from "../../support/registry.ts"
import { scratch } from "../../support/scratch.ts"
import { until } from "../../support/until.ts"

const STALLS = {
  "before its answer": () => true,
  "in the middle of its answer": (_url, response) => (response.writeHead(200).write("{"), true),
}

for (const [where, stall] of Object.entries(STALLS)) {
  it.effect(`a registry that stalls ${where} is given up, and its connections are closed`, () =>
    Effect.gen(function* () {
      const registry = yield* Effect.acquireRelease(
        Effect.promise(() => startRegistry([listed("com.example/sky")])),
        (started) => Effect.promise(() => started[Symbol.asyncDispose]()),
      )
      const responses = []
      registry.intercept = (url, response) => responses.push(response) && stall(url, response)
      const fetching = yield* Effect.forkChild(
        Effect.flip(fetchListing(yield* registryAt(registry.url), "com.example/sky")),
      )
      yield* Effect.promise(() => until("the request", () => responses.length))
      while (!fetching.pollUnsafe()) {
        yield* Effect.promise(() => new Promise((resolve) => setTimeout(resolve, 10)))
        yield* TestClock.adjust("2 seconds")
      }
      expect(yield* Fiber.join(fetching)).toMatchObject({
        _tag: "DownloadFailed",
        reason: { code: "registry.stalled" },
      })
      yield* Effect.promise(() => until("the connections to close", () => responses.every(({ closed }) => closed)))
    }).pipe(
      Effect.scoped,
      Effect.provide(
        layerDownloads.pipe(Layer.provide(Redactor.layer), Layer.provide(Vault.layer), Layer.provide(scratch().layer)),
      ),
    ),
  )
}
