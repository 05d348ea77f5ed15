import fs from "node:fs"
import path from "node:path"
import * as Schema from "effect/Schema"
import which from "which"
import { folderOf } from "../../../services/packages/program.ts"
import type { NpxCommand } from "../../../services/packages/spelling.ts"
import {
  binFolder,
  binsOf,
  pathVariable,
  type Place,
  upwards,
  type Variables,
} from "../../../services/packages/variables.ts"
import { jsonReader, statOf } from "./disk.ts"

const isWindows = process.platform === "win32"
const readJson = jsonReader(Schema.Record(Schema.String, Schema.Unknown))
export const manifestIn = (folder: string): Place["manifest"] => readJson(path.join(folder, "package.json")) ?? {}
const has = (...parts: ReadonlyArray<string>): boolean => statOf(path.join(...parts)) !== undefined

/** Nothing for a folder that is missing, or that may be one of a monorepo's workspaces, where npx changes folder. */
export function placeOf(folder: string): Place | undefined {
  if (!statOf(folder)?.isDirectory()) return undefined
  const cwd = isWindows ? folder : fs.realpathSync(folder)
  const [localPrefix = cwd, ...above] = upwards(cwd).filter(
    (each) => has(each, "package.json") || has(each, "node_modules"),
  )
  if (above.some((each) => manifestIn(each)["workspaces"])) return undefined
  return { cwd, localPrefix, manifest: manifestIn(localPrefix) }
}

/** Whether npx might take the package or its program from the project. */
export const projectProvides = ({ localPrefix, manifest }: Place, { packages, bin }: NpxCommand): boolean =>
  packages.some(
    ({ name, spec }) =>
      manifest["name"] === name ||
      has(localPrefix, folderOf(name)) ||
      (!bin && (spec in binsOf(manifest) || upwards(localPrefix).some((each) => has(binFolder(each), spec)))),
  )

/** Whether npx might take them from a global install. With `--package` it never does. */
export const globalProvides = (prefix: string, { packages, bin }: NpxCommand): boolean =>
  !bin &&
  packages.some(
    ({ name, spec }) =>
      has(prefix, isWindows ? "" : "bin", spec) || has(prefix, isWindows ? "" : "lib", folderOf(name)),
  )

/** The real path of what a command names, with the entry's own PATH and folder. */
function find(command: string, variables: Variables, cwd: string): string | undefined {
  const onPath = pathVariable(variables, process.platform)[1].split(path.delimiter)
  const folders = /[\\/]/.test(command) ? [cwd] : isWindows ? [cwd, ...onPath] : onPath
  for (const folder of folders) {
    const file = which.sync(path.resolve(cwd, folder.replaceAll('"', ""), command), { nothrow: true })
    if (file) return fs.realpathSync(file)
  }
  return undefined
}

export interface Toolchain {
  readonly npm: string
  readonly node: string
}

/**
 * The npm behind the command. Nothing unless the command is npm's own launcher: a script in its place may choose a
 * version of Node, or guard what is installed, and must go on running.
 */
export function toolchainOf({ shell, program }: NpxCommand, variables: Variables, cwd: string): Toolchain | undefined {
  const launcher = find(program, variables, cwd)
  if (!launcher || (shell && !find(shell, variables, cwd))) return undefined
  const beside = path.dirname(launcher)
  const isNpmsOwn = isWindows
    ? /\.cmd$/i.test(launcher) && has(beside, "node_modules/npm/bin/npm-cli.js")
    : /^np[mx]-cli\.js$/.test(path.basename(launcher))
  const node = (isWindows && find(path.join(beside, "node"), variables, cwd)) || find("node", variables, cwd)
  return isNpmsOwn && node ? { npm: path.join(beside, isWindows ? "npm.cmd" : "npm-cli.js"), node } : undefined
}
