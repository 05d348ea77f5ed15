import path from "node:path"
import { describe, expect, test } from "vitest"
import { bundle, listed, npmPackage, remote, sha256 } from "../support/registry.ts"
import { httpServer } from "../support/servers/http.ts"
import { write } from "../support/write.ts"
import { withRegistry } from "./registry-user.ts"
import { hasTerminal } from "./user.ts"

const KEY = { name: "WEATHER", isRequired: true, isSecret: true }
const sky = (version, fields) =>
  listed("com.example/sky", { version, packages: [npmPackage("sky-mcp", { version, ...fields })] })
const python = (version, fields) => sky(version, { registryType: "pypi", ...fields })
const positional = (value) => ({ type: "positional", value })
const UVX = { programs: ["uvx"] }

describe("updating what was installed", () => {
  test("a newer version is shown, and applied when asked, with the user's settings and secrets", async () => {
    const environmentVariables = [KEY, { name: "UNITS", default: "metric" }, { name: "CITY" }]
    const { user, registry, started, environment } = await withRegistry([sky("1.0.0", { environmentVariables })])
    for (const version of ["1.0.0", "1.10.0"]) registry.publishNpm("sky-mcp", version)
    await user.ok("install com.example/sky --yes --set WEATHER=sunny --set CITY=Oslo")
    await user.ok("disable sky --tool destroy")
    expect(await user.ok("update")).toBe("✓ sky  com.example/sky 1.0.0 is up to date.\n")

    registry.publish(sky("1.10.0", { environmentVariables: [KEY, { name: "UNITS", default: "si" }, { name: "CITY" }] }))
    const shown = await user.ok("update")
    expect(shown).toMatch(
      /has version 1\.10\.0[^]*- npx -y sky-mcp@1\.0\.0\n +\+ npx -y sky-mcp@1\.10\.0[^]*update sky --yes/,
    )
    expect(await started("sky")).toEqual(["1.0.0"])

    expect(await user.json("update --yes")).toMatchObject({
      ok: true,
      releases: [{ outcome: "updated", test: { ok: true } }],
    })
    expect(await started("sky")).toEqual(["1.10.0"])
    expect(await environment("sky")).toMatchObject({ WEATHER: "sunny", CITY: "Oslo", UNITS: "si" })
    expect((await user.json("secret list")).secrets).toHaveLength(1)
    expect((await user.attempt("call sky destroy")).code).toBe(1)
    expect(user.filesHolding("sunny")).toEqual([])

    registry.publish(sky("1.9.0"))
    expect(await user.ok("update sky --yes")).toContain("1.10.0 is up to date")
  })

  test("the user's edits and a new name survive, and a new input is asked for", async () => {
    const first = python("1.0", {
      packageArguments: [positional("serve")],
      environmentVariables: [
        { name: "MODE", value: "a" },
        { name: "OLD", value: "1" },
      ],
    })
    const { user, registry, started, environment } = await withRegistry([first], UVX)
    await user.ok("install com.example/sky --yes --scope project")
    await user.ok([
      "edit",
      "sky",
      "--rename",
      "weather",
      "--set",
      "env.MODE=mine",
      "--set",
      "env.OWN=x",
      "--set",
      'args=["sky-mcp@1.0","serve","-v"]',
    ])
    registry.publish(
      python("2.0", {
        packageArguments: [positional("run")],
        environmentVariables: [{ name: "MODE", value: "b" }, KEY],
      }),
    )

    expect(await user.attempt("update --yes")).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/Yours stays: env\.MODE[^]*--set WEATHER=/),
    })
    expect((await user.attempt("update --yes --set WEATHER=sunny")).code).toBe(2)
    await user.ok("update weather --yes --set WEATHER=sunny")
    expect(await started("weather")).toEqual(["uvx", "sky-mcp@2.0", "run", "-v"])
    const env = await environment("weather")
    expect(env).toMatchObject({ MODE: "mine", OWN: "x", WEATHER: "sunny" })
    expect(env).not.toHaveProperty("OLD")
  })

  test("an entry is updated though it was installed anew and renamed, and is off in this project", async () => {
    const at = (version) => python(version, { environmentVariables: [KEY] })
    const { user, registry, environment } = await withRegistry([at("1.0")], UVX)
    for (const name of ["kept", "gone"])
      await user.ok(`install com.example/sky --yes --name ${name} --set WEATHER=${name}`)
    for (const line of ["remove gone", "edit kept --rename sky", "disable sky --scope local"]) await user.ok(line)
    registry.publish(at("2.0"))
    expect(await user.ok("update --yes")).toContain("Updated sky to 2.0")
    await user.ok("enable sky --scope local")
    expect(await environment("sky")).toMatchObject({ WEATHER: "kept" })
  })

  test("an entry that the user has pointed elsewhere, or has not approved, is left alone", async () => {
    const { user, registry } = await withRegistry([python("1.0")], UVX)
    await user.ok("install com.example/sky --yes --name own")
    await user.ok(["edit", "own", "--set", 'args=["sky-mcp@0.9"]'])
    await user.ok("install com.example/sky --yes --scope project")
    await user.ok("untrust")
    registry.publish(python("2.0"))
    registry.requests.length = 0
    expect((await user.json("update --yes")).releases).toEqual([])
    expect(registry.requests).toEqual([])
  })

  test("a listed address that looks like a secret stays in the entry, which can then be updated", async () => {
    const server = await httpServer()
    const url = `${server.url}?tenant=3f2b8c1e-9d4a-4e7b-8a6c-1b2d3e4f5a6b`
    const at = (version) =>
      listed("com.example/sky", {
        version,
        remotes: [remote(url, { headers: [{ name: "X-Build", value: `a8f3k2j9x${version}` }] })],
      })
    const { user, registry } = await withRegistry([at("1")], UVX)
    await user.ok("install com.example/sky --yes")
    registry.publish(at("2"))
    expect(await user.json("update --yes")).toMatchObject({ releases: [{ outcome: "updated", warnings: [] }] })
    expect(server.requests.at(-1).headers["x-build"]).toBe("a8f3k2j9x2")
    expect((await user.json("secret list")).secrets).toEqual([])
  })

  test("records that are damaged are named and kept, and cost no search", async () => {
    const { user } = await withRegistry([python("1.0")], UVX)
    const file = write(path.join(user.stateDir, "installed.json"), "{")
    for (const line of ["update", "install com.example/sky --yes"])
      expect(await user.attempt(line)).toMatchObject({ code: 1, stderr: expect.stringContaining(file) })
    expect(user.read(file)).toBe("{")
    expect((await user.json("list")).servers).toEqual([])
    expect(await user.ok("find sky")).toContain("com.example/sky")
  })

  test("a move to another host is pointed out, and one failure costs only its server", async () => {
    const [old, next] = [await httpServer(), await httpServer({ tag: "next" })]
    const at = (name, version, { url }) => listed(`com.example/${name}`, { version, remotes: [remote(url)] })
    const { user, registry } = await withRegistry([at("a", "1", old), at("b", "1", old), at("c", "1", old)], UVX)
    for (const name of ["a", "b", "c"]) await user.ok(`install com.example/${name} --yes`)
    registry.publish(at("a", "1", old), { status: "deleted" })
    registry.publish({ ...python("2"), name: "com.example/b" })
    registry.publish(at("c", "2", next))
    const { code, stdout } = await user.attempt("update --yes")
    expect(stdout).toMatch(/taken com\.example\/a down[^]*by way of remote[^]*Updated c to 2/)
    expect(stdout).toContain(`moved from ${old.origin} to ${next.origin}`)
    expect(code).toBe(1)
    expect(await user.ok("call c who")).toBe("next\n")
  })

  test.runIf(hasTerminal)("a bundle is updated on a terminal's yes, and not on its no", async () => {
    const { user, registry, started } = await withRegistry([])
    function publish(version) {
      const bytes = bundle({ version })
      const packages = [
        { registryType: "mcpb", identifier: registry.host(`${version}.mcpb`, bytes), fileSha256: sha256(bytes) },
      ]
      registry.publish(listed("com.example/notes", { version, packages }))
    }
    publish("1.0.0")
    await user.ok("install com.example/notes --yes")
    const folder = async () => JSON.parse(await user.ok("call notes env")).cwd
    const first = await folder()
    publish("2.0.0")
    expect(await user.ok("update")).toContain("has version 2.0.0")
    expect(registry.requests.map(({ pathname }) => path.basename(pathname))).not.toContain("2.0.0.mcpb")
    for (const [answer, version] of [
      ["n", "1.0.0"],
      ["y", "2.0.0"],
    ]) {
      const session = user.onTerminal("update")
      await session.shows(/Update notes\?/)
      session.type(`${answer}\r`)
      const { stdout } = await session.ended
      expect(stdout).not.toContain("moved")
      expect(stdout).toMatch(new RegExp(`The old one stays[^]*${path.basename(first)}`))
      expect(await started("notes")).toEqual([version])
    }
    const second = await folder()
    expect(await user.ok("remove notes")).toContain(`since it may hold data: ${second}`)
  })
})
