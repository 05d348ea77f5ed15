// Third-party servers mark their tools in their own ways: git with `readOnlyHint` alone, Playwright with every hint.
import { execFileSync } from "node:child_process"
import fs from "node:fs"
import path from "node:path"
import { expect, it } from "vitest"
import { createWorld, NODE, ROOT, write } from "../support/host.ts"
import { listen } from "../support/servers/http.ts"
import { CHROMIUM } from "./page-driver.ts"

const installed = (program, ...args) => ({
  command: NODE,
  args: [path.join(ROOT, "node_modules", program), ...args],
  mode: "eager",
})

it("lets git_clean delete nothing unasked, nor in read-only mode once it is approved", async () => {
  await using world = await createWorld()
  execFileSync("git", ["init", "-q"], { cwd: world.cwd })
  const draft = write(path.join(world.cwd, "draft.txt"), "Not committed yet.")
  world.userServers({ git: installed("@cyanheads/git-mcp-server/dist/index.js") })
  await world.cli(["test"])
  async function clean(mode) {
    const chat = await world.headless({ env: { DSH_PERMISSION_MODE: mode } })
    expect(await chat.call("mcp__git__git_status", { path: world.cwd })).toContain("draft.txt")
    const result = await chat.call("mcp__git__git_clean", { path: world.cwd, force: true })
    await chat.end()
    return result
  }
  expect(await clean("workspace-write")).toContain("dsh-mcp approve git git_clean")
  await world.cli(["approve", "git", "git_clean"])
  expect([await clean("read-only"), fs.existsSync(draft)]).toEqual([expect.stringContaining("Read only"), true])
  await clean("workspace-write")
  expect(fs.existsSync(draft)).toBe(false)
})

it.runIf(CHROMIUM)("asks once for a conversation's whole work with Playwright", async () => {
  await using world = await createWorld()
  const submitted = []
  const { origin } = await listen((request, response) => {
    if (request.method === "POST") submitted.push(request.url)
    response.setHeader("content-type", "text/html").end('<form method="post"><button>Submit</button></form>')
  })
  const flags = ["--headless", "--no-sandbox", "--isolated", "--executable-path", CHROMIUM, "--allowed-origins", origin]
  world.userServers({ web: installed("@playwright/mcp/cli.js", ...flags) })
  await world.cli(["test"])
  const web = await world.web()
  const chat = await web.open()

  const opened = chat.call("mcp__web__browser_navigate", { url: origin })
  const { sessionId, callId, allow } = await chat.nextAsk()
  const { id } = await web.api.get("approvals/prompt", { sessionId, callId })
  await web.api.post("approvals/keep", { id, lasting: "conversation" })
  await Promise.all([allow(), opened])
  for (const action of ["hover", "click"])
    await chat.call(`mcp__web__browser_${action}`, { element: "Submit", target: "button" })
  expect(submitted).toEqual(["/"])
})
