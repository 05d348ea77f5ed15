import path from "node:path"
import * as Effect from "effect/Effect"
import type { ConfigScope, Source } from "../../domain/overview.ts"
import type { Environment } from "../ports/environment.ts"
import type { Files } from "../ports/files.ts"

export interface ConfigLayer {
  readonly source: Source
  readonly scope: ConfigScope
  readonly file: string
  /** `mcp-json` is shared with other clients, so it is never written. */
  readonly kind: "yml" | "json" | "mcp-json" | "plugins" | "connections"
}

export const isWritable = ({ kind }: ConfigLayer): boolean => kind === "yml" || kind === "json"

/** `file` is where connections are stored. They rank above every other layer. */
export const connectionsLayer = (file: string): ConfigLayer => ({
  source: "connection",
  scope: "user",
  kind: "connections",
  file,
})

export const PROFILE_NAME = /^[A-Za-z0-9][A-Za-z0-9._-]*$/

export function profileOf({ profile, variables }: Environment["Service"]): string | undefined {
  return [profile, variables["DSH_MCP_PROFILE"]].find((name) => name !== undefined && PROFILE_NAME.test(name))
}

/** Where servers are declared for a project, first wins. */
export function layersOf(environment: Environment["Service"], root: string): ReadonlyArray<ConfigLayer> {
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
  const { home, variables } = environment
  const own = path.join(root, ".dsh")
  const profile = profileOf(environment)
  return [
    layer("dsh-project", "project", "yml", own, "mcp.yml"),
    layer("dsh-project-json", "project", "json", own, "mcp.json"),
    ...(variables["DSH_MCP_IGNORE_MCP_JSON"] === "1"
      ? []
      : [layer("cc-project", "project", "mcp-json", root, ".mcp.json")]),
    layer("project-plugin", "project", "plugins", own, "mcp-plugins"),
    ...(profile
      ? [
          layer("dsh-profile-user-yml", "profile", "yml", home, "profiles", profile, "mcp.yml"),
          layer("dsh-profile-user", "profile", "json", home, "profiles", profile, "mcp.json"),
        ]
      : []),
    layer("dsh-user-yml", "user", "yml", home, "mcp.yml"),
    layer("dsh-user", "user", "json", home, "mcp.json"),
    layer("user-plugin", "user", "plugins", home, "mcp-plugins"),
  ]
}

/** The nearest folder with `.git` at or above `cwd`, else `cwd`, as a canonical path. */
export const projectRoot = Effect.fnUntraced(function* (files: Files["Service"], cwd: string) {
  const start = yield* files.realPath(cwd)
  for (let folder = start; ; folder = path.dirname(folder)) {
    if (yield* files.stat(path.join(folder, ".git"))) return folder
    if (folder === path.dirname(folder)) return start
  }
})
