import path from "node:path"
import * as Effect from "effect/Effect"
import type { ConfigScope, Source } from "../../domain/overview.ts"
import { digest } from "../digest.ts"
import { Environment, soleConfigOf } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { repositoryOf } from "./repository.ts"

export interface ConfigLayer {
  readonly source: Source
  readonly scope: ConfigScope
  readonly file: string
  /** `shared` is read by other clients too, as `.mcp.json` is, so it is never written. */
  readonly kind: "yml" | "json" | "shared" | "plugins" | "connections"
}

export const isWritable = ({ kind }: ConfigLayer): boolean => kind === "yml" || kind === "json"

/** Its entries exist in one project only. Those of the `project` scope come with the repository, and need approval. */
export const isForOneProject = ({ scope }: ConfigLayer): boolean => scope === "project" || scope === "local"

/** Its entries may use the project's secrets and packages. A file that `DSH_MCP_CONFIG` names stands in for the project's. */
export const speaksForProject = (layer: ConfigLayer): boolean =>
  isForOneProject(layer) || layer.source === "sole-config"

const layer = (
  source: Source,
  scope: ConfigScope,
  kind: ConfigLayer["kind"],
  ...parts: Array<string>
): ConfigLayer => ({
  source,
  scope,
  kind,
  file: path.join(...parts),
})

/** `file` is where connections are stored. They rank above every other layer. */
export const connectionsLayer = (file: string): ConfigLayer => layer("connection", "user", "connections", file)

export const PROFILE_NAME = /^[A-Za-z0-9][A-Za-z0-9._-]*$/

export function profileOf({ profile, variables }: Environment["Service"]): string | undefined {
  return [profile, variables["DSH_MCP_PROFILE"]].find((name) => name !== undefined && PROFILE_NAME.test(name))
}

export const listProfiles = Effect.gen(function* () {
  const names = yield* (yield* Files).list(path.join((yield* Environment).home, "profiles"))
  return names.filter((name) => PROFILE_NAME.test(name) && name !== "node_modules")
})

export const profileLayers = (home: string, profile: string): ReadonlyArray<ConfigLayer> => [
  layer("dsh-profile-user-yml", "profile", "yml", home, "profiles", profile, "mcp.yml"),
  layer("dsh-profile-user", "profile", "json", home, "profiles", profile, "mcp.json"),
]

/** It holds a folder for each project. */
export const localFolder = (home: string): string => path.join(home, "mcp-local")

export const localLayer = (home: string, folder: string): ConfigLayer =>
  layer("local", "local", "json", localFolder(home), folder, "mcp.json")

function soleLayer(file: string): ConfigLayer {
  const isJson = file.endsWith(".json") && path.basename(file) !== ".mcp.json"
  return layer("sole-config", "user", /\.ya?ml$/.test(file) ? "yml" : isJson ? "json" : "shared", file)
}

/** Where servers are declared for a project, first wins. */
export const layersOf = Effect.fnUntraced(function* (
  root: string,
): Effect.fn.Return<ReadonlyArray<ConfigLayer>, never, Environment | Files> {
  const environment = yield* Environment
  const files = yield* Files
  const { home, variables } = environment
  const sole = soleConfigOf(environment)
  if (sole) return [soleLayer(sole)]

  const profile = profileOf(environment)
  const usersOwn = [
    ...(profile ? profileLayers(home, profile) : []),
    layer("dsh-user-yml", "user", "yml", home, "mcp.yml"),
    layer("dsh-user", "user", "json", home, "mcp.json"),
    layer("user-plugin", "user", "plugins", home, "mcp-plugins"),
  ]
  // In the user's own folder, `<root>/.dsh` is the home. Its files act on every project, so they are no project's.
  const own = path.join(root, ".dsh")
  const isHome = (yield* files.realPath(own)) === (yield* files.realPath(home))
  const ofProject = [
    layer("dsh-project", "project", "yml", own, "mcp.yml"),
    layer("dsh-project-json", "project", "json", own, "mcp.json"),
    layer("cc-project", "project", "shared", root, ".mcp.json"),
    layer("project-plugin", "project", "plugins", own, "mcp-plugins"),
  ].filter(({ kind }) => (kind === "shared" ? variables["DSH_MCP_IGNORE_MCP_JSON"] !== "1" : !isHome))

  const repository = yield* repositoryOf(files, root)
  const folder = `${path.basename(repository).slice(0, 40)}-${digest(repository).slice(0, 12)}`
  return [localLayer(home, folder), ...ofProject, ...usersOwn]
})
