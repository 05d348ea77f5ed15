// Each folder under samples/ is a state folder as a release wrote it, with made-up secrets. Every later release must
// open it, so a new format adds a folder and changes none. Logs and records of running processes are not among them.
import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { createWorld } from "../support/host.ts"
import { succeeded } from "../support/processes.ts"
import { httpServer } from "../support/servers/http.ts"

const SAMPLES = path.join(import.meta.dirname, "samples")

test.for(fs.globSync("state-*", { cwd: SAMPLES }))("%s still opens", async (sample) => {
  await using world = await createWorld()
  const state = path.join(world.home, "mcp-switchboard")
  fs.cpSync(path.join(SAMPLES, sample), state, { recursive: true })
  const trust = path.join(state, "trust.json")
  fs.writeFileSync(trust, fs.readFileSync(trust, "utf8").replace('"PROJECT_ROOT"', JSON.stringify(world.cwd)))

  const receiver = await httpServer()
  world.userServers({
    // The login and the catalog belong to this address. Nothing here connects to it.
    tracker: { url: "http://127.0.0.1:38551/mcp" },
    receiver: { url: receiver.url, headers: { "x-token": "${SAMPLE_TOKEN}" } },
  })
  world.projectServers({ notes: { command: "notes-server", args: ["--root", "."], env: { TOKEN: "${SAMPLE_TOKEN}" } } })
  const cli = async (...args) => succeeded(await world.cli(args))

  const { servers } = JSON.parse(await cli("list", "--json"))
  expect(servers).toContainEqual(expect.objectContaining({ name: "tracker", loggedIn: true, toolCount: 2 }))
  expect(servers).toContainEqual(expect.objectContaining({ name: "notes", state: "untested" }))

  // A project's entry goes on reading a secret of the user's.
  expect(servers.find(({ name }) => name === "notes").variables).toEqual([{ name: "SAMPLE_TOKEN", from: "user" }])

  // It fails if the grants cannot be read.
  await cli("approve", "tracker", "--revoke")

  await cli("call", "receiver", "who")
  expect(receiver.calls[0].headers["x-token"]).toBe("a-made-up-value")

  expect(JSON.parse(await cli("connection", "list", "--json")).connections).toMatchObject([
    {
      name: "QMT_Bridge_MCP",
      default: "paper",
      endpoints: [
        { label: "paper", baseUrl: "${PAPER_URL}", confirm: false },
        { label: "live", baseUrl: "${LIVE_URL}", confirm: true },
      ],
    },
  ])

  // A write keeps all that was there.
  const stored = async () => JSON.parse(await cli("secret", "list", "--json")).stored
  const before = await stored()
  expect(before.some(({ scope }) => scope === "project")).toBe(sample !== "state-1")
  succeeded(await world.cli(["secret", "set", "-s", "project", "ZZ_NEW"], { input: "another-made-up-value" }))
  await cli("add", "more", "-e", "API_KEY=made-up", "--", "more")
  expect(await stored()).toEqual(expect.arrayContaining(before))
  expect(JSON.parse(await cli("list", "--json")).servers).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ name: "tracker", loggedIn: true }),
      expect.objectContaining({ name: "notes", state: "untested" }),
    ]),
  )
})
