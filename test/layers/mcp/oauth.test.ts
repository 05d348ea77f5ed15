import fs from "node:fs"
import path from "node:path"
import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import { Redactor } from "../../../src/services/secrets/redactor.ts"
import { Vault } from "../../../src/services/secrets/vault.ts"
import { write } from "../../support/scratch.ts"
import { httpServer, listen, sendJson } from "../../support/servers/http.ts"
import { oauthServer } from "../../support/servers/oauth.ts"
import { failure, harness, remote, run, startOwner } from "./harness.ts"

const CLIENT = { id: "known", secret: "known-client-secret" }
const KNOWN = { clientId: CLIENT.id, clientSecret: CLIENT.secret }

async function setUp(options = {}, entry = {}) {
  const server = await oauthServer(options)
  const kit = harness()
  const change = (logins) =>
    Object.fromEntries(
      Object.entries(logins).map(([key, login]) => [key, { ...login, tokens: { ...login.tokens, renewAt: 1 } }]),
    )
  return {
    ...kit,
    server,
    authority: server.authority,
    launch: remote(server, entry),
    grants: () => server.authority.grants.map(({ grant_type }) => grant_type),
    nearExpiry: () =>
      kit.runtime.runPromise(
        Vault.use((vault) =>
          vault.update((contents) => Effect.succeed({ ...contents, logins: change(contents.logins) })),
        ),
      ),
  }
}

async function loggedIn(options?, entry?) {
  const kit = await setUp(options, entry)
  await kit.logIn(kit.launch)
  return kit
}

describe("without a login", () => {
  it("a connect makes one request, and says that a login would help", async () => {
    const { server, authority, launch, refusal } = await setUp()
    expect(await refusal(launch)).toMatchObject({ _tag: "Unauthorized", server: "test", canLogIn: true })
    expect([server.requests.length, authority.requests.length]).toEqual([1, 0])
  })

  it.each([{ oauth: false }, { headers: { authorization: ["Bearer own"] } }])("%j offers none", async (entry) => {
    const { launch, refusal, begin } = await setUp({}, entry)
    expect(await refusal(launch)).toMatchObject({ _tag: "Unauthorized", canLogIn: false })
    await expect(begin(launch)).rejects.toMatchObject({ _tag: "LoginFailed" })
  })

  it("a damaged vault stops only the servers that need it, and is left alone", async () => {
    const { launch, refusal, connect, begin, home } = await setUp()
    const file = write(path.join(home.stateDir, "vault.json"), "damaged")
    expect(await (await connect(remote(await httpServer()))).text("who")).toBe("fixture")
    expect(await refusal(launch)).toMatchObject({ reason: { en: expect.stringContaining(file) } })
    await expect(begin(launch)).rejects.toMatchObject({ _tag: "FileError" })
    expect(fs.readFileSync(file, "utf8")).toBe("damaged")
  })
})

describe("logging in", () => {
  it("and then losing the vault sends nothing without the login", async () => {
    const { server, launch, connect, refusal, home } = await loggedIn()
    const open = await connect(launch)
    const file = write(path.join(home.stateDir, "vault.json"), "damaged")
    const sent = server.requests.length
    await expect(open.text("who")).rejects.toBeDefined()
    expect(await refusal(launch)).toMatchObject({ reason: { en: expect.stringContaining(file) } })
    expect(server.requests.slice(sent).filter(({ headers }) => !headers.authorization)).toEqual([])
  })

  it.each([{}, { sse: true }, { modernOnly: true }])(
    "through the callback works, and writes no token in clear: %j",
    async (options) => {
      const { server, authority, launch, connect, home } = await loggedIn({ ...options, scope: "read" })
      expect(await (await connect(launch)).text("who")).toBe("fixture")
      expect(authority.authorizations).toMatchObject([
        { scope: "read", resource: server.url, code_challenge_method: "S256" },
      ])
      const files = fs
        .readdirSync(home.home, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
      const written = files.map((file) => fs.readFileSync(path.join(file.parentPath, file.name), "utf8")).join()
      expect(authority.secrets.filter((secret) => written.includes(secret))).toEqual([])
    },
  )

  it("takes a pasted address after wrong ones, and stops listening with its scope", async () => {
    const { server, launch, begin, stored, grants } = await setUp()
    const login = await begin(launch)
    const back = await server.approve(login.url)
    const altered = (name, value) => {
      const url = new URL(back)
      url.searchParams.set(name, value)
      return url.href
    }
    expect((await fetch(altered("state", "other"))).status).toBe(400)
    for (const wrong of ["", "nonsense", login.url, altered("state", "other"), altered("iss", "https://other.test")]) {
      expect(await failure(login.paste(wrong))).toMatchObject({ _tag: "LoginFailed" })
    }
    expect([await stored(), grants()]).toEqual([undefined, []])
    expect(await failure(login.paste(altered("code", "cut")))).toMatchObject({ _tag: "LoginFailed" })
    await run(login.paste(` "${back}"\r\n`))
    await run(login.done)
    expect(await stored()).toHaveProperty("tokens.access_token")
    await login.close()
    await expect(fetch(back)).rejects.toThrow("fetch failed")
  })

  it("fails when the user refuses, and keeps the earlier login", async () => {
    const options = { deny: false }
    const { launch, logIn, connect } = await loggedIn(options)
    options.deny = true
    await expect(logIn(launch)).rejects.toMatchObject({ reason: { en: "access_denied" } })
    expect(await (await connect(launch)).text("who")).toBe("fixture")
  })

  it("uses a pre-registered client with its scopes, callback and resource", async () => {
    const taken = await listen(() => {})
    const oauth = { ...KNOWN, scopes: ["a", "b"], redirectUri: `${taken.origin}/back`, resource: "https://api.test/v1" }
    const { authority, launch, begin, logIn, server } = await setUp({ client: CLIENT, scope: "other" }, { oauth })
    await expect(begin(remote(server))).rejects.toMatchObject({
      reason: { en: expect.stringContaining("oauth.clientId") },
    })
    await expect(begin(launch)).rejects.toMatchObject({ reason: { en: expect.stringContaining("Cannot listen") } })
    await taken.stop()
    await logIn(launch)
    expect(authority.authorizations).toMatchObject([
      { client_id: "known", scope: "a b", redirect_uri: oauth.redirectUri, resource: oauth.resource },
    ])
  })

  it.each(["https://API.test", "6dae42f8-4368-4678-94ff-3960e28e3630", false])(
    "sends the resource %j as typed, in a refresh too",
    async (resource) => {
      const { server, authority, launch, connect } = await loggedIn({}, { oauth: { resource } })
      server.expireAccessTokens()
      await connect(launch)
      const sent = [...authority.authorizations, ...authority.grants].map((request) => request.resource)
      expect(sent).toEqual(Array(3).fill(resource || undefined))
    },
  )

  it("uses a client metadata document in place of a registration", async () => {
    const clientId = "https://app.test/client.json"
    const { authority } = await loggedIn(
      { metadata: { client_id_metadata_document_supported: true } },
      { oauth: { clientId } },
    )
    expect([authority.authorizations[0].client_id, authority.registrations]).toEqual([clientId, []])
  })

  it("refuses a sign-in page that is not a web address", async () => {
    const { launch, begin } = await setUp({ metadata: { authorization_endpoint: "file:///program" } })
    await expect(begin(launch)).rejects.toMatchObject({ _tag: "LoginFailed" })
  })

  it("refuses metadata that claims another issuer", async () => {
    const { launch, begin, authority } = await setUp({ metadata: { issuer: "https://other.test" } })
    await expect(begin(launch)).rejects.toMatchObject({ reason: { en: expect.stringContaining("Issuer mismatch") } })
    expect(authority.registrations).toEqual([])
  })

  it("steps up to a scope that a call needs, and an open link picks up the new token", async () => {
    const { authority, launch, connect, logIn } = await loggedIn({ scope: "read", writeScope: "write" })
    const link = await connect(launch)
    expect(await failure(link.call("write"))).toMatchObject({
      mayHaveRun: false,
      reason: { _tag: "Unauthorized", canLogIn: true, detail: expect.stringContaining('"write"') },
    })
    await logIn(launch)
    expect([authority.authorizations[1].scope, await link.text("write")]).toEqual(["read write", "written@fixture"])
  })

  it("sends the entry's headers to the server's origin only", async () => {
    const { server, authority } = await loggedIn({}, { headers: { "X-Gateway": ["pass"] } })
    expect(server.requests.every(({ headers }) => headers["x-gateway"] === "pass")).toBe(true)
    expect(authority.requests.some(({ headers }) => headers["x-gateway"])).toBe(false)
  })
})

describe("client credentials", () => {
  const oauth = { ...KNOWN, grant: "client_credentials" }

  it("need no login, and are used again when the token ends", async () => {
    const { server, launch, connect, grants, begin, nearExpiry } = await setUp({ client: CLIENT }, { oauth })
    const link = await connect(launch)
    server.expireAccessTokens()
    await link.text("who")
    await nearExpiry()
    await link.text("who")
    expect(grants()).toEqual(Array(3).fill("client_credentials"))
    expect((await begin(launch)).url).toBeUndefined()
  })

  it("that are wrong are reported as such", async () => {
    const { launch, refusal } = await setUp({ client: CLIENT }, { oauth: { ...oauth, clientSecret: "wrong" } })
    expect(await refusal(launch)).toMatchObject({ _tag: "Unauthorized", canLogIn: false })
  })

  it("never go to another authorization server that the server names later", async () => {
    const options = { client: CLIENT }
    const { server, launch, connect, refusal } = await setUp(options, { oauth })
    await connect(launch)
    const other = (await oauthServer()).authority
    options.issuer = other.origin
    server.expireAccessTokens()
    expect(await refusal(launch)).toMatchObject({
      reason: { en: expect.stringContaining("another authorization server") },
    })
    expect(other.grants).toEqual([])
  })
})

describe("tokens", () => {
  it("are refreshed once for 51 parallel calls from 3 processes, before expiry and after a 401", async () => {
    const { server, launch, home, grants, nearExpiry } = await loggedIn()
    const owners = await Promise.all([1, 2, 3].map(() => startOwner(home, launch)))
    const burst = () => Promise.all(owners.map((owner) => owner.order(17)))
    await nearExpiry()
    expect([await burst(), grants()]).toEqual([
      [17, 17, 17],
      ["authorization_code", "refresh_token"],
    ])
    server.expireAccessTokens()
    expect([await burst(), grants().length, server.calls.length]).toEqual([[17, 17, 17], 3, 105])
  })

  it("are due for renewal a minute before they expire", async () => {
    const { tokens } = await (await loggedIn({ expiresIn: 600 })).stored()
    expect(tokens.expiresAt - tokens.renewAt).toBe(60_000)
  })

  it("outlast an outage of the authorization server", async () => {
    const { server, authority, launch, connect, nearExpiry } = await loggedIn()
    const link = await connect(launch)
    await authority.stop()
    await nearExpiry()
    expect(await link.text("who")).toBe("fixture")
    server.expireAccessTokens()
    expect(await failure(link.call("write"))).toMatchObject({ mayHaveRun: false, reason: { _tag: "Refused" } })
    await authority.start()
    expect(await (await connect(launch)).text("write")).toBe("written@fixture")
  })

  it("outlast an error page in place of a token", async () => {
    const { server, authority, launch, refusal, stored } = await loggedIn()
    authority.server
      .removeAllListeners("request")
      .on("request", (_request, response) => sendJson(response, 503, "busy"))
    server.expireAccessTokens()
    expect(await refusal(launch)).toMatchObject({ _tag: "ConnectionLost" })
    expect(await stored()).toHaveProperty("tokens.refresh_token")
  })

  it("are dropped when their issuer says that they are void", async () => {
    const { server, launch, refusal, stored } = await loggedIn()
    server.revokeAll()
    expect(await refusal(launch)).toMatchObject({ _tag: "Unauthorized", canLogIn: true })
    expect(await stored()).not.toHaveProperty("tokens")
  })

  it("are not refreshed over and over for a server that takes none", async () => {
    const { launch, refusal, grants } = await loggedIn({ refuseAll: true })
    for (let round = 0; round < 3; round++) expect(await refusal(launch)).toMatchObject({ _tag: "Unauthorized" })
    expect(grants()).toEqual(["authorization_code", "refresh_token"])
  })

  it("survive an edit of the entry, and never reach a changed URL", async () => {
    const { server, launch, connect, refusal } = await loggedIn()
    await (await connect({ ...launch, type: "http", headers: { "X-New": ["1"] }, oauth: { scopes: ["a"] } })).close()
    await refusal({ ...launch, url: `${server.url}?other` })
    expect(server.requests.at(-1).headers.authorization).toBeUndefined()
  })
})

describe("logging out", () => {
  it.each([
    [{}, {}],
    [{ client: CLIENT }, { oauth: KNOWN }],
  ])("revokes both tokens: %j", async (options, entry) => {
    const { authority, launch, logout, stored, connect } = await loggedIn(options, entry)
    const link = await connect(launch)
    expect(await logout(launch)).toEqual({ hadLogin: true, revoked: true })
    expect([authority.revoked.length, await stored()]).toEqual([2, undefined])
    expect(await failure(link.call("who"))).toMatchObject({ reason: { _tag: "Unauthorized" } })
    expect(await logout(launch)).toEqual({ hadLogin: false, revoked: false })
  })

  it("forgets a login that cannot be revoked", async () => {
    const { authority, launch, logout, stored } = await loggedIn()
    await authority.stop()
    expect([await logout(launch), await stored()]).toEqual([{ hadLogin: true, revoked: false }, undefined])
  })
})

describe("a provider that bends the standard", () => {
  it.each([
    ["a form", (response, tokens) => response.end(new URLSearchParams({ ...tokens, scope: "a" }).toString())],
    ["nulls", (response, tokens) => sendJson(response, 200, { ...tokens, scope: null, id_token: null })],
    ["a list of scopes", (response, tokens) => sendJson(response, 200, { ...tokens, scope: ["a", "b"] })],
    ["no token type", (response, tokens) => sendJson(response, 200, { ...tokens, token_type: undefined })],
  ])("logs in and refreshes with %s", async (_, sendTokens) => {
    const { server, launch, connect, grants } = await loggedIn({ sendTokens })
    server.expireAccessTokens()
    expect(await (await connect(launch)).text("who")).toBe("fixture")
    expect(grants()).toEqual(["authorization_code", "refresh_token"])
  })

  it.each(["", null])("keeps the refresh token when a refresh gives %j for it", async (blank) => {
    const sendTokens = (response, tokens, form) =>
      sendJson(response, 200, form.refresh_token ? { ...tokens, refresh_token: blank } : tokens)
    const { server, launch, connect, stored } = await loggedIn({ sendTokens })
    const before = (await stored()).tokens
    server.expireAccessTokens()
    await connect(launch)
    expect((await stored()).tokens.refresh_token).toBe(before.refresh_token)
  })

  it.each([
    [401, "Unauthorized"],
    [400, '{"code":20064,"msg":"revoked"}'],
  ])("asks for a login when a refresh gets %i %s, and deletes nothing", async (status, body) => {
    const sendTokens = (response, tokens, form) =>
      form.refresh_token ? response.writeHead(status).end(body) : sendJson(response, 200, tokens)
    const { server, launch, refusal, stored } = await loggedIn({ sendTokens })
    server.expireAccessTokens()
    expect(await refusal(launch)).toMatchObject({ _tag: "Unauthorized", canLogIn: true })
    expect((await stored()).tokens).toBeDefined()
  })

  it("may quote a revoked token, which stays hidden", async () => {
    const options = { quote: false }
    const { server, launch, refusal, runtime } = await loggedIn(options)
    options.quote = true
    server.revokeAll()
    const { redact } = await runtime.runPromise(Redactor.use(Effect.succeed))
    expect((await refusal(launch, { redact })).detail).toBe(`HTTP 401 *** is void (${server.url})`)
  })
})
