import path from "node:path"
import { parseEnv } from "node:util"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import type { RemoteConfig, StdioConfig } from "../../domain/entry.ts"
import { Disabled, type FileError, invalid, MissingVariable, type ServerError } from "../../domain/errors.ts"
import type { Launch, ProcessLaunch, RemoteLaunch } from "../../domain/launch.ts"
import { DEFAULTS, LIMITS } from "../../domain/limits.ts"
import { isCredentialName, isHarmless, replaceSecrets } from "../../domain/secrets.ts"
import type { ValueSource, VariableSource } from "../../domain/secret-views.ts"
import { Role } from "../../domain/settings.ts"
import {
  expand,
  expandUrl,
  hasPlaceholder,
  headerParts,
  mapFields,
  variablesOf,
  withoutUnset,
} from "../../domain/variables.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import { digest } from "../digest.ts"
import { HostCredentials } from "../ports/credentials.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { Redactor } from "../secrets/redactor.ts"
import { type Owner, secretsOf, Vault } from "../secrets/vault.ts"
import { isForOneProject, speaksForProject } from "./layers.ts"
import { repositoryOf } from "./repository.ts"
import { type Declared, logIdOf, reviewKeyOf, shareOf, type UpstreamSpec } from "./server.ts"

/** Whoever keeps a result passes a reader that notes the files which it was read from. */
export type ReadFile = (file: string) => Effect.Effect<string | undefined, FileError>

/** A variable with a bland name may still hold a secret, unless it is a word, a number or an address. */
const mayBeSecret = (value: string): boolean =>
  value.length >= 8 && !/^(?:[a-z]+|[\d.:]+|https?:\/\/.*|[\w-]+(?:\.[\w-]+)+)$/.test(value)

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/
const HEADER_TEXT = /^[\t -~\xa0-\xff]*$/

const remoteLaunch = Effect.fnUntraced(function* (typed: RemoteConfig, expandText: (text: string) => string) {
  const config = mapFields(typed, expandText)
  const url = URL.parse(expandUrl(typed.url, expandText))
  if (!url || !/^https?:$/.test(url.protocol)) {
    return yield* invalid(entryReason("notHttp"))
  }
  const headers = Record.map(typed.headers ?? {}, (value) => headerParts(value, (part) => expandText(part)))
  for (const [name, parts] of Object.entries(headers)) {
    if (HEADER_NAME.test(name) && parts.filter(Predicate.isString).every((part) => HEADER_TEXT.test(part))) continue
    return yield* invalid(entryReason("badHeader", name))
  }
  // fetch refuses credentials in a URL, so they travel as the header that they stand for.
  const user = url.username || url.password ? unescape(`${url.username}:${url.password}`) : undefined
  url.username = url.password = ""
  return {
    kind: "remote",
    type: config.type,
    url: url.href,
    headers: { ...(user && { Authorization: [`Basic ${btoa(user)}`] }), ...headers },
    oauth: config.oauth ?? {},
  } satisfies RemoteLaunch
})

/** A project's own entry stays in that project, whoever shares it there. */
const runsFor = (declared: Declared, root: string): string | undefined =>
  !isForOneProject(declared.layer) && shareOf(declared) === "all" ? undefined : root

/** A launch without what a user's server takes from the project, so that a new project can reuse its tool list. */
function inAnyProject({ layer, config }: Declared, launch: Launch, root: string): Launch {
  if (isForOneProject(layer) || launch.kind !== "process" || !("command" in config)) return launch
  const general = (text: string, typed = ""): string => (hasPlaceholder(typed) ? text.replaceAll(root, "<root>") : text)
  const args = launch.args.map((arg, at) => general(arg, config.args?.[at]))
  const env = Record.map(launch.env, (value, name) => general(value, config.env?.[name]))
  return { ...launch, args, env, cwd: config.cwd ? launch.cwd.replace(root, "<root>") : "" }
}

const make = Effect.gen(function* () {
  const environment = yield* Environment
  const role = yield* Role
  const files = yield* Files
  const vault = yield* Vault
  const credentials = yield* HostCredentials
  const redactor = yield* Redactor

  /** A project's entry reads the project's secret, then the environment, and only then what is the user's. */
  const lookUp = Effect.fnUntraced(function* (name: string, project: Owner) {
    // The vault may hold this name, and the environment an older value under it.
    const contents = yield* Effect.mapError(vault.read, ({ file, reason }) =>
      invalid(entryReason("vaultUnreadable", name, file, reason)),
    )
    const found = (from: ValueSource, values: Readonly<Record<string, string | undefined>>) => {
      const value = values[name]
      return Predicate.isString(value) && value !== "" ? { from, value } : undefined
    }
    const inEnvironment = found("environment", environment.variables)
    const stored =
      (project ? (found("project", secretsOf(contents, project)) ?? inEnvironment) : undefined) ??
      found("user", contents.secrets)
    if (stored) return stored
    const ofHost = found("host", { [name]: yield* credentials.resolve(name) })
    return ofHost && ofHost.value !== inEnvironment?.value ? ofHost : inEnvironment
  })

  const lookUpAll = Effect.fnUntraced(function* ({ config, layer }: Declared, root: string) {
    const names = variablesOf(config)
    const project = names.length > 0 && speaksForProject(layer) ? yield* repositoryOf(files, root) : undefined
    return yield* Effect.forEach(names, (name) => Effect.map(lookUp(name, project), (found) => ({ name, ...found })))
  })

  const unset = Effect.fnUntraced(function* (names: ReadonlyArray<string>, { layer }: Declared, root: string) {
    const here = speaksForProject(layer) ? undefined : yield* lookUp(names[0] ?? "", yield* repositoryOf(files, root))
    return yield* new MissingVariable({ names, ...(here?.from === "project" && { needsUserScope: true }) })
  })

  function learnVariables(variables: Iterable<readonly [string, string | undefined]>): void {
    for (const [name, value = ""] of variables) {
      const isNamed = isCredentialName(name)
      if (!isHarmless(value) && (isNamed || mayBeSecret(value))) redactor.learn([value], isNamed)
    }
  }

  const readEnvFile = Effect.fnUntraced(function* (file: string, readFile: ReadFile) {
    const text = yield* Effect.mapError(readFile(file), ({ reason }) =>
      invalid(entryReason("envFileUnreadable", file, reason)),
    )
    if (text === undefined) return yield* invalid(entryReason("envFileMissing", file))
    return Record.filter({ ...parseEnv(text.trimStart()) }, Predicate.isString)
  })

  const processLaunch = Effect.fnUntraced(function* (
    config: StdioConfig,
    base: string,
    envBase: string,
    readFile: ReadFile,
  ) {
    const fromFile = config.envFile ? yield* readEnvFile(path.resolve(envBase, config.envFile), readFile) : {}
    learnVariables(Object.entries(fromFile))
    const { command, args = [], env, cwd = "" } = config
    return {
      kind: "process",
      command,
      args,
      env: { ...fromFile, ...env },
      cwd: path.resolve(base, cwd),
    } satisfies ProcessLaunch
  })

  const launchOf = Effect.fnUntraced(function* (
    declared: Declared,
    root: string,
    readFile: ReadFile,
  ): Effect.fn.Return<Launch, ServerError> {
    const { name, layer } = declared
    const values = new Map((yield* lookUpAll(declared, root)).map((variable) => [variable.name, variable.value]))
    const config = withoutUnset(declared.config, values)
    const missing = new Set<string>()
    const places = { root, userHome: environment.userHome, separator: path.sep, node: process.execPath }
    const expandText = (text: string): string => expand(text, places, values, (variable) => missing.add(variable))
    const expanded = mapFields(config, expandText)
    if (missing.size > 0) return yield* unset([...missing], declared, root)

    learnVariables(values)
    replaceSecrets(expanded, (secret) => {
      redactor.learn([secret])
      return secret
    })

    const inProject = isForOneProject(layer)
    if ("url" in config) return yield* remoteLaunch(config, expandText)
    if ("command" in expanded) {
      // A user's entry reads no file of a project that was never approved, unless it asks for ${workspaceFolder}.
      const envBase = inProject ? root : environment.cwd
      const launch = yield* processLaunch(expanded, runsFor(declared, root) ?? environment.cwd, envBase, readFile)
      return expanded.cwd || speaksForProject(layer) ? launch : { ...launch, isGuest: true }
    }
    if ("plugin" in expanded) return { kind: "plugin", folder: expanded.plugin, code: expanded.code }
    if (!("docs" in expanded)) return yield* new Disabled({ server: name })
    return { kind: "docs", folder: path.resolve(inProject ? root : path.dirname(layer.file), expanded.docs) }
  })

  return {
    /** Where the value of each of its variables comes from. */
    sourcesOf: (declared: Declared, root: string): Effect.Effect<ReadonlyArray<VariableSource>> =>
      Effect.match(lookUpAll(declared, root), {
        onSuccess: (variables) => variables.map(({ name, from = "unset" }) => ({ name, from })),
        onFailure: () => variablesOf(declared.config).map((name) => ({ name, from: "unknown" })),
      }),

    resolve: Effect.fnUntraced(function* (
      declared: Declared,
      root: string,
      readFile: ReadFile = (file) => files.read(file, LIMITS.configBytes),
    ): Effect.fn.Return<UpstreamSpec, ServerError> {
      const { name, config, layer } = declared
      const launch = yield* launchOf(declared, root, readFile)
      const isConnection = layer.kind === "connections"
      const reconnect = { ...DEFAULTS.reconnect, ...config.reconnect }
      const supervision = {
        server: name,
        launch,
        reviewKey: launch.kind === "docs" ? undefined : reviewKeyOf(declared),
        project: runsFor(declared, root),
        share: shareOf(declared),
        mayKeepState: !isConnection && launch.kind !== "docs",
        root: config.roots ? root : undefined,
        startupTimeoutMs: config.startupTimeoutMs ?? DEFAULTS.startupTimeoutMs,
        idleTimeoutMs: config.idleTimeoutMs ?? DEFAULTS.idleTimeoutMs,
        staysUp: config.idleTimeoutMs === undefined && (launch.kind === "remote" || config.mode === "eager"),
        reconnect: { ...reconnect, enabled: role !== "command" && (isConnection || reconnect.enabled) },
        isConnection,
      }
      const catalogKey = digest([inAnyProject(declared, launch, root), config.roots === true])
      return {
        ...supervision,
        key: digest(supervision),
        catalogKey,
        entryId: declared.id,
        logId: logIdOf(declared, root),
      }
    }),
  }
})

/** Expands an entry's variables into what is really run. */
export class Resolver extends Context.Service<Resolver, Effect.Success<typeof make>>()("switchboard/Resolver") {
  static readonly layer = Layer.effect(Resolver, make)
}
