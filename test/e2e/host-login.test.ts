// The API and the host's login. This file runs on each generation of the host.
import fs from "node:fs"
import http from "node:http"
import path from "node:path"
import { afterAll, beforeAll, expect, it } from "vitest"
import { createWorld, HOST } from "../support/host.ts"
import { COOKIES } from "../support/later-hosts/generations.js"

let world
let web

beforeAll(async () => {
  world = await createWorld()
  web = await world.web({ flags: ["--trusted-host", "office.example"] })
})
afterAll(() => world.dispose())

/** `fetch` would not send another Host. */
const statusOf = (route, headers = {}, method = "GET") =>
  new Promise((resolve, reject) => {
    const options = { method, headers: { "content-type": "application/json", ...headers } }
    const request = http.request(`${web.api.url}/${route}`, options, (response) =>
      resolve(response.resume().statusCode),
    )
    request.on("error", reject).end(method === "POST" ? "{}" : undefined)
  })

const bearer = (token) => ({ authorization: `Bearer ${token}` })
const UNLESS_OPEN = HOST.isLater ? 401 : 200

it("admits the owner, and anyone on this machine to the two status routes", async () => {
  expect(await statusOf("servers", { cookie: COOKIES.owner })).toBe(200)
  for (const route of ["mcp-status", "sync-status"]) expect(await statusOf(route)).toBe(200)
  expect(await statusOf("servers")).toBe(UNLESS_OPEN)
  expect(await statusOf("servers/test", {}, "POST")).toBe(UNLESS_OPEN)
  expect(await statusOf("servers", { cookie: COOKIES.guest })).toBe(HOST.guardsRoutes ? 403 : UNLESS_OPEN)
})

it("asks a trusted host's visitor to log in even for status", async () => {
  const host = "office.example"
  expect(await statusOf("mcp-status", { host })).toBe(UNLESS_OPEN)
  expect(await statusOf("mcp-status", { host, cookie: COOKIES.owner })).toBe(200)
  expect(await statusOf("servers", { host, cookie: COOKIES.owner })).toBe(403)
})

it("takes a script's token in place of the login, until it is renewed", async () => {
  expect(await statusOf("servers", bearer("null"))).toBe(UNLESS_OPEN)
  const print = async (...flags) => (await world.cli(["api-token", ...flags])).stdout.trim()
  const token = await print()
  expect(token).toMatch(/^[\w-]{43}$/)
  expect(await print()).toBe(token)
  expect(fs.statSync(path.join(world.home, "mcp-switchboard/api-token.json")).mode & 0o777).toBe(0o600)
  expect(await statusOf("servers/test", bearer(token), "POST")).toBe(200)
  expect(await statusOf("servers", { ...bearer(token), origin: "https://other.example" })).toBe(403)

  const renewed = await print("--renew")
  expect(await statusOf("servers", bearer(renewed))).toBe(200)
  expect(await statusOf("servers", bearer(token))).toBe(UNLESS_OPEN)
  // A proxy may add a header of its own to the owner's request.
  expect(await statusOf("servers", { ...bearer(token), cookie: COOKIES.owner })).toBe(200)
})

it.runIf(HOST.isLater)("takes only the token once the host's login cannot be found", async () => {
  await web.evaluate((ctx) => void (ctx.get("connection").admit = undefined))
  expect(await statusOf("servers", bearer("wrong"))).toBe(401)
  const token = (await world.cli(["api-token"])).stdout.trim()
  const { incidents } = await (await fetch(`${web.api.url}/servers`, { headers: bearer(token) })).json()
  expect(incidents).toMatchObject([{ subject: "DSH login" }])
})
