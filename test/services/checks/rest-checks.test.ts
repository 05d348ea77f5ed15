import { expect, it } from "vitest"
import * as Effect from "effect/Effect"
import { QMT } from "../../../src/domain/qmt.ts"
import { inCommand } from "../../support/in-process.ts"
import { scratch } from "../../support/scratch.ts"
import { listen, sendJson } from "../../support/servers/http.ts"

it("a bridge is not called down because our own process stalled past the time limit", async () => {
  let stallMs = 4200
  const { origin } = await listen((_request, response) => {
    sendJson(response, 200, { connected: true })
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, stallMs)
    stallMs = 0
  })
  const [{ results }] = await Effect.runPromise(
    inCommand(scratch(), ({ connections }) =>
      Effect.andThen(
        connections.addEndpoint({ name: QMT, label: "paper", baseUrl: origin }),
        connections.testEndpoints({ name: QMT }),
      ),
    ),
  )
  expect(Object.values(results).map(({ state }) => state)).toEqual(["connected", "connected", "connected"])
})
