import path from "node:path"
import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { findClientFiles, identifyFile } from "../../../src/services/transfer/clients.ts"
import { Environment } from "../../../src/services/ports/environment.ts"
import { scratch, write } from "../../support/scratch.ts"

function machine(platform, files, variablesIn = (_dir) => ({})) {
  const { dir, cwd, layer } = scratch()
  for (const file of files) write(path.join(dir, file), "{}")
  const onPlatform = Effect.updateService(Environment, (real) => ({ ...real, platform, variables: variablesIn(dir) }))
  const run = (effect) => Effect.runPromise(effect.pipe(onPlatform, Effect.provide(layer)))
  const found = async (root = cwd) =>
    (await run(findClientFiles(root))).map(({ client, level, file }) => [
      client,
      level,
      path.relative(dir, file).replaceAll("\\", "/"),
    ])
  return { dir, found, identify: (file) => run(identifyFile(file, cwd)) }
}

test.each([
  ["linux", "claude-desktop", ".config/Claude/claude_desktop_config.json"],
  ["darwin", "claude-desktop", "Library/Application Support/Claude/claude_desktop_config.json"],
  ["win32", "claude-desktop", "AppData/Roaming/Claude/claude_desktop_config.json"],
  ["win32", "claude-desktop", "AppData/Local/Packages/Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json"],
  ["win32", "vscode", "AppData/Roaming/Code/User/mcp.json"],
  ["win32", "opencode", ".config/opencode/opencode.jsonc"],
  ["win32", "zed", "AppData/Roaming/Zed/settings.json"],
  ["darwin", "zed", ".config/zed/settings.json"],
  [
    "darwin",
    "cline",
    "Library/Application Support/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json",
  ],
  ["linux", "windsurf", ".codeium/windsurf/mcp_config.json"],
  ["linux", "claude-code", ".claude.json"],
])("on %s, finds %s at %s", async (platform, client, file) => {
  expect(await machine(platform, [file]).found()).toEqual([[client, "user", file]])
})

test("follows a client's own variable", async () => {
  const { found } = machine("linux", ["moved/config.toml", ".codex/config.toml"], (dir) => ({
    CODEX_HOME: `${dir}/moved`,
  }))
  expect(await found()).toEqual([["codex", "user", "moved/config.toml"]])
})

test("lists a project's files first, and a user's file once", async () => {
  const { dir, found } = machine("linux", [".cursor/mcp.json", "project/.cursor/mcp.json", "project/.mcp.json"])
  const own = ["cursor", "user", ".cursor/mcp.json"]
  expect(await found()).toEqual([["cursor", "project", "project/.cursor/mcp.json"], own])
  expect(await found(dir)).toEqual([own])
})

test("tells whose file a typed path is", async () => {
  const { identify } = machine("linux", [".gemini/settings.json"])
  expect(await identify("../.gemini/settings.json")).toMatchObject({ client: "gemini", level: "user" })
  expect(await identify("../other/.roo/mcp.json")).toMatchObject({ level: "project", dialect: { timeoutUnit: "s" } })
  expect(await identify("copy/cline_mcp_settings.json")).toMatchObject({ level: "user", dialect: { bareUrl: "sse" } })
  expect(await identify("mcp.json")).toBeUndefined()
})
