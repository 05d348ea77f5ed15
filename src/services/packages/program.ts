import * as Schema from "effect/Schema"
import { StringMap } from "../../domain/entry.ts"
import type { NpxCommand } from "./spelling.ts"
import { unscoped } from "./variables.ts"

const Locked = Schema.Struct({
  version: Schema.optionalKey(Schema.String),
  /** The address that it came from. */
  resolved: Schema.optionalKey(Schema.String),
  integrity: Schema.optionalKey(Schema.String),
  bin: Schema.optionalKey(StringMap),
  optional: Schema.optionalKey(Schema.Boolean),
  hasInstallScript: Schema.optionalKey(Schema.Boolean),
})

/** node_modules/.package-lock.json, the last thing that an install writes. Its keys are the packages' folders. */
export const Lockfile = Schema.Struct({ packages: Schema.Record(Schema.String, Locked) })
export type Lockfile = typeof Lockfile.Type

export const folderOf = (name: string): string => `node_modules/${name}`

export interface Program {
  /** The package that has it. */
  readonly name: string
  readonly bin: string
  /** Relative to the package. */
  readonly file: string
}

/** The program that npx would choose: the one named, else a package's only one, else the one with its name. */
export function programOf(npx: Pick<NpxCommand, "packages" | "bin">, { packages }: Lockfile): Program | undefined {
  return npx.packages.flatMap(({ name }) => {
    const bins = packages[folderOf(name)]?.bin ?? {}
    const only = new Set(Object.values(bins)).size === 1 ? Object.keys(bins)[0] : undefined
    const bin = npx.bin ?? only ?? unscoped(name)
    const file = Object.hasOwn(bins, bin) ? bins[bin] : undefined
    return file ? [{ name, bin, file }] : []
  })[0]
}

const NODE_SHEBANG = /^#!\s*\/usr\/bin\/env\s+(?:-S\s+)?node((?:\s+-[\w=.-]+)*)\s*$/

/**
 * What the `.cmd` shim that npm writes for `file` comes to, so that no cmd.exe has to stay. A script for anything but
 * Node keeps its shim.
 */
export function behindShim(shim: string, file: string, firstLine: string): readonly [string, ...Array<string>] {
  const flags = NODE_SHEBANG.exec(firstLine.trim())?.[1]
  if (flags !== undefined) return ["node", ...flags.split(/\s+/).filter(Boolean), file]
  return [/\.exe$/i.test(file) && !firstLine.startsWith("#!") ? file : shim]
}
