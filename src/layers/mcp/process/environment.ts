import path from "node:path"
import type { ProcessLaunch } from "../../../domain/launch.ts"
import { replaceInText } from "../../../domain/secrets.ts"
import type { Environment } from "../../../services/ports/environment.ts"

type Variable = readonly [name: string, value: string | undefined]

/**
 * The names that the host withholds from every child of its own, and DSH Desktop's switch that makes Electron act as
 * Node. With that, a server's own Electron program would not open.
 */
const WITHHELD = /KEY|PASSWORD|SECRET|TOKEN|^DSH_|^ELECTRON_RUN_AS_NODE$/i

/** Git refuses to run if one of these numbered settings lacks its other half. */
const GIT_SETTING = /^GIT_CONFIG_(?:COUNT|(?:KEY|VALUE)_\d+)$/i

/** Python otherwise uses the system's code page for its pipes, and the protocol is UTF-8. */
const PYTHON = { PYTHONUTF8: "1", PYTHONIOENCODING: "utf-8" }

const PYTHON_MODULE = /(?:^|[\s\\/])py(?:thon[\d.]*)?(?:\.exe)?(?: -[XW] \S+| -\S+)* -[uBO]*m /i

/** Windows would look for programs in a guest's folder first, and `python -m` for modules. */
const guestVariables = ({ command, args }: ProcessLaunch, platform: NodeJS.Platform): Record<string, string> => ({
  ...(platform === "win32" && { NoDefaultCurrentDirectoryInExePath: "1" }),
  // Not for a script, which would no longer find the modules beside it.
  ...(PYTHON_MODULE.test([command, ...args].join(" ")) && { PYTHONSAFEPATH: "1" }),
})

const holdsCredential = (text: string = ""): boolean =>
  /extraheader|password|token|:\/\/(?!git@)[^/]*@/i.test(text) || replaceInText(text, () => "") !== text

/** Git's settings, numbered anew without those that hold a credential. */
function gitSettings(variables: Environment["Service"]["variables"]): ReadonlyArray<Variable> {
  const count = Math.min(Number(variables["GIT_CONFIG_COUNT"]), Object.keys(variables).length)
  const kept = Array.from({ length: count }, (_, at) => [
    variables[`GIT_CONFIG_KEY_${at}`],
    variables[`GIT_CONFIG_VALUE_${at}`],
  ]).filter(([key, value]) => key && !holdsCredential(key) && !holdsCredential(value))
  const numbered = kept.flatMap(([key, value = ""], at): Array<Variable> => [
    [`GIT_CONFIG_KEY_${at}`, key],
    [`GIT_CONFIG_VALUE_${at}`, value],
  ])
  return kept.length > 0 ? [["GIT_CONFIG_COUNT", String(kept.length)], ...numbered] : []
}

/** The variables of a server: ours without their secrets, then what it needs to run, then the entry's own. */
export function childEnvironment(
  { variables, platform }: Environment["Service"],
  launch: ProcessLaunch,
): NodeJS.ProcessEnv {
  const { command, env, isGuest } = launch
  const fold = (name: string): string => (platform === "win32" ? name.toUpperCase() : name)
  const inherited = Object.entries(variables).filter(([name]) => !WITHHELD.test(name) && !GIT_SETTING.test(name))
  const all: ReadonlyArray<Variable> = [
    ...inherited,
    ...gitSettings(variables),
    ...Object.entries(PYTHON),
    ...Object.entries(isGuest ? guestVariables(launch, platform) : {}),
    ...Object.entries(env),
  ]
  const byName = new Map(all.map((variable) => [fold(variable[0]), variable]))

  // A script such as nvm's `npx` looks for its runtime on PATH, and the right one is beside it.
  const [name, value] = byName.get("PATH") ?? ["PATH", undefined]
  const folders = value?.split(path.delimiter).filter(Boolean) ?? []
  const beside = path.dirname(command)
  if (path.isAbsolute(command) && !folders.includes(beside)) {
    const isOwn = Object.hasOwn(env, name)
    byName.set("PATH", [name, (isOwn ? [...folders, beside] : [beside, ...folders]).join(path.delimiter)])
  }
  return Object.fromEntries(byName.values())
}
