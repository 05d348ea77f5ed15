import { type EntryConfig, isEnabled, transportOf } from "./entry.ts"
import type { EntrySummary } from "./overview.ts"
import { maskSecrets } from "./secrets.ts"

const quoted = (word: string): string => (/^[^\s"'\p{C}]+$/u.test(word) ? word : JSON.stringify(word))

/** Its command line, address or folder, with nothing masked. */
export function targetOf(config: EntryConfig): string {
  if ("command" in config) return [config.command, ...(config.args ?? [])].map(quoted).join(" ")
  if ("url" in config) return config.url
  if ("docs" in config) return config.docs
  return "plugin" in config ? config.plugin : ""
}

/** An entry as it may be shown. `known` are the values in the vault. */
export function summarize(name: string, declared: EntryConfig, known: ReadonlyArray<string> = []): EntrySummary {
  const config = maskSecrets(declared, known)
  return {
    name,
    transport: transportOf(config),
    ...("command" in config && {
      command: config.command,
      args: config.args ?? [],
      envKeys: Object.keys(config.env ?? {}),
    }),
    ...("url" in config && { url: config.url, headerKeys: Object.keys(config.headers ?? {}) }),
    enabled: isEnabled(config),
    target: targetOf(config),
    ...(config.description !== undefined && { description: config.description }),
    config,
  }
}
