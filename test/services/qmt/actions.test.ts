import path from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as TestClock from "effect/testing/TestClock"
import { layerManagementOnNode } from "../../../src/layers/management.ts"
import { Management } from "../../../src/services/management/management.ts"
import { scratch, write } from "../../support/scratch.ts"
import { stdioServer } from "../../support/servers/stdio.ts"
import { stages } from "../../support/stages.ts"

it.effect("calls an idle server connected only while its last answer is recent", () => {
  const place = scratch()
  write(path.join(place.home, "mcp.json"), { mcpServers: { local: stdioServer().config } })
  const command = <A>(work: (management) => Effect.Effect<A>) =>
    Effect.provide(Management.use(work), Layer.provide(layerManagementOnNode, stages(place, { role: "command" })))
  return Effect.gen(function* () {
    yield* command(({ running }) => running.test({}))
    const status = command(({ qmt }) => qmt.mcpStatus({ server: "local" }))
    expect(yield* status).toMatchObject({ state: "connected", error: null })
    yield* TestClock.adjust("1 minute")
    expect(yield* status).toMatchObject({ state: "disconnected", error: expect.stringContaining("not in use") })
  })
})
