import type { StdioConfig } from "../../../domain/entry.ts"
import { fieldReason } from "../../../domain/reasons/field.ts"
import { refuse } from "../refusal.ts"
import { splitCommands } from "../words.ts"
import { type Fields, isMapping } from "./fields.ts"
import { get, mismatch, type Reader, text, textMap, texts, trimmed } from "./values.ts"

/** Programs that run a package or script named among their arguments. */
export const LAUNCHER =
  /^(?:npx|npm|pnpm|pnpx|yarn|bunx?|deno|node|tsx|uvx?|pipx|py|python[\d.]*|docker|podman|java|dotnet|dnx|go|php|ruby|cmd|wsl|bash|sh|pwsh|powershell)(?:\.exe|\.cmd)?$/i

/** Some clients take a whole line as `command`. A path with spaces is not one. */
function isCommandLine(command: string): boolean {
  const [first = "", second] = command.split(/\s+/, 2)
  return /^["']/.test(first) || (second !== undefined && (LAUNCHER.test(first) || /^--?\w[^\\]*$/.test(second)))
}

const words: Reader<ReadonlyArray<string>> = (value, key) => {
  if (Array.isArray(value)) return texts(value, key)
  if (typeof value !== "string") return mismatch(value, key, fieldReason("notText", key))
  const command = trimmed(value, key)
  return isCommandLine(command) ? splitCommands(command).flat() : [command]
}

/** Codex lists the variables to pass on if they are set, by name or as `{name, source}`. */
const passedOn: Reader<Record<string, string>> = (value, key) => {
  const listed = Array.isArray(value) ? value.map((item) => (isMapping(item) ? item["name"] : item)) : value
  return Object.fromEntries(texts(listed, key).map((name) => [name, `\${${name}:-}`]))
}

export function stdioOf(fields: Fields): StdioConfig {
  const [command, ...leading] = get(fields, "command", words) ?? []
  if (!command) refuse(fieldReason("noCommand"))
  const args = get(fields, "args", texts)
  const env = get(fields, "env", textMap)
  const inherited = get(fields, "envvars", passedOn)
  return {
    command,
    args: leading.length > 0 ? [...leading, ...(args ?? [])] : args,
    env: inherited ? { ...inherited, ...env } : env,
    envFile: get(fields, "envfile", text),
    cwd: get(fields, "cwd", text),
  }
}
