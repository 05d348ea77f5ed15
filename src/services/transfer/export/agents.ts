import * as Record from "effect/Record"
import type { JsonObject } from "../../../domain/catalog.ts"
import { isEnabled, type RemoteConfig, type StdioConfig } from "../../../domain/entry.ts"
import { mapReferences, variablesOf } from "../../../domain/variables.ts"
import { intersection } from "../../config/globs.ts"
import { asListed } from "../../config/restrictions/restriction.ts"
import type { Syntax } from "./variables.ts"
import { byName, callbackPort, ifOff, type Outgoing, program, seconds, some, typeOf, type Writer } from "./writer.ts"

// The files of the clients that run in a terminal.

const SHELL_STYLE: Syntax = { spell: (name) => `\${${name}}`, hasDefaults: true }

export const claudeCode: Writer = {
  file: ".mcp.json",
  variables: { ...SHELL_STYLE, builtIn: { workspaceFolder: "${CLAUDE_PROJECT_DIR:-.}" } },
  write: (servers) => ({
    mcpServers: byName(servers, ({ config }) => {
      const timeout = config.toolCallTimeoutMs
      if ("command" in config) return { type: "stdio", ...program(config), timeout }
      const { url, headers, oauth } = config
      const login = oauth
        ? { clientId: oauth.clientId, callbackPort: callbackPort(config), scopes: oauth.scopes?.join(" ") }
        : {}
      return { type: typeOf(config), url, headers, oauth: login, timeout }
    }),
  }),
  beside: {
    file: ".claude/settings.json",
    write(servers) {
      const rules = (globsOf: (server: Outgoing) => ReadonlyArray<string>) =>
        some(servers.flatMap((server) => globsOf(server).map((glob) => `mcp__${server.name}__${listed(glob)}`)))
      const deny = rules(({ tools: { globs, hidden, only } }) =>
        only?.length === 0 && !globs.allow?.length
          ? ["*"]
          : [...new Set([...globs.deny, ...(globs.allow ? hidden : [])])],
      )
      return { permissions: { deny, ask: rules(({ tools }) => tools.globs.ask) } }
    },
  },
}

const listed = (glob: string): string => glob.split("*").map(asListed).join("*")

export const copilot: Writer = {
  file: "mcp-config.json",
  variables: {
    ...SHELL_STYLE,
    spell: (name, _text, { kind }) => (kind === "url" || kind === "path" ? undefined : `\${${name}}`),
  },
  write: (servers) => ({
    mcpServers: byName(servers, ({ config, tools: { only, open, hidden } }) => ({
      ...("command" in config
        ? { type: "local", ...program(config), args: config.args ?? [], cwd: config.cwd }
        : { type: typeOf(config), url: config.url, headers: config.headers }),
      tools: only ?? (hidden.length > 0 && open.length > 0 ? open : ["*"]),
      timeout: config.toolCallTimeoutMs,
    })),
  }),
}

export const gemini: Writer = {
  file: "settings.json",
  variables: SHELL_STYLE,
  hasSwitch: true,
  write: (servers) => ({
    mcpServers: byName(servers, ({ config, tools }) => ({
      ...("command" in config ? { ...program(config), cwd: config.cwd } : geminiRemote(config)),
      description: config.description,
      timeout: config.toolCallTimeoutMs,
      includeTools: tools.only,
      excludeTools: some(tools.denied),
    })),
    mcp: { excluded: some(servers.flatMap(({ name, config }) => (isEnabled(config) ? [] : [name]))) },
    tools: {
      confirmationRequired: some(
        servers.flatMap(({ name, tools }) =>
          (tools.globs.ask.includes("*") ? ["*"] : tools.asking).map((tool) => `mcp_${name}_${tool}`),
        ),
      ),
    },
  }),
}

function geminiRemote(config: RemoteConfig): JsonObject {
  const { url, headers, oauth } = config
  const { clientId, clientSecret, scopes, redirectUri } = oauth || {}
  const login =
    oauth === undefined ? undefined : { enabled: oauth !== false, clientId, clientSecret, scopes, redirectUri }
  return { type: typeOf(config), url, headers, oauth: login }
}

/** The last rule that fits a tool wins. */
function opencodeRules({ name, tools: { globs } }: Outgoing): ReadonlyArray<readonly [string, string]> {
  const { allow, deny, ask } = globs
  const rules = (list: ReadonlyArray<string>, action: string) =>
    list.map((glob) => [`${name}_${listed(glob)}`, action] as const)
  const all = [
    ...rules(allow ? ["*"] : [], "deny"),
    ...rules(allow ?? [], "allow"),
    ...rules(allow ? intersection(ask, allow) : ask, "ask"),
    ...rules(deny, "deny"),
  ]
  return all.filter(([glob], index) => all.findLastIndex(([other]) => other === glob) === index)
}

export const opencode: Writer = {
  file: "opencode.json",
  variables: { spell: (name) => `{env:${name}}`, mayBeUnset: true },
  hasSwitch: true,
  write: (servers) => ({
    mcp: byName(servers, ({ config }) => {
      const options = { enabled: ifOff(config, false), timeout: config.toolCallTimeoutMs }
      if ("command" in config) {
        const { command, args = [], env, cwd } = config
        return { type: "local", command: [command, ...args], environment: env, cwd, ...options }
      }
      const { url, headers, oauth } = config
      const { clientId, clientSecret, scopes, redirectUri } = oauth || {}
      return {
        type: "remote",
        url,
        headers,
        oauth: oauth && { clientId, clientSecret, scope: scopes?.join(" "), redirectUri },
        ...options,
      }
    }),
    // `a_*` also fits the tools of a server `a_b`, whose own rules must then come later.
    permission: Object.fromEntries(servers.toSorted((a, b) => a.name.length - b.name.length).flatMap(opencodeRules)),
  }),
}

// Codex expands nothing. It passes on variables by name, and takes a header's or a token's value from one.

/** The variable that is the whole of a value, after `prefix`. */
function soleVariable(text: string, prefix: string = ""): string | undefined {
  const names: Array<string> = []
  const rest = mapReferences(text, ({ name }) => {
    names.push(name)
    return "\0"
  })
  return rest === `${prefix}\0` ? names[0] : undefined
}

const isPassedOn = (value: string, key: string): boolean => soleVariable(value) === key
const tokenIn = (value: string, header: string): string | undefined =>
  header.toLowerCase() === "authorization" ? soleVariable(value, "Bearer ") : undefined

function codexProgram({ command, args, env = {}, cwd }: StdioConfig): JsonObject {
  const passed = Object.keys(Record.filter(env, isPassedOn))
  return { command, args, cwd, env_vars: some(passed), env: Record.filter(env, (_value, key) => !passed.includes(key)) }
}

function codexRemote({ url, headers = {}, oauth }: RemoteConfig): JsonObject {
  const { clientId, scopes, resource } = oauth || {}
  return {
    url,
    bearer_token_env_var: Object.values(Record.map(headers, tokenIn)).find(Boolean),
    env_http_headers: Record.map(headers, (value) => soleVariable(value)),
    http_headers: Record.filter(headers, (value, header) => !tokenIn(value, header) && !soleVariable(value)),
    oauth: { client_id: clientId },
    oauth_resource: resource || undefined,
    scopes,
  }
}

export const codex: Writer = {
  file: "config.toml",
  lacks: ["sse"],
  hasSwitch: true,
  variables: {
    spell(name, text, { kind, key }) {
      const isRead =
        kind === "env" ? isPassedOn(text, key) : kind === "header" && (tokenIn(text, key) ?? soleVariable(text))
      return isRead ? `\${${name}}` : undefined
    },
    mayBeUnset: true,
  },
  // It cannot pass a variable on under another name, so the user sets the one that the server reads.
  adapt: (config) =>
    "command" in config && config.env
      ? {
          ...config,
          env: Record.map(config.env, (value, key) =>
            isVariable(value) && !isPassedOn(value, key) ? `\${${key}}` : value,
          ),
        }
      : config,
  write: (servers) => ({
    mcp_servers: byName(servers, ({ config, tools }) => {
      const alwaysAsks = tools.globs.ask.includes("*")
      return {
        ...("command" in config ? codexProgram(config) : codexRemote(config)),
        enabled: ifOff(config, false),
        required: config.required,
        startup_timeout_sec: seconds(config.startupTimeoutMs),
        tool_timeout_sec: seconds(config.toolCallTimeoutMs),
        enabled_tools: tools.only,
        disabled_tools: some(tools.denied),
        default_tools_approval_mode: alwaysAsks ? "prompt" : undefined,
        tools: Object.fromEntries((alwaysAsks ? [] : tools.asking).map((tool) => [tool, { approval_mode: "prompt" }])),
      }
    }),
  }),
}

const isVariable = (value: string): boolean =>
  soleVariable(value) !== undefined && variablesOf({ command: value }).length > 0
