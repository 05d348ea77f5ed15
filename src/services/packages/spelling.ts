// The usual ways to write "run this package". Whatever is not understood in full is left to npx.

/** A package of a registry. */
export interface Wanted {
  /** As typed, which is how npx names its folder. */
  readonly spec: string
  readonly name: string
  readonly isExact: boolean
}

export interface NpxCommand {
  /** The `cmd` that it is wrapped in. */
  readonly shell: string | undefined
  /** npx or npm, as typed. */
  readonly program: string
  /** `exec` for npm. */
  readonly subcommand: ReadonlyArray<string>
  /** npm's own, other than the packages. */
  readonly flags: ReadonlyArray<string>
  readonly packages: ReadonlyArray<Wanted>
  /** Named apart from the packages when these come from `--package`. */
  readonly bin: string | undefined
  /** The server's. */
  readonly args: ReadonlyArray<string>
}

const LAUNCHER = /(?:^|[\\/])(npx|npm)(?:\.cmd)?$/i
const CMD = /(?:^|[\\/])cmd(?:\.exe)?$/i
/** What cmd would read as more than text. */
const CMD_SYNTAX = /[%!&|<>^"\r\n]/

const SWITCH = /^(?:-y|--yes(?:=true)?|-q|--quiet|-s|--silent)$/
const SPEC = /^((?:@\w[\w.-]*\/)?[a-z\d][\w.-]*)(?:@([\w*^~<>=][\w.*^~<>=| +-]*))?$/i
/** npm reads these as a file, or as the value of the switch before them. */
const NOT_A_PACKAGE = /\.(?:tgz|tar|tar\.gz)$|^(?:true|false|null)$/i
const EXACT = /^[=v]*\d+\.\d+\.\d+(?:-[\w.-]+)?(?:\+[\w.-]+)?$/
const BIN = /^\w[\w.-]*$/

export function wanted(spec: string): Wanted | undefined {
  const [, name, selector = ""] = SPEC.exec(spec) ?? []
  return name && !NOT_A_PACKAGE.test(spec) ? { spec, name, isExact: EXACT.test(selector) } : undefined
}

/** The words that `cmd /c` runs. */
function behindCmd(args: ReadonlyArray<string>): ReadonlyArray<string> {
  const at = args.findIndex((arg) => !/^\/[dsq]$/i.test(arg))
  const words = args.slice(at + 1)
  if (args[at]?.toLowerCase() !== "/c" || words.some((word) => CMD_SYNTAX.test(word))) return []
  return words.length === 1 ? words.join("").trim().split(/\s+/) : words
}

/** npx takes flags up to the command. npm takes them up to `--`, so one among the server's words would be its own. */
function afterFlags(words: ReadonlyArray<string>, isNpm: boolean): ReadonlyArray<string> {
  if (words[0] === "--") return words.slice(1)
  if (!isNpm) return words
  const first = words.findIndex((word) => word.startsWith("-"))
  return first < 0 ? words : words[first] === "--" ? words.toSpliced(first, 1) : []
}

export function parseNpx(command: string, commandArgs: ReadonlyArray<string>): NpxCommand | undefined {
  const shell = CMD.test(command) ? command : undefined
  const [program = "", ...words] = shell ? behindCmd(commandArgs) : [command, ...commandArgs]
  const launcher = LAUNCHER.exec(program)?.[1]?.toLowerCase()
  const isNpm = launcher === "npm"
  const subcommand = words.splice(0, isNpm ? 1 : 0)
  if (!launcher || (isNpm && subcommand[0] !== "exec" && subcommand[0] !== "x")) return undefined

  const flags: Array<string> = []
  const specs: Array<string> = []
  while (words[0]?.startsWith("-") && words[0] !== "--") {
    const word = words.shift() ?? ""
    const [, name, inline] = /^(--package|--registry|-p)(?:=(.*))?$/.exec(word) ?? []
    const value = name && (inline ?? words.shift())
    if (SWITCH.test(word)) flags.push(word)
    // To npm, -p is --parseable.
    else if (!value || value.startsWith("-") || (isNpm && name === "-p")) return undefined
    else if (name === "--registry") flags.push(`${name}=${value}`)
    else specs.push(value)
  }

  const [first, ...args] = afterFlags(words, isNpm)
  if (first === undefined) return undefined
  const bin = specs.length > 0 ? first : undefined
  const packages = (bin ? specs : [first]).map(wanted)
  if (!packages.every((each) => each !== undefined) || (bin !== undefined && !BIN.test(bin))) return undefined
  return { shell, program, subcommand, flags, packages, bin, args }
}

export const packageFlags = ({ packages }: Pick<NpxCommand, "packages">): ReadonlyArray<string> =>
  packages.map(({ spec }) => `--package=${spec}`)

/** The arguments of the same command, with further flags for npm. */
export function withFlags(npx: NpxCommand, further: ReadonlyArray<string>): ReadonlyArray<string> {
  const what = npx.bin ? [...packageFlags(npx), "--", npx.bin] : ["--", ...npx.packages.map(({ spec }) => spec)]
  return [...npx.subcommand, ...npx.flags, ...further, ...what, ...npx.args]
}

/** For people. */
export const specsOf = ({ packages }: Pick<NpxCommand, "packages">): string =>
  packages.map(({ spec }) => spec).join(", ")
