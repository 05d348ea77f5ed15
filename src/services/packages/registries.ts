import * as Record from "effect/Record"
import type { StringMap } from "../../domain/entry.ts"
import { folderOf, type Lockfile } from "./program.ts"
import type { Wanted } from "./spelling.ts"

// npx names its folder after the packages alone, whichever registry they come from. These rules keep them apart.

/** By scope, with the usual one under "". */
export type Registries = StringMap

const registryOf = (registries: Registries, name: string): string =>
  registries[/^@[^/]+/.exec(name)?.[0] ?? ""] ?? registries[""] ?? ""

const nameAt = (folder: string): string => folder.split("node_modules/").at(-1) ?? ""

/** Whether two settings take the same packages from the same places. With no install to go by, all of them count. */
export function agreeOn(lockfile: Lockfile | undefined, a: Registries, b: Registries): boolean {
  const names = lockfile ? Object.keys(lockfile.packages).map(nameAt) : Object.keys({ ...a, ...b })
  return names.every((name) => registryOf(a, name) === registryOf(b, name))
}

/** Whether the addresses in an install show that the wanted packages, and all with a scope, are from these registries. */
export const cameFrom = (registries: Registries, wanted: ReadonlyArray<Wanted>, { packages }: Lockfile): boolean =>
  wanted.every(({ name }) =>
    packages[folderOf(name)]?.resolved?.startsWith(`${registryOf(registries, name)}${name}/`),
  ) &&
  Record.every(
    packages,
    // A package that was bundled in another has no address.
    ({ resolved }, folder) =>
      !resolved || !nameAt(folder).startsWith("@") || resolved.startsWith(registryOf(registries, nameAt(folder))),
  )
