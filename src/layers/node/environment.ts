import os from "node:os"
import path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import { Environment } from "../../services/ports/environment.ts"
import { withCapitalDrive } from "./real-path.ts"
import "./size-signal.ts"

export interface EnvironmentOptions {
  readonly profile?: string | undefined
  readonly cwd?: string | undefined
  readonly variables?: Environment["Service"]["variables"]
}

const startOf = (pid: number): Effect.Effect<number | null> =>
  Effect.promise(async () => {
    const { processTable } = await import("../mcp/process/table.ts")
    return (await processTable()).find((row) => row.pid === pid)?.started ?? null
  })

export function layerEnvironment(options: EnvironmentOptions = {}): Layer.Layer<Environment> {
  return Layer.sync(Environment, () => {
    const variables = options.variables ?? process.env
    const userHome = options.variables?.["HOME"] ?? os.homedir()
    const configured = variables["DSH_HOME"]?.trim() || "~/.dsh"
    const home = withCapitalDrive(path.resolve(configured.replace(/^~(?=$|[\\/])/, () => userHome)))
    return {
      home,
      stateDir: path.join(home, "mcp-switchboard"),
      userHome,
      cwd: withCapitalDrive(options.cwd ?? process.cwd()),
      profile: options.profile,
      platform: process.platform,
      variables,
      pid: process.pid,
      isRunning: (pid) => Result.isSuccess(Result.try(() => process.kill(pid, 0))),
      startOf,
    }
  })
}
