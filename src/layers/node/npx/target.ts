import path from "node:path"
import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import { StringMap } from "../../../domain/entry.ts"
import type { ProcessLaunch } from "../../../domain/launch.ts"
import { digest } from "../../../services/digest.ts"
import type { Program } from "../../../services/packages/program.ts"
import { agreeOn, cameFrom } from "../../../services/packages/registries.ts"
import { type NpxCommand, parseNpx, withFlags } from "../../../services/packages/spelling.ts"
import { addedForRun } from "../../../services/packages/variables.ts"
import { Environment } from "../../../services/ports/environment.ts"
import { childEnvironment } from "../../mcp/process/environment.ts"
import { jsonReader, replaceFile, statOf } from "./disk.ts"
import { withSlotLock } from "./jobs.ts"
import { globalProvides, placeOf, projectProvides, toolchainOf } from "./place.ts"
import { makeSetups } from "./setups.ts"
import { OUR_FOLDER, Slot } from "./slot.ts"
import type { Npm, Setup } from "./survey.ts"
import { commandOf, lockfileOf, type Tree } from "./tree.ts"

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

const readRegistries = jsonReader(StringMap)

/** The first settings to use one of npx's folders keep it. Any that would fill it from elsewhere get a cache of their own. */
const slotFor = Effect.fnUntraced(function* ({ cache, registries }: Setup, npx: NpxCommand) {
  // An address can hold a token.
  const ours = Record.map(registries, digest)
  const apart = new Slot(path.join(cache, OUR_FOLDER, digest(ours).slice(0, 12)), npx)
  if (statOf(apart.notes)) return apart
  const shared = new Slot(cache, npx)
  const file = path.join(shared.notes, "registries.json")
  const claim = Effect.try(() => {
    if (!readRegistries(file)) replaceFile(file, JSON.stringify(ours))
    return readRegistries(file) ?? {}
  })
  const owners = readRegistries(file) ?? (yield* withSlotLock(shared, claim))
  return agreeOn(undefined, owners, ours) || agreeOn(lockfileOf(shared.folder), owners, ours) ? shared : apart
})

/** Gives the function that finds a launch's target, or nothing if it is one for npx itself. */
export const makeTargets = Effect.gen(function* () {
  const environment = yield* Environment
  const setupOf = yield* makeSetups

  /** A guest gets the package that it would get at home, whatever the project holds. */
  const surroundings = (launch: ProcessLaunch) => {
    const npx = parseNpx(launch.command, launch.args)
    const place = npx && placeOf(launch.isGuest ? environment.userHome : launch.cwd)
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

    const slot = yield* slotFor(setup, npx)
    const { folder, cache } = slot
    const target: Target = {
      npx,
      npm,
      slot,
      forget,
      // A registry may serve its files from another address, so what we installed ourselves counts too.
      isUsable: (tree) =>
        slot.note(`installed-${tree.contents}`) !== undefined || cameFrom(setup.registries, npx.packages, tree),
      direct(program) {
        const [command, ...args] = commandOf(folder, program)
        const cwd = launch.isGuest ? launch.cwd : place.cwd
        const run = { npx, place, cwd, folder, bin: program.bin, toolsFolder: setup.toolsFolder }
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
