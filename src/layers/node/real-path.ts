import fs from "node:fs"
import path from "node:path"
import { codeOf } from "./system-error.ts"

/** Windows keeps a drive letter as it was typed, and some editors' terminals type it small. Our keys need one spelling. */
export const withCapitalDrive = (absolute: string): string =>
  absolute.replace(/^[a-z]:/, (drive) => drive.toUpperCase())

/** A path that cannot be followed, as on some RAM disks, stays as it is. Whoever cannot open it is told why. */
export function realPath(file: string): string {
  try {
    return fs.realpathSync.native(file)
  } catch (error) {
    const parent = path.dirname(file)
    if (parent === file || codeOf(error) !== "ENOENT") return withCapitalDrive(file)
    const dangling = fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()
    const folder = realPath(parent)
    return dangling ? realPath(path.resolve(folder, fs.readlinkSync(file))) : path.join(folder, path.basename(file))
  }
}
