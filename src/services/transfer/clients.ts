import path from "node:path"
import * as Effect from "effect/Effect"
import { CLIENT_IDS, CLIENT_LABELS, type ClientId } from "../../domain/client-ids.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { type Dialect, DIALECTS } from "../config/dialect.ts"

/** Another client's config file. */
export interface ClientFile {
  readonly client: ClientId
  readonly label: string
  readonly file: string
  readonly level: "user" | "project"
  readonly dialect: Dialect
  /** The project that it belongs to, if that is not the current one. */
  readonly root?: string
}

interface Folders {
  readonly home: string
  /** Where desktop apps keep their settings on this platform. */
  readonly apps: string
  /** `~/.config`, which some programs use on every platform. */
  readonly config: string
  /** The settings folders of VS Code and its forks, any of which can hold an extension's data. */
  readonly editors: ReadonlyArray<string>
  /** The private copies of `apps` that Claude has when it is installed as a Windows package. */
  readonly claudePackages: ReadonlyArray<string>
  /** Where an administrator's settings for every user are. */
  readonly system: (linux: string, elsewhere: string) => string
  readonly variables: Environment["Service"]["variables"]
}

interface Client {
  readonly dialect?: Dialect
  readonly user: (folders: Folders) => ReadonlyArray<string>
  /** Relative to a project's root. */
  readonly project?: ReadonlyArray<string>
  /** The name of its user file, where no other program's has it. */
  readonly telltale?: string
  /** The files that may restrict a server of any of its files, the weakest first. `*` is any name. */
  readonly userSettings?: (folders: Folders) => ReadonlyArray<string>
  readonly projectSettings?: ReadonlyArray<string>
}

const VSCODE_EDITIONS = ["Code", "Code - Insiders", "VSCodium"]
const codexFile = ({ home, variables }: Folders) => [`${variables["CODEX_HOME"] || `${home}/.codex`}/config.toml`]
const copilotHome = ({ home, variables }: Folders) => variables["COPILOT_HOME"] || `${home}/.copilot`
const zedFiles = ({ config, apps }: Folders) => [`${config}/zed/settings.json`, `${apps}/Zed/settings.json`]

export const CLIENTS: Readonly<Record<ClientId, Client>> = {
  "claude-code": {
    dialect: DIALECTS.milliseconds,
    user: ({ home, variables }) => [`${variables["CLAUDE_CONFIG_DIR"] || home}/.claude.json`],
    project: [".mcp.json"],
    telltale: ".claude.json",
    userSettings: ({ home, variables: { CLAUDE_CONFIG_DIR: moved }, system }) => [
      `${moved || home}/.claude.json`,
      `${moved || `${home}/.claude`}/settings.json`,
      `${system("claude-code", "ClaudeCode")}/managed-settings.json`,
    ],
    projectSettings: [".claude/settings.json", ".claude/settings.local.json"],
  },
  "claude-desktop": {
    user: ({ apps, claudePackages }) =>
      [...claudePackages, apps].map((folder) => `${folder}/Claude/claude_desktop_config.json`),
    telltale: "claude_desktop_config.json",
  },
  cursor: {
    user: ({ home }) => [`${home}/.cursor/mcp.json`],
    project: [".cursor/mcp.json"],
    userSettings: ({ home, config, variables }) =>
      [variables["CURSOR_CONFIG_DIR"] || `${home}/.cursor`, `${config}/cursor`].map(
        (folder) => `${folder}/cli-config.json`,
      ),
    projectSettings: [".cursor/cli.json"],
  },
  vscode: {
    dialect: DIALECTS.vscode,
    user: ({ apps }) =>
      VSCODE_EDITIONS.flatMap((edition) => [
        `${apps}/${edition}/User/mcp.json`,
        `${apps}/${edition}/User/settings.json`,
      ]),
    project: [".vscode/mcp.json"],
    userSettings: ({ apps }) => VSCODE_EDITIONS.map((edition) => `${apps}/${edition}/User/settings.json`),
    projectSettings: [".vscode/settings.json"],
  },
  copilot: {
    dialect: DIALECTS.milliseconds,
    user: (folders) => [`${copilotHome(folders)}/mcp-config.json`],
    userSettings: (folders) => ["config.json", "settings.json"].map((name) => `${copilotHome(folders)}/${name}`),
  },
  codex: {
    dialect: DIALECTS.codex,
    user: codexFile,
    project: [".codex/config.toml"],
    userSettings: codexFile,
    projectSettings: [".codex/config.toml"],
  },
  gemini: {
    dialect: DIALECTS.gemini,
    user: ({ home }) => [`${home}/.gemini/settings.json`],
    project: [".gemini/settings.json"],
    userSettings: ({ home }) =>
      ["settings.json", "mcp-server-enablement.json", "policies/*.toml"].map((name) => `${home}/.gemini/${name}`),
    projectSettings: [".gemini/settings.json"],
  },
  opencode: {
    dialect: DIALECTS.opencode,
    user: ({ config }) => [`${config}/opencode/opencode.jsonc`, `${config}/opencode/opencode.json`],
    project: ["opencode.jsonc", "opencode.json"],
    userSettings: ({ config }) => [`${config}/opencode/opencode.json`, `${config}/opencode/opencode.jsonc`],
    projectSettings: ["opencode.json", "opencode.jsonc"],
  },
  windsurf: {
    user: ({ home, config, apps }) =>
      [`${config}/devin`, `${apps}/devin`, `${home}/.codeium/windsurf`, `${home}/.codeium`].map(
        (folder) => `${folder}/mcp_config.json`,
      ),
  },
  cline: {
    dialect: DIALECTS.cline,
    user: ({ home, editors }) =>
      [...editors.map((editor) => `${editor}/globalStorage/saoudrizwan.claude-dev`), `${home}/.cline/data`].map(
        (folder) => `${folder}/settings/cline_mcp_settings.json`,
      ),
    telltale: "cline_mcp_settings.json",
  },
  roo: {
    dialect: DIALECTS.seconds,
    user: ({ editors }) =>
      editors.map((editor) => `${editor}/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json`),
    project: [".roo/mcp.json"],
  },
  zed: {
    dialect: DIALECTS.seconds,
    user: zedFiles,
    project: [".zed/settings.json"],
    userSettings: zedFiles,
  },
}

const findFolders = Effect.gen(function* (): Effect.gen.Return<Folders, never, Files | Environment> {
  const { userHome: home, platform, variables } = yield* Environment
  const config = variables["XDG_CONFIG_HOME"] || `${home}/.config`
  const roaming = variables["APPDATA"] || `${home}/AppData/Roaming`
  const apps = platform === "win32" ? roaming : platform === "darwin" ? `${home}/Library/Application Support` : config
  const packages = `${variables["LOCALAPPDATA"] || `${home}/AppData/Local`}/Packages`
  // This only looks for files to offer, and the user can still name one.
  const installed = platform === "win32" ? yield* Effect.orElseSucceed((yield* Files).list(packages), () => []) : []
  return {
    home,
    apps,
    config,
    editors: [...VSCODE_EDITIONS, "Cursor", "Windsurf"].map((name) => `${apps}/${name}/User`),
    claudePackages: installed
      .filter((name) => name.startsWith("Claude_"))
      .map((name) => `${packages}/${name}/LocalCache/Roaming`),
    system: (linux, elsewhere) =>
      platform === "win32"
        ? `${variables["ProgramFiles"] || "C:/Program Files"}/${elsewhere}`
        : platform === "darwin"
          ? `/Library/Application Support/${elsewhere}`
          : `/etc/${linux}`,
    variables,
  }
})

function filesOf(level: ClientFile["level"], pathsOf: (client: Client) => ReadonlyArray<string>): Array<ClientFile> {
  return CLIENT_IDS.flatMap((client) => {
    const [label, { dialect = {} }] = [CLIENT_LABELS[client], CLIENTS[client]]
    return pathsOf(CLIENTS[client]).map((file) => ({ client, label, file: path.normalize(file), level, dialect }))
  })
}

/** By real path. A file that is both, as when the project is the user's folder, is the user's. */
const existingFiles = Effect.fnUntraced(function* (root: string) {
  const files = yield* Files
  const folders = yield* findFolders
  const candidates = [
    ...filesOf("project", ({ project = [] }) => project.map((file) => path.join(root, file))),
    ...filesOf("user", ({ user }) => user(folders)),
  ]
  const found = new Map<string, ClientFile>()
  for (const candidate of candidates) {
    const info = yield* files.stat(candidate.file)
    if (info && !info.isDirectory) found.set(yield* files.realPath(candidate.file), candidate)
  }
  return found
})

/** The clients' files on this machine, a project's first. `.mcp.json` is left out: it is read where it is. */
export const findClientFiles = (root: string): Effect.Effect<ReadonlyArray<ClientFile>, never, Files | Environment> =>
  Effect.map(existingFiles(root), (found) =>
    [...found.values()].filter(({ file }) => path.basename(file) !== ".mcp.json"),
  )

/** Whose file a path is: by where it lies or, for a copy or another project's file, by how it ends. */
export const identifyFile = Effect.fnUntraced(function* (
  file: string,
  root: string,
): Effect.fn.Return<ClientFile | undefined, never, Files | Environment> {
  const absolute = path.resolve((yield* Environment).cwd, file)
  const endings = [
    ...filesOf("user", ({ telltale }) => (telltale ? [telltale] : [])),
    ...filesOf("project", ({ project = [] }) => project),
  ]
  const known = (yield* existingFiles(root)).get(yield* (yield* Files).realPath(absolute))
  if (known) return known
  const alike = endings.find((ending) => absolute.endsWith(path.sep + ending.file))
  if (alike?.level !== "project") return alike && { ...alike, file: absolute }
  return { ...alike, file: absolute, root: absolute.slice(0, -alike.file.length - 1) }
})

/** The files that may restrict a client's servers, the weakest first. Without a root, only the user's. */
export const settingsFilesOf = Effect.fnUntraced(function* (client: ClientId, root: string | undefined) {
  const files = yield* Files
  const { userSettings, projectSettings = [] } = CLIENTS[client]
  const patterns = [
    ...(userSettings?.(yield* findFolders) ?? []),
    ...(root === undefined ? [] : projectSettings.map((file) => path.join(root, file))),
  ].map((file) => path.normalize(file))
  const found = yield* Effect.forEach(new Set(patterns), (pattern) => {
    const { dir, name, ext } = path.parse(pattern)
    if (name !== "*") return Effect.succeed([pattern])
    return Effect.map(files.list(dir), (names) =>
      names.filter((each) => each.endsWith(ext)).map((each) => path.join(dir, each)),
    )
  })
  return found.flat()
})
