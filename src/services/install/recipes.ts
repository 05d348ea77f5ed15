import type { Reason } from "../../domain/reason.ts"
import type { Argument, Recipe } from "../../domain/recipe.ts"
import { installReason } from "../../domain/reasons/install.ts"
import type { ListedInput, Package, Remote } from "../registry/server-json.ts"
import { Inputs } from "./inputs.ts"
import type { PackageWay } from "./ways.ts"

export interface Prepared {
  readonly recipe: Recipe
  readonly warnings: ReadonlyArray<Reason>
  /** A bundle's hash. */
  readonly sha256?: string
}

const word = (text: string): Argument => ({ words: [[text]] })

/** What we put before the listing's own arguments. Listings often repeat it. */
const OPENINGS: Readonly<Record<string, ReadonlyArray<string>>> = {
  npx: ["-y"],
  pipx: ["run"],
  docker: ["run", "-i", "--rm"],
  podman: ["run", "-i", "--rm"],
}
const IMPLIED = new Set(["-y", "--yes", "run", "-i", "--interactive", "--rm"])

/** For these the user's own settings hold, such as a mirror. */
const PUBLIC_INDEX = /^https:\/\/(?:registry\.npmjs\.(?:org|com)|pypi\.org)(?:\/|$)/

function indexArguments({ kind, listed: { registryBaseUrl: url } }: PackageWay): ReadonlyArray<Argument> {
  if (!url || kind === "oci" || PUBLIC_INDEX.test(url)) return []
  return [word(kind === "npm" ? `--registry=${url}` : `--index-url=${url}`)]
}

/** Arguments that were written for another program, such as `python`, would mean something else to ours. */
function runtimeArguments({ program, listed }: PackageWay): ReadonlyArray<ListedInput> {
  const writtenFor = listed.runtimeHint || (program === "pipx" ? "uvx" : program)
  if (writtenFor !== program && !(writtenFor === "docker" && program === "podman")) return []
  return (listed.runtimeArguments ?? []).filter(({ name, value }) => !IMPLIED.has(name || value || ""))
}

const isPackage = ({ identifier }: Package, text: string | null | undefined): boolean =>
  text === identifier || ["@", "==", ":"].some((separator) => text?.startsWith(identifier + separator))

/** The listing's arguments for the program, and the package: at its exact version, wherever they name it. */
function runnerArguments(way: PackageWay, inputs: Inputs): ReadonlyArray<Argument> {
  const { listed, pin } = way
  const given = runtimeArguments(way)
  const isNamed = (each: ListedInput): boolean => each.type !== "positional" && Boolean(each.name)
  // As in `uvx --from package program`.
  const from = given.find((each) => isNamed(each) && isPackage(listed, each.value) && way.kind !== "oci")
  const others = given
    .filter((each) => from || !isPackage(listed, each.value))
    .map((each) => inputs.argument(each === from ? { ...each, value: pin } : each))
  if (!from) return [...others, word(pin)]
  const namesProgram = given.slice(given.indexOf(from)).some((each) => !isNamed(each))
  return namesProgram ? others : [...others, word(listed.identifier.replace(/^@.*\/|\[.*/, ""))]
}

export function packageRecipe(way: PackageWay, description: string): Prepared {
  const { kind, listed, program, pin } = way
  const inputs = new Inputs()
  const env = inputs.templates(listed.environmentVariables)
  // By name only, which keeps the values off the command line.
  const intoContainer = Object.entries(kind === "oci" ? env : {}).map(([name, needs]) => ({
    words: [["-e"], [name]],
    needs,
  }))
  const args = [
    ...(OPENINGS[program] ?? []).map(word),
    ...indexArguments(way),
    ...intoContainer,
    ...runnerArguments(way, inputs),
    ...(listed.packageArguments ?? []).map((each) => inputs.argument(each)),
  ]
  const warnings = [
    ...(kind === "oci" && !/:(?!latest$)[^/]+$/.test(pin) ? [installReason("movingTag")] : []),
    ...(listed.fileSha256 ? [installReason("hashUnchecked", program)] : []),
  ]
  return { recipe: { inputs: inputs.all, target: { command: program, args, env }, description, pin }, warnings }
}

export function remoteRecipe({ type, url, headers, variables }: Remote, description: string): Prepared {
  const inputs = new Inputs()
  const target = {
    type: type === "sse" ? "sse" : "http",
    url: inputs.template("url", { value: url, variables, isRequired: true }, true),
    headers: inputs.templates(headers),
  } as const
  const isPlain = /^http:\/\/(?!localhost[:/]|127\.0\.0\.1[:/])/.test(url)
  return { recipe: { inputs: inputs.all, target, description }, warnings: isPlain ? [installReason("plainHttp")] : [] }
}
