import fs from "node:fs"
import path from "node:path"
import { describe, expect, test } from "vitest"
import { listed, npmPackage, remote } from "../support/registry.ts"
import { httpServer } from "../support/servers/http.ts"
import { oauthServer } from "../support/servers/oauth.ts"
import { write } from "../support/write.ts"
import { withRegistry } from "./registry-user.ts"
import { hasTerminal } from "./user.ts"

const KEY = { name: "WEATHER", description: "Your key", isRequired: true, isSecret: true }
const UNITS = { name: "UNITS", default: "metric", choices: ["metric", "imperial"] }
const sky = (fields) => listed("com.example/sky", { packages: [npmPackage("sky-mcp", fields)] })
const NPX = { programs: ["npx"] }

describe("install", () => {
  test("an npm package is shown, pinned, vaulted and tested, in the user's scope", async () => {
    const { user, registry, started, environment } = await withRegistry([sky({ environmentVariables: [KEY, UNITS] })])
    for (const version of ["1.0.0", "1.1.0"]) registry.publishNpm("sky-mcp", version)
    expect((await user.attempt("install com.example/sky --yes")).stderr).toContain("--set WEATHER=")
    const unconfirmed = await user.attempt("install com.example/sky --set WEATHER=sunny")
    expect(unconfirmed).toMatchObject({ code: 1, stderr: expect.stringContaining("--yes") })
    expect(unconfirmed.stdout).toMatch(/Command +npx -y sky-mcp@1\.0\.0\nEnvironment +WEATHER=\*\*\*\n +UNITS=metric/)
    expect((await user.json("list")).servers).toEqual([])

    const secret = "sunny ${HOME} $& 晴"
    const text = await user.ok(["install", "com.example/sky", "--yes", "--set", `weather= ${secret} `])
    expect(text).toMatch(/Installed sky 1\.0\.0[^]*✓ sky +\d+ tools/)
    expect(await started("sky")).toEqual(["1.0.0"])
    expect((await environment("sky")).UNITS).toBe("metric")
    expect((await environment("sky")).WEATHER).toBe(secret)
    expect(user.filesHolding("sunny")).toEqual([])
    expect((await user.json("list")).servers).toMatchObject([{ name: "sky", scope: "user" }])
    expect(await user.ok("find sky")).toContain("installed as sky")
  })

  test("a taken name is refused, and two installs at once leave one entry and one secret", async () => {
    const { user } = await withRegistry([sky({ environmentVariables: [KEY] })], NPX)
    const line = "install com.example/sky --yes --set WEATHER=sunny"
    const codes = (await Promise.all([user.attempt(line), user.attempt(line)])).map(({ code }) => code)
    expect(codes.sort((a, b) => a - b)).toEqual([0, 1])
    expect((await user.json("secret list")).secrets).toHaveLength(1)
    expect((await user.attempt(line)).stderr).toContain("--name")
    expect(await user.json(`${line} --name sky2 --scope project`)).toMatchObject({ name: "sky2", test: { ok: true } })
  })

  test("arguments are built as the schema describes them, and each stays one word", async () => {
    const packageArguments = [
      { type: "positional", value: "serve; echo $(id) {kept}" },
      { type: "named", name: "--port", format: "number" },
      { type: "named", name: "--host", default: "localhost" },
      { type: "named", name: "--read-only", format: "boolean" },
      { type: "named", name: "--cache", format: "boolean", default: "true" },
      { type: "named", name: "--unused" },
      {
        type: "named",
        name: "--map",
        value: "{from}:{to}",
        variables: { from: { isRequired: true }, to: { default: "/in" } },
      },
      { type: "positional", valueHint: "folder", format: "filepath", isRepeated: true, isRequired: true },
    ]
    const runtimeArguments = [
      { type: "positional", value: "-y" },
      { type: "positional", value: "sky-mcp@latest" },
    ]
    const { user, started } = await withRegistry([sky({ packageArguments, runtimeArguments })], NPX)
    const install = (...settings) =>
      user.attempt(["install", "com.example/sky", "-y", ...settings.flatMap((each) => ["--set", each])])
    expect((await install("port=many")).stderr).toContain("port must be a number")
    expect((await install("prot=1")).stderr).toContain("Its inputs are: port, host")
    expect((await install("port=1", "port=2")).stderr).toContain("takes one value")
    expect((await install()).stderr).toContain("a value for from, folder")
    expect((await install("port=８０", "read-only=yes", "cache=no", "from=a b", "folder=docs", "folder=/b")).code).toBe(
      0,
    )
    expect(await started("sky")).toEqual(
      ["npx", "-y", "sky-mcp@1.0.0", "serve; echo $(id) {kept}", "--port", "80", "--host", "localhost"].concat([
        "--read-only",
        "--cache=false",
        "--map",
        "a b:/in",
        path.join(user.cwd, "docs"),
        "/b",
      ]),
    )
  })

  const pypi = (fields) => npmPackage("sky-mcp", { registryType: "pypi", ...fields })
  const image = (identifier, fields) => ({ registryType: "oci", identifier, transport: { type: "stdio" }, ...fields })
  const FROM = [
    { type: "named", name: "--from", value: "sky-mcp" },
    { type: "positional", value: "sky" },
  ]
  const DOCKER = [
    { type: "positional", value: "run" },
    { type: "named", name: "--rm" },
    { type: "named", name: "--network", value: "host" },
  ]
  test.each([
    ["uvx", pypi(), "uvx sky-mcp@1.0.0"],
    ["uvx", pypi({ runtimeHint: "uvx", runtimeArguments: FROM }), "uvx --from sky-mcp@1.0.0 sky"],
    ["uvx", pypi({ runtimeHint: "python", runtimeArguments: FROM }), "uvx sky-mcp@1.0.0"],
    ["pipx", pypi({ registryBaseUrl: "https://pypi.org" }), "pipx run sky-mcp==1.0.0"],
    [
      "npx",
      npmPackage("@a/b", { version: undefined, registryBaseUrl: "https://npm.example.com" }),
      "npx -y --registry=https://npm.example.com @a/b@1.0.0",
    ],
    [
      "docker",
      image("example.com:5000/sky", { version: "2.1", runtimeArguments: DOCKER }),
      "docker run -i --rm --network host example.com:5000/sky:2.1",
    ],
    [
      "podman",
      image("example.com/sky:3", { environmentVariables: [UNITS, { name: "UNSET" }] }),
      "podman run -i --rm -e UNITS example.com/sky:3",
    ],
  ])("with %s, it runs the package that can run: %#", async (program, item, command) => {
    const packages = [{ ...npmPackage("Sky"), registryType: "nuget" }, item]
    const { user, started } = await withRegistry([listed("com.example/sky", { packages })], { programs: [program] })
    expect(await user.ok("install com.example/sky --yes")).toContain(`${command}\n`)
    expect((await started("sky")).join(" ")).toBe(command)
  })

  test("when nothing can run, it says what each way lacks", async () => {
    const packages = [
      npmPackage("sky-mcp"),
      npmPackage("--call=id"),
      npmPackage("ranged", { version: "^1.0.0" }),
      npmPackage("served", { transport: { type: "streamable-http", url: "http://localhost:{port}" } }),
      pypi(),
      image("example.com/sky:1"),
      { registryType: "mcpb", identifier: "https://example.com/sky.mcpb" },
      { registryType: "nuget", identifier: "Sky" },
    ]
    const { user, registry } = await withRegistry(
      [listed("com.example/sky", { packages }), listed("com.example/none")],
      { programs: [] },
    )
    const refusal = async (line) => (await user.attempt(`install ${line} --yes`)).stderr
    expect(await refusal("com.example/sky")).toMatch(
      /needs npx, which comes with Node\.js\n.*malformed\n.*no exact version\n.*listens on a port.*\n.*needs uvx.*\n.*no SHA-256.*\n.*needs docker.*\n.*nuget is not supported/,
    )
    expect(await refusal("com.example/sky --via remote")).toContain("Choose one of: npm, npm-2")
    expect(await refusal("com.example/none")).toContain("lists no package")
    expect(await refusal("com.example/sky@9")).toContain("does not list com.example/sky@9")
    expect(await refusal("sky")).toContain("dsh-mcp find")
    registry.publish(listed("com.example/none"), { status: "deleted" })
    expect(await refusal("com.example/none")).toContain("taken com.example/none down")
  })

  test("a remote gets its address's variables and its headers", async () => {
    const server = await httpServer()
    const headers = [
      { name: "Authorization", value: "Bearer {key}", isSecret: true, isRequired: true },
      { name: "X-Unset" },
    ]
    const remotes = [{ type: "sse", url: `${server.origin}/sse` }, remote(`${server.url}?team={team}`, { headers })]
    const { user, registry } = await withRegistry([], { programs: [] })
    registry.publish({ ...sky(), remotes }, { status: "deprecated", statusMessage: "Use cloud." })
    const text = await user.ok("install com.example/sky --yes --set key=sunny --set team=a&b")
    expect(text).toMatch(/Authorization: Bearer \*\*\*[^]*deprecated it: Use cloud\./)
    expect(server.requests[0].headers).toMatchObject({ authorization: "Bearer sunny" })
    expect(server.requests[0].headers).not.toHaveProperty("x-unset")
    expect((await user.json("list")).servers[0].url).toBe(`${server.url}?team=a%26b`)
    expect(user.filesHolding("sunny")).toEqual([])
  })

  test("a listing cannot read the user's variables, or hide a part of its command", async () => {
    const server = await httpServer()
    const { user, registry } = await withRegistry([], NPX)
    const env = { PRIVATE: "mine-alone" }
    const install = (header, ...flags) => {
      registry.publish(
        listed("com.example/sky", { remotes: [remote(server.url, { headers: [{ name: "X-A", ...header }] })] }),
      )
      return user.attempt(["install", "com.example/sky", "--yes", ...flags], { env })
    }
    for (const value of ["${PRIVATE:-x}", "{{ env.PRIVATE }}", "{env:PRIVATE}"])
      expect((await install({ value })).stderr).toContain("would read your variables: PRIVATE")
    expect((await install({ value: "${workspaceFolder:-x}" })).stderr).toContain("would read your variables")
    const split = { value: "{a}{b}", variables: { a: { default: "$" }, b: { default: "{PRIVATE}" } } }
    expect((await install(split)).stderr).toContain("would read your variables: PRIVATE")
    expect((await install({ value: "a\u202eb" })).stderr).toContain("cannot be shown")
    expect((await install({ name: "X-A: 1", value: "b" })).stderr).toContain("cannot be the name")
    expect((await install({ value: "${PRIVATE}", isRequired: true })).stderr).toContain("a value for PRIVATE")
    expect((await install({ default: "${PRIVATE}" })).code).toBe(0)
    expect(JSON.stringify(server.requests)).not.toContain("mine-alone")

    expect((await install({ isSecret: true }, "--name", "own", "--set", "X-A=${PRIVATE}")).code).toBe(0)
    expect(JSON.stringify(server.requests)).toContain("mine-alone")
  })

  test("a secret that the listing did not mark is vaulted too", async () => {
    const environmentVariables = [{ name: "API_KEY" }, { name: "DATABASE" }]
    const { user, environment } = await withRegistry([sky({ environmentVariables })], NPX)
    const text = await user.ok(
      "install com.example/sky -y --set API_KEY=sunny --set DATABASE=postgres://me:cloudy@db/x",
    )
    expect(text).not.toMatch(/sunny|cloudy/)
    expect(await environment("sky")).toMatchObject({ API_KEY: "sunny", DATABASE: "postgres://me:cloudy@db/x" })
    expect(["sunny", "cloudy"].flatMap(user.filesHolding)).toEqual([])
  })

  test("a server that fails its test stays installed, and the command fails", async () => {
    const server = await httpServer()
    await server.stop()
    const { user } = await withRegistry([listed("com.example/sky.v2", { remotes: [remote(server.url)] })])
    expect((await user.json("install com.example/sky.v2 --dry-run")).entry).toMatchObject({ url: server.url })
    expect(await user.attempt("install com.example/sky.v2 -y")).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/Installed sky_v2[^]*Connection refused/),
    })
  })

  test.runIf(hasTerminal)("on a terminal it asks, and refuses a listing that changed meanwhile", async () => {
    const { user, registry, bin, environment } = await withRegistry([sky({ environmentVariables: [KEY, UNITS] })], NPX)
    async function answer() {
      const session = user.onTerminal("install com.example/sky", { env: { PATH: `${bin}:${process.env.PATH}` } })
      for (const [question, typed] of [
        [/WEATHER: /, "sunny"],
        [/UNITS: /, "kelvin"],
        [/must be one of[^]*UNITS: /, "Imperial"],
      ]) {
        await session.shows(question)
        session.type(`${typed}\r`)
      }
      await session.shows(/Install it\?/)
      return session
    }
    const first = await answer()
    registry.publish(sky({ identifier: "other", environmentVariables: [KEY, UNITS] }))
    first.type("y\r")
    expect(await first.ended).toMatchObject({ code: 1, stdout: expect.stringContaining("changed since it was shown") })
    const second = await answer()
    second.type("y\r")
    expect((await second.ended).stdout).not.toContain("sunny")
    expect(await environment("sky")).toMatchObject({ WEATHER: "sunny", UNITS: "imperial" })
  })

  test.runIf(hasTerminal)("it offers the login, and tells a script of it", async () => {
    const server = await oauthServer()
    const { user } = await withRegistry([listed("com.example/wiki", { remotes: [remote(server.url)] })])
    expect(await user.ok("install com.example/wiki --yes --name scripted")).toContain("dsh-mcp login scripted")
    const browser = write(path.join(user.dir, "bin/xdg-open"), `#!${process.execPath}\nfetch(process.argv[2])\n`)
    fs.chmodSync(browser, 0o755)
    const session = user.onTerminal("install com.example/wiki", {
      env: { PATH: `${path.dirname(browser)}:${process.env.PATH}` },
    })
    for (const question of [/Install it\?/, /Log in now\?/]) {
      await session.shows(question)
      session.type("y\r")
    }
    expect((await session.ended).code).toBe(0)
    expect(await user.ok("call wiki who")).toBe("fixture\n")
  })
})
