import path from "node:path"
import * as Effect from "effect/Effect"
import type { ProcessLaunch } from "../../../domain/launch.ts"
import { digest } from "../../../services/digest.ts"
import { folderOf, type Program } from "../../../services/packages/program.ts"
import { type NpxCommand, parseNpx, withFlags } from "../../../services/packages/spelling.ts"
import { addedForRun } from "../../../services/packages/variables.ts"
import { Environment } from "../../../services/ports/environment.ts"
import { childEnvironment } from "../../mcp/process/environment.ts"
import { withSlotLock } from "./jobs.ts"
import { globalProvides, placeOf, projectProvides, toolchainOf } from "./place.ts"
import { makeSetups } from "./setups.ts"
import { OUR_FOLDER, Slot } from "./slot.ts"
import type { Npm } from "./survey.ts"
import { commandOf, type Tree } from "./tree.ts"

/** What npx would do with one launch. */
export interface Target {
  readonly npx: NpxCommand
  readonly npm: Npm
  readonly slot: Slot
  /** Whether a tree came from this launch's registries. */
  readonly isUsable: (tree: Tree) => boolean
  readonly direct: (program: Program) => ProcessLaunch
  /** npx itself, on what is installed: it neither waits for the registry nor installs. */
  readonly throughNpx: ProcessLaunch
  /** Drops what was learnt of npm's settings. */
  readonly forget: Effect.Effect<void>
}

/**
 * npx names its folder after the packages alone, whatever their registry. The first registry to use a folder keeps it,
 * and any other gets a cache of its own.
 */
const slotFor = Effect.fnUntraced(function* (cache: string, npx: NpxCommand, registries: ReadonlyArray<string>) {
  const shared = new Slot(cache, npx)
  const source = digest(registries.toSorted()).slice(0, 12)
  const claim = Effect.try(() => shared.note("source") ?? shared.setNote("source", source) ?? source)
  const owner = shared.note("source") ?? (yield* withSlotLock(shared, claim))
  return owner === source ? shared : new Slot(path.join(cache, OUR_FOLDER, source), npx)
})

/** Gives the function that finds a launch's target, or nothing if it is one for npx itself. */
export const makeTargets = Effect.gen(function* () {
  const environment = yield* Environment
  const setupOf = yield* makeSetups

  const surroundings = (launch: ProcessLaunch) => {
    const npx = parseNpx(launch.command, launch.args)
    const place = npx && placeOf(launch.cwd)
    if (!npx || !place || projectProvides(place, npx)) return undefined
    const variables = childEnvironment(environment, launch)
    const toolchain = toolchainOf(npx, variables, place.cwd)
    return toolchain && { npx, place, variables, toolchain }
  }

  return Effect.fnUntraced(function* (launch: ProcessLaunch) {
    const found = yield* Effect.try(() => surroundings(launch))
    if (!found) return undefined
    const { npx, place, variables, toolchain } = found
    const npm: Npm = { program: toolchain.npm, flags: npx.flags, cwd: place.cwd, variables }
    const { setup, forget } = yield* setupOf(npm, toolchain.node, place)
    if (setup.isUnusual || globalProvides(setup.globalPrefix, npx)) return undefined

    const registryOf = (name: string): string =>
      setup.registries[/^@[^/]+/.exec(name)?.[0] ?? ""] ?? setup.registries[""] ?? ""
    const registries = npx.packages.map(({ name }) => registryOf(name))
    const slot = yield* slotFor(setup.cache, npx, registries)
    const { folder, cache } = slot
    const target: Target = {
      npx,
      npm,
      slot,
      forget,
      // A registry may serve its files from another address, so what we installed ourselves counts too.
      isUsable: ({ contents, packages }) =>
        slot.note(`installed-${contents}`) !== undefined ||
        npx.packages.every(({ name }) => packages[folderOf(name)]?.resolved?.startsWith(`${registryOf(name)}${name}/`)),
      direct(program) {
        const [command, ...args] = commandOf(folder, program)
        const run = { npx, place, folder, bin: program.bin, toolsFolder: setup.toolsFolder }
        const env = { ...launch.env, ...setup.added, ...addedForRun(variables, run, environment.platform) }
        return { ...launch, command, args: [...args, ...npx.args], env }
      },
      throughNpx: {
        ...launch,
        command: npx.program,
        args: withFlags(npx, ["--prefer-offline", "--yes=false", `--cache=${cache}`]),
      },
    }
    return target
  })
})
