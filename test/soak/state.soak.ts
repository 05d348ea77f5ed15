import path from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { expect, test } from "vitest"
import { createWorld, NODE, write } from "../support/host.ts"
import { textOf } from "../support/model.ts"
import { dice, range, SEED, SIZE } from "./plan.ts"

/** Like a browser, it holds one thing. Each call says what it found there, and leaves its own. */
const SERVER = `
  let held = "nothing"
  const results = {
    initialize: () => ({ protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } }),
    "tools/list": () => ({ tools: [{ name: "swap" }] }),
    "tools/call"({ arguments: { leave, thenExit } }) {
      const text = held + " " + process.cwd()
      held = leave
      if (thenExit) setTimeout(() => process.exit(1), 20)
      return { content: [{ type: "text", text }] }
    },
  }
  require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, method, params } = JSON.parse(line)
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method]?.(params) ?? {} }))
  })`

const AT_ONCE = 6
const BOUND = 8

test(`${SIZE.conversations} conversations never meet each other's state unannounced, seed ${SEED}`, async () => {
  await using world = await createWorld({ record: false })
  const entry = (share) => ({ command: NODE, args: [write(path.join(world.dir, "state.cjs"), SERVER), share], share })
  const servers = { passed: entry("project"), kept: entry("conversation") }
  world.userServers(servers)
  await world.cli(["test"])
  const web = await world.web()
  const roots = range(2).map((index) => world.project(`project-${index}`))
  const counts = { calls: 0, handedOver: 0, lost: 0 }
  const faults = { unannounced: 0, lostUntold: 0, wrongFolder: 0, keptWasShared: 0 }

  async function turn(conversation, { below, pick }) {
    const { name, root, used, toldOfAnother } = conversation
    if (conversation.chat) await conversation.chat.startTurn("Go on.")
    const chat = (conversation.chat ??= await web.open({ cwd: root }))
    let news = ""
    function readNews() {
      const { messages } = chat.request()
      news = messages
        .slice(messages.findLastIndex(({ role }) => role === "assistant") + 1)
        .map(textOf)
        .join("\n")
      for (const server of Object.keys(servers)) {
        if (news.includes(`conversation has used the MCP server ${server}`)) toldOfAnother.add(server)
        if (toldOfAnother.has(server) || news.includes(`${server} was restarted.`)) used.delete(server)
      }
    }
    readNews()
    for (const _ of range(1 + below(3))) {
      await sleep(below(30))
      const server = pick(Object.keys(servers))
      const result = await chat.call(`mcp__${server}__swap`, { leave: name, thenExit: below(25) === 0 })
      const [wasWarned, expectsOwn] = [toldOfAnother.delete(server), used.has(server)]
      const [, found, folder] = /^(nothing|c\d+) (.*)$/.exec(result) ?? []
      if (found) used.add(server)
      readNews()
      if (!found) continue
      const isForeign = found !== "nothing" && found !== name
      counts.calls++
      if (isForeign) counts.handedOver++
      if (isForeign && !wasWarned) faults.unannounced++
      if (isForeign && server === "kept") faults.keptWasShared++
      if (expectsOwn && found === "nothing") counts.lost++
      if (expectsOwn && found === "nothing" && !news.includes(`${server} was restarted before`)) faults.lostUntold++
      if (folder !== root) faults.wrongFolder++
    }
    chat.finish()
  }

  const conversations = range(SIZE.conversations).map((index) => ({
    name: `c${index}`,
    root: roots[index % roots.length],
    used: new Set(),
    toldOfAnother: new Set(),
  }))
  async function user(index) {
    const own = conversations.filter((_, at) => at % AT_ONCE === index)
    const choices = dice(`user-${index}`)
    for (const _ of range(SIZE.turns / AT_ONCE)) await turn(choices.pick(own), choices)
  }
  await Promise.all(range(AT_ONCE).map(user))

  console.log(counts, faults)
  expect(faults).toEqual({ unannounced: 0, lostUntold: 0, wrongFolder: 0, keptWasShared: 0 })
  expect(counts.handedOver, "instances did pass between conversations").toBeGreaterThan(0)
  await expect.poll(() => web.children().length, { timeout: 30_000 }).toBeLessThanOrEqual(2 * BOUND)
})
