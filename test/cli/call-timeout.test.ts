import { expect, test } from "vitest"
import { newUser, official } from "./user.ts"

test("--timeout replaces the entry's limit, either way", async () => {
  const user = newUser()
  const call = (seconds, limit) =>
    user.attempt(`call all trigger-long-running-operation duration=${seconds} steps=1 --timeout ${limit}`)
  user.userServers({ all: { ...official("everything"), toolCallTimeoutMs: 1 } })
  expect(await call(0.2, "1m")).toMatchObject({ code: 0 })
  user.userServers({ all: official("everything") })
  expect(await call(50, "0.3")).toMatchObject({ code: 1, stderr: expect.stringContaining("after 0.3 s") })
  for (const limit of ["0", "soon", "999h"]) expect((await call(1, limit)).code).toBe(2)
})
