import { once } from "node:events"
import path from "node:path"
import { text } from "node:stream/consumers"
import { spawn } from "cross-spawn"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import { StringMap, Strings } from "../../../domain/entry.ts"
import { digest } from "../../../services/digest.ts"
import { addedBySettings, pathVariable, type Variables } from "../../../services/packages/variables.ts"
import { textOf } from "./disk.ts"

/** npm, as one entry would run it. */
export interface Npm {
  readonly program: string
  readonly flags: ReadonlyArray<string>
  readonly cwd: string
  readonly variables: Variables
}

/** What npm's settings come to for one entry. It holds for every package, and every folder with the same .npmrc. */
export const Setup = Schema.Struct({
  /** What npx adds to a program's variables. */
  added: StringMap,
  toolsFolder: Schema.String,
  cache: Schema.String,
  globalPrefix: Schema.String,
  /** By scope, with the usual one under "". None has credentials. */
  registries: StringMap,
  /** A setting changes what npx runs or how, in a way that only npx knows. */
  isUnusual: Schema.Boolean,
  /** The files that this was learnt from, and their `stampOf`. */
  files: Strings,
  stamp: Schema.String,
})
export type Setup = typeof Setup.Type

const LIMIT_MS = 60_000
const PRINT_VARIABLES = String.raw`console.log("\n" + JSON.stringify(process.env))`
const UNUSUAL = ["package", "call", "script-shell", "workspace", "workspaces", "global"]

const decodeSeen = Schema.decodeUnknownSync(Schema.fromJsonString(StringMap))
const decodeConfig = Schema.decodeUnknownSync(Schema.fromJsonString(Schema.Record(Schema.String, Schema.Unknown)))

/** Credentials stand in lines of their own, and decide nothing about what runs. */
const settingsIn = (file: string): string => (textOf(file) ?? "").replace(/^\s*(?:\/\/|_).*\n?/gm, "")

/** Differs when one of the files does, or a variable that it refers to. */
export function stampOf(files: ReadonlyArray<string>, variables: Variables): string {
  const texts = files.map(settingsIn)
  return digest([texts, [...texts.join().matchAll(/\$\{([^{}?]+)\??\}/g)].map(([, name = ""]) => variables[name])])
}

async function ask({ program, flags, cwd, variables }: Npm, args: ReadonlyArray<string>, input = ""): Promise<string> {
  const child = spawn(program, [...args, ...flags], { cwd, env: variables, timeout: LIMIT_MS, windowsHide: true })
  child.stdin.on("error", () => {}).end(input)
  const [output, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")])
  if (code !== 0) throw new Error(`npm ${args[0]} ended with ${code ?? "a timeout"}. ${errors}`)
  return output
}

function withoutCredentials(registry: string): string {
  const { origin, pathname } = new URL(registry)
  return origin + pathname.replace(/\/?$/, "/")
}

/** Has npm run a program that prints its variables, and list its settings. Neither uses the network. */
export async function survey(npm: Npm, projectNpmrc: string): Promise<Setup> {
  const [printed, listed] = await Promise.all([
    ask(npm, ["exec", "--call=node"], PRINT_VARIABLES),
    ask(npm, ["config", "list", "--json"]),
  ])
  const seen = decodeSeen(printed.split("\n").findLast((line) => line.startsWith("{")))
  const config = decodeConfig(listed)
  const exported = Record.mapKeys(seen, (name) => name.toLowerCase())
  function setting(name: string): string {
    const value = config[name] ?? exported[`npm_config_${name}`]
    if (!Predicate.isString(value)) throw new Error(`npm does not tell its ${name}`)
    return value
  }

  const npmrcs = [projectNpmrc, setting("userconfig"), setting("globalconfig")]
  const declared = [...npmrcs.map(settingsIn), ...Object.keys(npm.variables)].join("\n")
  const scopes = [...declared.matchAll(/^\s*(?:npm_config_)?(@[\w.-]+):registry/gim)].map(([, scope = ""]) => scope)
  // npm does not list an address that has credentials in it.
  const listedScopes = scopes.filter((scope) => `${scope}:registry` in config)
  const registries = Object.fromEntries(listedScopes.map((scope) => [scope, setting(`${scope}:registry`)]))

  const onPath = pathVariable(seen, process.platform)[1].split(path.delimiter)
  const toolsFolder = onPath.find((folder) => path.basename(folder) === "node-gyp-bin") ?? ""
  const files = [...npmrcs, path.resolve(exported["npm_execpath"] ?? "", "../../package.json")]
  return {
    added: addedBySettings(npm.variables, seen),
    toolsFolder,
    cache: setting("cache"),
    globalPrefix: setting("prefix"),
    registries: Record.map({ ...registries, "": setting("registry") }, withoutCredentials),
    isUnusual:
      !toolsFolder ||
      listedScopes.length < scopes.length ||
      UNUSUAL.some((name) => [config[name]].flat().some(Boolean)),
    files,
    stamp: stampOf(files, npm.variables),
  }
}
