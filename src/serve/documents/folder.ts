import { isUtf8 } from "node:buffer"
import fs from "node:fs"
import path from "node:path"
import picomatch from "picomatch"
import type { Localized } from "../../domain/localized.ts"
import { messageOf } from "../../domain/message.ts"

export interface FolderFile {
  /** Relative to the folder, with `/`. */
  readonly name: string
  readonly location: string
  readonly size: number
  /** Changes whenever the file does. */
  readonly version: string
}

const DEFAULT_GLOBS = ["*.md", "*.markdown", "*.mdx", "*.txt"]
const MiB = 2 ** 20
const MAX_FILE_MIB = 16
const MAX_FOLDER_MIB = 256

export const systemReason = (error: unknown): Localized => ({ en: messageOf(error), zh: messageOf(error) })

/** As in MCDK-ASSISTANT, `*.md` matches at any depth, and a pattern with no wildcard is a part of the path. */
function matcherOf(glob: string): (name: string) => boolean {
  const pattern = glob.replaceAll("\\", "/").replace(/^\.\//, "")
  if (!/[*?[{]/.test(pattern)) return (name) => name.toLowerCase().includes(pattern.toLowerCase())
  const matches = picomatch(pattern.includes("/") ? pattern : `**/${pattern}`, { nocase: true, dot: true })
  return (name) => matches(name)
}

export function requireFolder(root: string): void {
  if (!fs.statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`There is no folder of documents at ${root}.`)
  }
}

/** The documents under one folder. */
export class Folder {
  readonly #root: string
  readonly #globs: ReadonlyArray<string>
  readonly #matchers: ReadonlyArray<(name: string) => boolean>

  constructor(root: string, globs: ReadonlyArray<string> | undefined) {
    this.#root = path.resolve(root)
    this.#globs = globs?.length ? globs : DEFAULT_GLOBS
    this.#matchers = this.#globs.map(matcherOf)
  }

  list(skip: (name: string, reason: Localized) => void): ReadonlyArray<FolderFile> {
    requireFolder(this.#root)
    const root = path.join(fs.realpathSync.native(this.#root), path.sep)
    const files = new Map<string, FolderFile>()

    const add = (name: string, location: string): void => {
      const stats = fs.statSync(location)
      const version = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`
      if (stats.isFile()) files.set(location, { name, location, size: stats.size, version })
    }
    const follow = (name: string, link: string): void => {
      const target = fs.realpathSync.native(link)
      if (!target.startsWith(root))
        skip(name, { en: "it is a link that leads out of the folder", zh: "它是指向文件夹之外的链接" })
      else if (this.#wants(name) && !files.has(target)) add(name, target)
    }
    const walk = (prefix: string, directory: string): void => {
      for (const entry of fs.readdirSync(directory, { withFileTypes: true })) {
        if (this.#hides(entry.name)) continue
        const name = prefix + entry.name
        const location = directory + entry.name
        try {
          if (entry.isSymbolicLink()) follow(name, location)
          else if (entry.isDirectory()) walk(`${name}/`, location + path.sep)
          else if (this.#wants(name)) add(name, location)
        } catch (error) {
          skip(name, systemReason(error))
        }
      }
    }
    walk("", root)
    const listed = [...files.values()]
    const bytes = listed.reduce((sum, { size }) => sum + (size > MAX_FILE_MIB * MiB ? 0 : size), 0)
    if (bytes > MAX_FOLDER_MIB * MiB) {
      throw new Error(`${this.#root} holds more than ${MAX_FOLDER_MIB} MiB of documents. Choose a smaller folder.`)
    }
    return listed
  }

  #wants(name: string): boolean {
    return this.#matchers.some((matches) => matches(name))
  }

  /** Hidden entries and installed packages are left out, unless a pattern names them. */
  #hides(entry: string): boolean {
    if (!entry.startsWith(".") && entry !== "node_modules") return false
    return !this.#globs.some((glob) => glob.split(/[\\/]/).includes(entry))
  }
}

/** The bytes of a document, or the reason why it cannot be indexed. */
export function readDocument({ location, size }: FolderFile): Buffer | Localized {
  if (size > MAX_FILE_MIB * MiB)
    return { en: `it is larger than ${MAX_FILE_MIB} MiB`, zh: `它超过了 ${MAX_FILE_MIB} MiB` }
  try {
    const bytes = fs.readFileSync(location)
    if (bytes.includes(0)) return { en: "it is binary, or not UTF-8 text", zh: "它是二进制文件，或不是 UTF-8 文本" }
    return isUtf8(bytes) ? bytes : { en: "it is not UTF-8 text", zh: "它不是 UTF-8 文本" }
  } catch (error) {
    return systemReason(error)
  }
}
