import path from "node:path"
import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import satisfies from "semver/functions/satisfies.js"
import { invalid } from "../../domain/errors.ts"
import type { Argument, Input, Template } from "../../domain/recipe.ts"
import { isCredentialName } from "../../domain/secrets.ts"
import { installReason } from "../../domain/reasons/install.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { oneLine } from "../registry/prose.ts"
import { blank, FOLDER } from "./bundle-format.ts"
import type { BundleContents } from "./bundle-worker.ts"
import { inputName } from "./inputs.ts"
import type { Prepared } from "./recipes.ts"

type Setting = NonNullable<BundleContents["manifest"]["user_config"]>[string]

const USER_FOLDERS = new Map([
  ["HOME", ""],
  ["DESKTOP", "Desktop"],
  ["DOCUMENTS", "Documents"],
  ["DOWNLOADS", "Downloads"],
])

/** Programs that go by another name on some systems. */
const ALIASES = new Map([
  ["python", "python3"],
  ["python3", "python"],
])

function inputOf(key: string, setting: Setting, expand: (text: string) => string): Input {
  const { type, title, description, min, max } = setting
  return {
    name: inputName(key),
    description: oneLine([title, description].filter(Boolean).join(": ")) || undefined,
    format: type === "directory" || type === "file" ? "path" : type,
    required: setting.required === true,
    secret: setting.sensitive === true || (type === "string" && isCredentialName(key)),
    repeated: setting.multiple === true,
    default: [setting.default ?? []]
      .flat()
      .map((value) => expand(String(value)))
      .filter(Boolean),
    min,
    max,
  }
}

/** A program in the bundle by its full path, or one on PATH by its name. */
const programOf = Effect.fnUntraced(function* (command: string, folder: string) {
  const files = yield* Files
  const own = path.resolve(folder, command)
  if (/[\\/]/.test(command) || (yield* files.stat(own))?.isDirectory === false) return own
  for (const name of [command, ALIASES.get(command) ?? command]) if (yield* files.which(name)) return name
  return undefined
})

export const bundleRecipe = Effect.fnUntraced(function* ({ manifest, launch }: BundleContents, folder: string) {
  const { platform, userHome } = yield* Environment
  const name = oneLine(manifest.name, 100)
  const { platforms, runtimes } = manifest.compatibility ?? {}
  if (platforms?.length && !platforms.some((each) => each === platform))
    return yield* invalid(installReason("cannotRun", name, [["bundle", installReason("onlyFor", platforms)]]))

  const expand = (text: string): string =>
    text
      .replaceAll(blank(FOLDER), () => folder)
      .replace(/\$\{(\w+|\/)\}/g, (variable, key: string) => {
        const userFolder = USER_FOLDERS.get(key)
        if (userFolder !== undefined) return path.join(userHome, userFolder)
        return key === "__dirname" ? folder : key === "/" || key === "pathSeparator" ? path.sep : variable
      })
  const inputs = Object.entries(manifest.user_config ?? {}).map(([key, setting]) => inputOf(key, setting, expand))
  const templateOf = (text: string): Template =>
    expand(text)
      .split("\0")
      .map((part, at) => (at % 2 ? { input: inputName(part) } : part))
      .filter((part) => part !== "")
  /** An empty word keeps the place of a setting that was left out, so that a flag before it does not take the next. */
  function argumentOf(text: string): Argument {
    const word = templateOf(text)
    const [only] = word.length === 1 ? inputs.filter((input) => text === blank(input.name)) : []
    return { words: [word], otherwise: only && !only.repeated ? [""] : [] }
  }

  const command = expand(launch.command)
  const isNode = /^node(?:\.exe)?$/i.test(command)
  const program = isNode ? "${hostNode}" : yield* programOf(command, folder)
  if (!program)
    return yield* invalid(
      installReason("cannotRun", name, [["bundle", installReason("needsCommand", oneLine(command))]]),
    )

  // In DSH Desktop the host's Node is Electron, which acts as Node only with this switch.
  const env = Record.map(isNode ? { ...launch.env, ELECTRON_RUN_AS_NODE: "1" } : (launch.env ?? {}), templateOf)
  const target = { command: program, args: (launch.args ?? []).map(argumentOf), env, cwd: folder }
  const node = isNode ? runtimes?.node : undefined
  const isOtherNode = node && !satisfies(process.versions.node, node.replaceAll(",", " "))
  return {
    recipe: { inputs, target, description: oneLine(manifest.description), pin: folder },
    warnings: isOtherNode ? [installReason("otherNode", oneLine(node, 40), process.versions.node)] : [],
  } satisfies Prepared
})
