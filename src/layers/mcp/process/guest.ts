import path from "node:path"
import which from "which"
import type { ProcessLaunch } from "../../../domain/launch.ts"
import { folderOf } from "../../../services/packages/program.ts"
import { wanted } from "../../../services/packages/spelling.ts"
import { binFolder, binsOf, upwards } from "../../../services/packages/variables.ts"
import type { Environment } from "../../../services/ports/environment.ts"
import { statOf, textOf } from "../../node/npx/disk.ts"
import { manifestIn } from "../../node/npx/place.ts"

// Launchers take code and settings from the folder that they start in, which a guest must not do.

/** The files that each launcher obeys. All of them also prefer the folder's own packages. */
const LAUNCHERS: ReadonlyArray<readonly [command: RegExp, settings: ReadonlyArray<string>]> = [
  [/(?:^|[\s\\/])(?:p?npx|p?npm(?:\.\w+)? (?:exec|x|dlx))(?:\.\w+)?(?: |$)/i, [".npmrc"]],
  [/(?:^|[\s\\/])yarn(?:\.\w+)? dlx /i, [".yarnrc.yml", ".yarnrc"]],
  [/(?:^|[\s\\/])(?:bunx(?:\.exe)?|bun(?:\.exe)? x) /i, [".npmrc", "bunfig.toml"]],
]

/** A launcher puts the folder's own programs first on PATH, and these run every server. */
const RUNTIMES = ["node", "sh", "cmd", "git"].flatMap((name) => [name, `${name}.exe`, `${name}.cmd`, `${name}.bat`])

/** A line of an .npmrc that cannot change what is run. */
const HARMLESS =
  /^\s*(?:$|[#;]|(?:save-[\w-]+|engine-strict|package-lock|fund|audit|node-linker|[\w-]*(?:peer|hoist|workspace-packages)[\w[\]-]*)\s*=)/

function isObeyed(file: string): boolean {
  const lines = textOf(file)?.split(/[\r\n]/) ?? []
  return lines.some((line) => !HARMLESS.test(line))
}

/** Which of `words` is the package is the launcher's to know, so any might be. */
function ownCopyIn(folder: string, words: ReadonlyArray<string>): string | undefined {
  const names = words.flatMap((word) => wanted(word.replace(/^--?\w+=/, ""))?.name ?? [])
  const manifest = manifestIn(folder)
  if (names.some((name) => manifest["name"] === name || Object.hasOwn(binsOf(manifest), name))) {
    return path.join(folder, "package.json")
  }
  const packages = names.map((name) => path.join(folder, folderOf(name)))
  const programs = [...names, ...RUNTIMES].map((name) => path.join(binFolder(folder), name))
  return [...packages, ...programs].find(statOf)
}

/** Windows looks for a command in the folder before it looks on PATH, and so does `cmd /c`. */
function namesakeIn(folder: string, command: string, line: string): string | undefined {
  const commands = [command, ...(/ \/c (\S+)/i.exec(line)?.slice(1) ?? [])].filter((name) => !/[\\/]/.test(name))
  return commands.flatMap((name) => which.sync(path.join(folder, name), { nothrow: true }) ?? [])[0]
}

/** A file in or above the launch's folder that would decide what it runs. The home folder is the user's own. */
export function steeringFile(
  { command, args, cwd }: ProcessLaunch,
  { userHome, platform }: Environment["Service"],
): string | undefined {
  const folders = upwards(cwd).filter((folder) => !upwards(userHome).includes(folder))
  // A launcher may also stand inside the line of a shell or a gateway.
  const line = [command, ...args].join(" ").replace(/[\s"']+/g, " ")
  const namesake = platform === "win32" && folders.includes(cwd) && namesakeIn(cwd, command, line)
  if (namesake) return namesake
  const found = LAUNCHERS.flatMap(([launcher, settings]) => {
    const words = line.split(launcher).slice(1).join(" ").split(" ")
    const inFolder = (folder: string): string | undefined =>
      settings.map((name) => path.join(folder, name)).find(isObeyed) ?? ownCopyIn(folder, words)
    return launcher.test(line) ? folders.flatMap((folder) => inFolder(folder) ?? []) : []
  })
  return found[0]
}
