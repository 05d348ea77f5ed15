import fs from "node:fs"
import path from "node:path"
import { digest } from "../../../services/digest.ts"
import { behindShim, folderOf, Lockfile, type Program, programOf } from "../../../services/packages/program.ts"
import type { NpxCommand } from "../../../services/packages/spelling.ts"
import { binFolder } from "../../../services/packages/variables.ts"
import { jsonReader, statOf, textOf } from "./disk.ts"

export type Wish = Pick<NpxCommand, "packages" | "bin">

/** A finished install in one of npx's folders. */
export interface Tree extends Lockfile {
  /** A digest of which packages it has, and where each came from. */
  readonly contents: string
  readonly program: Program | undefined
}

const readLockfile = jsonReader(Lockfile)
export const lockfileIn = (folder: string): string => path.join(folder, "node_modules", ".package-lock.json")
export const lockfileOf = (folder: string): Lockfile | undefined => readLockfile(lockfileIn(folder))
const fileOf = (folder: string, { name, file }: Program): string => path.join(folder, folderOf(name), file)

/** Nothing if the install is unfinished, or lacks a package or its program. */
export function readTree(folder: string, wish: Wish): Tree | undefined {
  const lockfile = lockfileOf(folder)
  if (!lockfile || wish.packages.some(({ name }) => !lockfile.packages[folderOf(name)]?.version)) return undefined
  const program = programOf(wish, lockfile)
  const needed = Object.entries(lockfile.packages).flatMap(([where, { optional }]) =>
    optional ? [] : [path.join(folder, where, "package.json")],
  )
  if (program) needed.push(fileOf(folder, program), path.join(binFolder(folder), program.bin))
  return needed.every((file) => statOf(file)?.size) ? { ...lockfile, contents: digest(lockfile), program } : undefined
}

export const versionIn = ({ packages }: Tree, name: string): string => packages[folderOf(name)]?.version ?? ""

/** Elsewhere than on Windows this is the link that npx's shell would find, and the system reads its `#!` line. */
export function commandOf(folder: string, program: Program): readonly [string, ...Array<string>] {
  const link = path.join(binFolder(folder), program.bin)
  if (process.platform !== "win32") return [link]
  const file = fileOf(folder, program)
  const script = /\.exe$/i.test(file) ? "" : (textOf(file) ?? "")
  return behindShim(`${link}.cmd`, file, script.trimStart().split("\n", 1).join(""))
}

const CODE = /\.(?:[cm]?js|node)$/

/** The files of the wished packages that were written after their install, relative to `folder`. */
function writtenSince(folder: string, { packages }: Wish): ReadonlyArray<string> {
  const installedAt = statOf(lockfileIn(folder))?.mtimeMs ?? Infinity
  return packages
    .map(({ name }) => folderOf(name))
    .filter((where) => statOf(path.join(folder, where))?.isDirectory())
    .flatMap((where) =>
      fs
        .readdirSync(path.join(folder, where), { recursive: true, encoding: "utf8" })
        .filter((file) => !file.startsWith("node_modules"))
        .map((file) => path.join(where, file)),
    )
    .filter((file) => {
      const info = statOf(path.join(folder, file))
      return info?.isFile() && info.mtimeMs > installedAt
    })
}

/** Some servers keep their data beside their code, as the MCP project's memory server does. */
export function carryData(from: string, to: string, wish: Wish): void {
  for (const file of writtenSince(from, wish).filter((each) => !CODE.test(each))) {
    fs.cpSync(path.join(from, file), path.join(to, file), { force: false })
  }
}

const CANNOT_LOAD =
  /Cannot find (?:module|package)|MODULE_NOT_FOUND|ERR_DLOPEN_FAILED|NODE_MODULE_VERSION|Invalid package config|SyntaxError(?!.*JSON)/

/** Whether a start may have failed for the state of the install, given what the program printed. */
export const showsDamage = (folder: string, wish: Wish, output: ReadonlyArray<string>): boolean =>
  output.some((line) => CANNOT_LOAD.test(line)) || writtenSince(folder, wish).some((file) => CODE.test(file))
