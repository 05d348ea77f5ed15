import fs from "node:fs"
import path from "node:path"
import { onTestFinished } from "vitest"
import { serverProgram, startRegistry } from "../support/registry.ts"
import { write } from "../support/write.ts"
import { newUser } from "./user.ts"

/** A user of a stand-in registry. With `programs`, those are all that is on PATH, and each runs the fixture server. */
export async function withRegistry(servers, { programs } = {}) {
  const registry = await startRegistry(servers)
  onTestFinished(() => registry[Symbol.asyncDispose]())
  const { dir } = newUser()
  for (const name of programs ?? []) fs.chmodSync(write(path.join(dir, name), serverProgram(name)), 0o755)
  const user = newUser({
    DSH_MCP_REGISTRY: registry.url,
    ...registry.npmVariables(dir),
    ...(programs && { PATH: dir }),
  })
  return {
    registry,
    user,
    bin: dir,
    /** What the fixture server was started with. */
    started: async (name) => JSON.parse(await user.ok(["call", name, "who"])),
    environment: async (name) => JSON.parse(await user.ok(["call", name, "env"])).env,
  }
}
