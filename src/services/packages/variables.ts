import path from "node:path"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import type { StringMap } from "../../domain/entry.ts"
import type { NpxCommand } from "./spelling.ts"

// What npx gives a program. Most of it follows from npm's settings, and is learnt from npm. The rest follows from the
// folder and the command, and is worked out for each start.

export type Variables = Readonly<Record<string, string | undefined>>

/** Where a command runs, as npm sees it. */
export interface Place {
  readonly cwd: string
  /** The nearest folder with a package.json or a node_modules, else `cwd`. */
  readonly localPrefix: string
  /** The package.json there, or an empty one. */
  readonly manifest: Readonly<Record<string, unknown>>
}

const NOT_FROM_SETTINGS =
  /^(?:PATH|PWD|OLDPWD|SHLVL|_|INIT_CWD|npm_package_.*|npm_lifecycle_script|npm_config_(?:call|local_prefix))$/i

/** The variables that npm's settings can depend on, or that it passes on changed. */
const READ_BY_NPM =
  /^(?:npm_.*|NODE(?:_ENV|_OPTIONS)?|HOME|USERPROFILE|(?:LOCAL)?APPDATA|PREFIX|DESTDIR|EDITOR|VISUAL|COLOR|CI)$/i

export const readByNpm = (variables: Variables): Variables =>
  Record.filter(variables, (_value, name) => READ_BY_NPM.test(name))

/** Of what a program saw under npx, that which npm's settings added to `given`. */
export const addedBySettings = (given: Variables, seen: StringMap): StringMap =>
  Record.filter(seen, (value, name) => given[name] !== value && !NOT_FROM_SETTINGS.test(name))

/** Windows spells it `Path`, as a rule. */
export function pathVariable(variables: Variables, platform: NodeJS.Platform): readonly [name: string, value: string] {
  const name = (platform === "win32" && Object.keys(variables).find((each) => /^path$/i.test(each))) || "PATH"
  return [name, variables[name] ?? ""]
}

/** The folder, and each one above it. */
export const upwards = (folder: string): ReadonlyArray<string> =>
  path.dirname(folder) === folder ? [folder] : [folder, ...upwards(path.dirname(folder))]

export const binFolder = (folder: string): string => path.join(folder, "node_modules", ".bin")

export const unscoped = (name: string): string => name.replace(/^@[^/]+\//, "")

/** A manifest's programs by name. One that stands alone has the package's name. */
export function binsOf({ name, bin }: Place["manifest"]): StringMap {
  const named = Predicate.isString(bin) && Predicate.isString(name) ? { [unscoped(name)]: bin } : bin
  const files = Predicate.isObject(named) ? Record.filter(named, Predicate.isString) : {}
  return Record.map(files, (file) => path.posix.normalize(file))
}

function flatten(name: string, value: unknown): ReadonlyArray<readonly [string, string]> {
  if (value === undefined) return []
  if (value === null || value === false) return [[name, ""]]
  if (typeof value !== "object") return [[name, Predicate.isString(value) ? value : JSON.stringify(value)]]
  return Object.entries(value).flatMap(([key, child]) => flatten(`${name}_${key}`, child))
}

export interface Run {
  readonly npx: NpxCommand
  readonly place: Place
  /** Where the program runs. */
  readonly cwd: string
  /** Where npx has installed the packages. */
  readonly folder: string
  readonly bin: string
  /** npm's own folder for PATH, which has node-gyp. */
  readonly toolsFolder: string
}

export function addedForRun(given: Variables, run: Run, platform: NodeJS.Platform): StringMap {
  const { npx, place, cwd, folder, bin, toolsFolder } = run
  const { localPrefix, manifest } = place
  const { name, version, config, engines } = manifest
  const [pathName, inherited] = pathVariable(given, platform)
  const folders = [...[folder, ...upwards(place.cwd)].map(binFolder), toolsFolder, inherited]
  return {
    ...Object.fromEntries(flatten("npm_package", { name, version, config, engines, bin: binsOf(manifest) })),
    ...(npx.bin && { npm_config_package: npx.packages.map(({ spec }) => spec).join("\n\n") }),
    ...(platform !== "win32" && { PWD: cwd }),
    [pathName]: folders.join(path.delimiter),
    INIT_CWD: cwd,
    npm_config_local_prefix: localPrefix,
    npm_package_json: path.join(cwd, "package.json"),
    npm_lifecycle_script: bin,
  }
}
