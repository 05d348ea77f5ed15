import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import { write } from "../support/write.ts"
import { newUser } from "./user.ts"

const GBK = Buffer.from([0xc4, 0xe3, 0xba, 0xc3])

test("doctor and status name a document that search skips, until it is mended", async () => {
  const user = newUser()
  const plugin = path.join(user.home, "mcp-plugins/handbook")
  fs.cpSync(path.join(import.meta.dirname, "../../examples/plugins/handbook"), plugin, { recursive: true })
  const docs = path.join(plugin, "docs")
  fs.writeFileSync(path.join(docs, "旧.md"), GBK)
  user.userServers({ notes: { docs } })

  const skips = /Search skips 旧\.md: it is not UTF-8 text\./g
  expect((await user.attempt("doctor")).stdout.match(skips)).toHaveLength(2)
  expect((await user.ok("status")).match(skips)).toHaveLength(2)
  expect((await user.json("status notes")).servers[0].skipped).toEqual([
    { name: "旧.md", reason: "it is not UTF-8 text" },
  ])

  write(path.join(docs, "旧.md"), "你好")
  expect(await user.ok("test notes")).not.toMatch(skips)
  expect(await user.ok("status notes")).not.toMatch(skips)
})
