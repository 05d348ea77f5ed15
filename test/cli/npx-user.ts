import fs from "node:fs"
import path from "node:path"
import { onTestFinished } from "vitest"
import { startNpmRegistry } from "../support/npm-registry.ts"
import { run, succeeded } from "../support/processes.ts"
import { newUser } from "./user.ts"

export const npx = (...args) => ({ command: "npx", args: ["-y", ...args] })

export async function testRegistry(options) {
  const registry = await startNpmRegistry(options)
  onTestFinished(registry[Symbol.dispose])
  return registry
}

/** npx's folders in a scratch folder's cache. */
export const npxFolders = (dir) =>
  fs.readdirSync(path.join(dir, "npm/_npx")).map((name) => path.join(dir, "npm/_npx", name))

/** A user whose npm has a registry and a cache of the test's own, with `sky` 1.0.0 published. */
export async function npxUser(options) {
  const registry = await testRegistry(options)
  registry.publish({ name: "sky" })
  const user = newUser()
  const env = registry.variables(user.dir)
  const within = (more = {}) => ({ ...more, env: { ...env, ...more.env } })
  const ok = (line, more) => user.ok(line, within(more))
  return {
    ...user,
    registry,
    ok,
    attempt: (line, more) => user.attempt(line, within(more)),
    json: (line, more) => user.json(line, within(more)),
    start: (line, more) => user.start(line, within(more)),
    onTerminal: (line, more) => user.onTerminal(line, within(more)),
    about: async (name = "sky", more) => JSON.parse(await ok(["call", name, "about"], more)),
    /** Runs npm or npx as another client would. */
    async plain(program, args, more = {}) {
      const variables = { PATH: process.env.PATH, HOME: user.dir, LANG: "en_US.UTF-8", ...env, ...more.env }
      return succeeded(await run(program, args, { cwd: user.cwd, ...more, env: variables }))
    },
  }
}
