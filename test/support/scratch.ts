import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import * as Layer from "effect/Layer"
import { onTestFinished } from "vitest"
import { layerEnvironment } from "../../src/layers/node/environment.ts"
import { layerFiles } from "../../src/layers/node/files.ts"

export { write } from "./write.ts"

/** A home and a project that are removed when the test ends, and the file and environment layers over them. */
export function scratch(extraVariables = {}) {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "switchboard-")))
  onTestFinished(() => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 3 }))
  const project = (name) => {
    fs.mkdirSync(path.join(dir, name, ".git"), { recursive: true })
    return path.join(dir, name)
  }
  const home = path.join(dir, "home")
  const cwd = project("project")
  const variables = {
    PATH: process.env.PATH,
    HOME: dir,
    DSH_HOME: home,
    LANG: "en_US.UTF-8",
    DSH_MCP_REGISTRY: "off",
    ...extraVariables,
  }
  const layer = Layer.provideMerge(layerFiles, layerEnvironment({ cwd, variables, profile: "web" }))
  return { dir, home, stateDir: path.join(home, "mcp-switchboard"), cwd, project, variables, layer }
}
