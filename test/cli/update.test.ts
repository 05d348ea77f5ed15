import path from "node:path"
import { expect, test } from "vitest"
import { npx, npxUser } from "./npx-user.ts"
import { official } from "./user.ts"

const outcomes = ({ servers }) =>
  Object.fromEntries(servers.map(({ name, outcome, package: status }) => [name, `${outcome} ${status?.version}`]))

test("update takes what npx would choose now, and lists its tools", async () => {
  const user = await npxUser()
  const servers = { sky: npx("sky"), twin: npx("sky", "a"), range: npx("sky@^1"), exact: npx("sky@1.0.0") }
  user.userServers({ ...servers, memory: official("memory"), off: { ...npx("sky"), enabled: false } })
  expect(Object.values(outcomes(await user.json("update")))).toEqual(Array(4).fill("installed 1.0.0"))

  // The script notes where it ran, as one that makes a Python environment does.
  const scripts = { postinstall: 'echo $PWD/main.cjs > "$HOME/installed-at"' }
  user.registry.publish({ name: "sky", version: "1.1.0" })
  user.registry.publish({ name: "sky", version: "2.0.0", tools: ["radar"], scripts })
  expect(await user.ok("update sky")).toContain("sky is updated from 1.0.0 to 2.0.0.")
  for (const name of ["sky", "twin"]) expect(await user.ok(["tools", name])).toContain("radar")

  expect(outcomes(await user.json("update"))).toEqual({
    sky: "current 2.0.0",
    twin: "current 2.0.0",
    range: "updated 1.1.0",
    exact: "pinned 1.0.0",
  })
  expect(user.read(user.read(path.join(user.dir, "installed-at")).trim())).toContain("tools/list")
  expect((await user.json("update memory")).servers).toEqual([{ name: "memory", outcome: "unmanaged" }])
})

test("with no network an update fails, says so in the status, and the server goes on", async () => {
  const user = await npxUser()
  user.userServers({ sky: npx("sky@latest") })
  await user.ok("test")
  user.registry.isDown = true
  expect(await user.attempt("update")).toMatchObject({ code: 1, stdout: expect.stringContaining("did not answer") })
  expect((await user.about()).version).toBe("1.0.0")
  expect(await user.ok("status")).toContain("The last update failed, so it stays at 1.0.0.")

  user.registry.isDown = false
  await user.ok("update")
  expect(await user.ok("status")).not.toContain("failed")
})
