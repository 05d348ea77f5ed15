import { expect, test } from "vitest"
import { stdioServer } from "../support/servers/stdio.ts"
import { newUser } from "./user.ts"

const db = (tools?) => ({ ...stdioServer({ only: ["destroy", "write", "who"] }).config, tools })

test("approve grants, lists and revokes, and with no tool grants nothing", async () => {
  const user = newUser()
  user.userServers({ db: db() })
  const saved = () => JSON.parse(user.read(user.home, "mcp.json")).mcpServers.db.tools
  expect(await user.ok("approve db")).toContain("no grants")
  expect(saved()).toBeUndefined()
  expect(await user.ok("approve db mcp__db__destroy w*")).toMatch(
    /Saved in .*mcp\.json[^]*Always allowed +destroy, w\*/,
  )
  expect(saved()).toEqual({ approve: ["destroy", "w*"] })
  expect(await user.ok("tools db")).toMatch(/destroy +always allowed/)
  expect((await user.attempt("approve db write --revoke")).stderr).toContain("A glob in tools.approve covers write")
  expect((await user.json("approve db w* --revoke")).always).toEqual(["destroy"])
  await user.ok("approve db --revoke")
  expect(saved()).toBeUndefined()
})

test("approve changes nothing for a wrong name, and says what still asks", async () => {
  const user = newUser()
  user.userServers({ db: db({ ask: ["write"] }) })
  expect((await user.attempt("approve db who destory")).stderr).toMatch(/destory[^]*destroy/)
  expect((await user.attempt("approve db write")).stderr).toContain("write is in tools.ask")
  expect((await user.attempt("approve db destroy --revoke")).stderr).toContain("no grant for destroy")
  expect((await user.json("approve db")).always).toEqual([])
  expect(await user.ok("approve db *")).toMatch(/still ask.*: write/)
})

test("approve trusts no project's entry, and keeps a grant out of the team's file", async () => {
  const user = newUser()
  user.projectServers({ db: db() })
  const before = user.read(".mcp.json")
  expect((await user.attempt("approve db destroy")).stderr).toContain("dsh-mcp trust")
  await user.ok("trust --yes")
  expect((await user.json("approve db destroy")).file).toContain("mcp-local")
  expect(user.read(".mcp.json")).toBe(before)
})
