import fs from "node:fs"
import path from "node:path"
import { expect, it } from "vitest"
import { httpServer } from "../support/servers/http.ts"
import { until } from "../support/until.ts"
import { newUser } from "./user.ts"

const calling = (server, tool, args) => ["call", server, tool, args]

it("records commands that run at once, with every digit and no secret, for the owner alone", async () => {
  const user = newUser()
  const server = await httpServer()
  await user.ok(["secret", "set", "BROKER_KEY"], { input: "plain-but-secret" })
  await user.ok(["connection", "add", "broker", "007", server.origin])
  const order = '{"id":12345678901234567890,"note":"茅台;=1+1 plain-but-secret","password":"hunter2"}'
  await user.ok(calling("broker", "write", order))
  const tools = ["fail", "reject", "who"]
  await Promise.all(tools.map((tool) => user.attempt(["call", "broker", tool])))

  const outcomes = async (filter) =>
    (await user.json(`history ${filter}`)).calls.map(({ tool, outcome }) => `${tool} ${outcome}`)
  expect((await outcomes("broker")).toSorted()).toEqual(["fail error", "reject error", "who ok", "write ok"])
  expect(await outcomes("--outcome ok --endpoint 007 --since 1h")).toEqual(["who ok", "write ok"])
  expect(await outcomes("--until 1h")).toEqual([])
  expect(await user.ok("history --json --grep 茅台")).toContain('"id": 12345678901234567890,')
  expect(await user.ok("history --tool write", { env: { LANG: "zh_CN.UTF-8" } })).toMatch(
    /broker → 007 +write +成功.*命令行\n.*茅台/,
  )

  const csv = await user.ok("history --csv --tool write")
  expect(csv).toMatch(/^\uFEFFtime,utc,project,server,endpoint,tool,arguments,outcome,.*\r\n[^\n]*\r\n$/)
  expect(csv).toContain(
    `"'007","write","{""id"":12345678901234567890,""note"":""茅台\\u003b=1+1 ***"",""password"":""***""}",ok`,
  )
  await user.ok("history --tool write -o calls.csv")
  expect(user.read("calls.csv")).toBe(csv)

  expect(["hunter2", "plain-but-secret"].flatMap(user.filesHolding)).toEqual([])
  const folder = path.join(user.stateDir, "history")
  const modes = [folder, path.join(folder, fs.readdirSync(folder)[0])].map((file) => fs.statSync(file).mode & 0o777)
  if (process.platform !== "win32") expect(modes).toEqual([0o700, 0o600])

  expect((await user.attempt("history broker --clear --yes")).code).toBe(2)
  expect((await user.attempt("history --clear")).code).toBe(1)
  await user.ok("history --clear --yes")
  await user.ok("history --off")
  expect(await user.ok("history")).toMatch(/No call is on record[^]*history is off/)
})

it("has a call on disk when it arrives, and shows one that was cut off as one that may have run", async () => {
  const user = newUser()
  const server = await httpServer({ extraTools: [{ name: "=HYPERLINK(1)" }] })
  user.userServers({ broker: { url: server.url } })
  const { child, ended } = user.start(calling("broker", "write", '{"ms":600000}'))
  await until("the call", () => server.calls.length === 1)
  expect((await user.json("history")).calls).toMatchObject([{ outcome: "running", arguments: { ms: 600_000 } }])
  child.kill("SIGKILL")
  await ended
  expect((await user.json("history")).calls).toMatchObject([{ outcome: "interrupted", mayHaveRun: true }])
  expect(await user.ok("history --outcome uncertain")).toContain("may have run")

  await user.ok(["call", "broker", "=HYPERLINK(1)"])
  await user.attempt("call broker crash")
  await server.stop()
  await user.attempt("call broker who")
  expect((await user.json("history -n 2")).calls).toMatchObject([
    { outcome: "unsent", cause: expect.stringContaining("refused") },
    { outcome: "unanswered", mayHaveRun: true },
  ])
  expect(await user.ok("history --csv")).toContain(`"'=HYPERLINK(1)"`)
})
