import path from "node:path"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"

/** Where this process runs, and for whom. */
export class Environment extends Context.Service<
  Environment,
  {
    /** `$DSH_HOME`, else `~/.dsh`. */
    readonly home: string
    /** Our own folder under `home`. */
    readonly stateDir: string
    readonly userHome: string
    readonly cwd: string
    readonly profile: string | undefined
    readonly platform: NodeJS.Platform
    readonly variables: Readonly<Record<string, string | undefined>>
    readonly pid: number
    readonly isRunning: (pid: number) => boolean
    /** With its id, this tells a process from every other. Null if the system will not say. It may take seconds. */
    readonly startOf: (pid: number) => Effect.Effect<number | null>
  }
>()("switchboard/Environment") {}

/** The file that `DSH_MCP_CONFIG` names. This run then has that file's servers, and no others. */
export function soleConfigOf({ variables, cwd, userHome }: Environment["Service"]): string | undefined {
  const named = variables["DSH_MCP_CONFIG"]?.trim()
  return named
    ? path.resolve(
        cwd,
        named.replace(/^~(?=[\\/])/, () => userHome),
      )
    : undefined
}
