import type { Syntax } from "./variables.ts"
import { byName, ifOff, program, some, typeOf, type Writer } from "./writer.ts"

// The files of editors and desktop apps.

const NO_VARIABLES: Syntax = { spell: () => undefined }
const ENV_PREFIX: Syntax = { spell: (name) => `\${env:${name}}` }

const alike = (...names: ReadonlyArray<string>): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, `\${${name}}`]))
const EDITOR_VARIABLES = alike("workspaceFolder", "workspaceFolderBasename", "userHome", "pathSeparator", "/")

export const claudeDesktop: Writer = {
  file: "claude_desktop_config.json",
  variables: NO_VARIABLES,
  lacks: ["streamable-http", "sse"],
  write: (servers) => ({ mcpServers: byName(servers, ({ config }) => ("command" in config ? program(config) : {})) }),
}

export const cursor: Writer = {
  file: "mcp.json",
  variables: { ...ENV_PREFIX, builtIn: EDITOR_VARIABLES },
  write: (servers) => ({
    mcpServers: byName(servers, ({ config }) => {
      if ("command" in config) return { type: "stdio", ...program(config), envFile: config.envFile }
      const { clientId, clientSecret, scopes } = config.oauth || {}
      const auth = clientId && { CLIENT_ID: clientId, CLIENT_SECRET: clientSecret, scopes }
      return { type: typeOf(config), url: config.url, headers: config.headers, auth }
    }),
  }),
}

export const vscode: Writer = {
  file: "mcp.json",
  variables: { ...ENV_PREFIX, builtIn: EDITOR_VARIABLES, mayBeUnset: true, hasInputs: true },
  write: (servers) => ({
    servers: byName(servers, ({ config }) =>
      "command" in config
        ? { type: "stdio", ...program(config), envFile: config.envFile, cwd: config.cwd }
        : {
            type: typeOf(config),
            url: config.url,
            headers: config.headers,
            oauth: { clientId: (config.oauth || {}).clientId },
          },
    ),
    inputs: some(
      Array.from(new Map(servers.flatMap(({ inputs }) => [...inputs])), ([id, fallback]) => ({
        type: "promptString",
        id,
        description: id,
        ...(fallback === undefined ? { password: true } : { default: fallback }),
      })),
    ),
  }),
}

export const windsurf: Writer = {
  file: "mcp_config.json",
  variables: ENV_PREFIX,
  hasSwitch: true,
  write: (servers) => ({
    mcpServers: byName(servers, ({ config, tools }) => ({
      ...("command" in config ? program(config) : { serverUrl: config.url, headers: config.headers }),
      disabled: ifOff(config, true),
      disabledTools: some(tools.hidden),
    })),
  }),
}

/** Cline and Roo Code take a limit of 1 to 3600 seconds. */
const clineFamily = (file: string, httpType: string, variables: Syntax, hidesTools: boolean): Writer => ({
  file,
  variables,
  hasSwitch: true,
  write: (servers) => ({
    mcpServers: byName(servers, ({ config, tools }) => ({
      ...("command" in config
        ? { type: "stdio", ...program(config), cwd: config.cwd }
        : { type: typeOf(config) === "sse" ? "sse" : httpType, url: config.url, headers: config.headers }),
      disabled: ifOff(config, true),
      timeout: config.toolCallTimeoutMs && Math.min(Math.max(config.toolCallTimeoutMs / 1000, 1), 3600),
      disabledTools: hidesTools ? some(tools.hidden) : undefined,
    })),
  }),
})

export const cline = clineFamily("cline_mcp_settings.json", "streamableHttp", ENV_PREFIX, false)
export const roo = clineFamily(
  "mcp.json",
  "streamable-http",
  { ...ENV_PREFIX, builtIn: alike("workspaceFolder") },
  true,
)

export const zed: Writer = {
  file: "settings.json",
  variables: NO_VARIABLES,
  lacks: ["sse"],
  hasSwitch: true,
  write: (servers) => ({
    context_servers: byName(servers, ({ config }) => ({
      ...("command" in config
        ? { ...program(config), args: config.args ?? [] }
        : { url: config.url, headers: config.headers }),
      enabled: ifOff(config, false),
      timeout: config.toolCallTimeoutMs && Math.ceil(config.toolCallTimeoutMs / 1000),
    })),
    agent: {
      tool_permissions: {
        tools: Object.fromEntries(
          servers.flatMap(({ name, tools }) => [
            ...tools.asking.map((tool) => [`mcp:${name}:${tool}`, { default: "confirm" }]),
            ...tools.hidden.map((tool) => [`mcp:${name}:${tool}`, { default: "deny" }]),
          ]),
        ),
      },
    },
  }),
}
