import * as Result from "effect/Result"
import type { Declarations, Entry, EntryConfig, ToolRules } from "../../domain/entry.ts"
import { MAX_DELAY_MS } from "../../domain/limits.ts"
import { importReason } from "../../domain/reasons/import.ts"
import { mapFields } from "../../domain/variables.ts"
import type { Dialect } from "./dialect.ts"
import { fieldsOf, isMapping } from "./entry/fields.ts"
import { optionsOf } from "./entry/options.ts"
import { slipsOf } from "./entry/slips.ts"
import { compact } from "./entry/values.ts"
import { intersection } from "./globs.ts"
import { attempt, refuse } from "./refusal.ts"
import { claudeCode } from "./restrictions/claude-code.ts"
import { cursor, vscode, zed } from "./restrictions/editors.ts"
import { gemini } from "./restrictions/gemini.ts"
import { opencode } from "./restrictions/opencode.ts"
import { at, everyAt, itemsOf, type Restriction, type Restrictions, type Settings } from "./restrictions/restriction.ts"
import { child } from "./shape.ts"

// What clients say about a server outside its entry. No two of them spell a setting alike, so a file is read for all.

/** Codex and opencode merge the entries of one name, so another file's may switch this one off, or limit its tools. */
const namesakes: Restrictions = ({ declaredName, config }, settings, file) =>
  settings.flatMap((other, index) => {
    const raw = at(other.document, "mcp_servers", declaredName) ?? at(other.document, "mcp", declaredName)
    if (other.file === file || !isMapping(raw)) return []
    const isOverruled = config.enabled === true && index < settings.findIndex((each) => each.file === file)
    const [slip] = slipsOf(raw)
    return Result.match(
      attempt(() => (slip?.stops ? refuse(slip.reason) : optionsOf(fieldsOf(raw), {}))),
      {
        onSuccess: ({ enabled, tools }): Restriction => ({ ...tools, off: enabled === false && !isOverruled }),
        onFailure: ({ reason }): Restriction => ({ off: true, caveats: [importReason("namesakeUnreadable", reason)] }),
      },
    )
  })

const CLIENTS: ReadonlyArray<Restrictions> = [claudeCode, cursor, gemini, opencode, vscode, zed]

function union(own: ToolRules["deny"], more: ToolRules["deny"] = []): ToolRules["deny"] {
  return more.length > 0 ? [...new Set([...(own ?? []), ...more])] : own
}

function restrict(config: EntryConfig, { off, allow, deny, ask, timeoutMs }: Restriction): EntryConfig {
  const own = config.tools ?? {}
  const tools = compact({
    ...own,
    allow: own.allow && allow ? intersection(own.allow, allow) : (own.allow ?? allow),
    deny: union(own.deny, deny),
    ask: union(own.ask, ask),
  })
  return {
    ...config,
    ...(timeoutMs &&
      timeoutMs > 0 && { toolCallTimeoutMs: config.toolCallTimeoutMs ?? Math.min(Math.ceil(timeoutMs), MAX_DELAY_MS) }),
    ...(off && { enabled: false }),
    ...(Object.keys(tools).length > 0 && { tools }),
  }
}

/** VS Code declares each `${input:id}` beside the servers, with its default or the command that gives its value. */
function withInputs(config: EntryConfig, inputs: ReadonlyArray<unknown>) {
  const lost = new Set<string>()
  const changed = mapFields(config, (text) =>
    text.replace(/\$\{input:([^{}]+)\}/g, (reference, id: string) => {
      const input = inputs.find((each) => child(each, "id") === id)
      const given = child(input, "default")
      const fallback = typeof given === "string" || typeof given === "number" ? String(given) : undefined
      if (fallback !== undefined && /^(?:[^{}]|\{[^{}]*\})*$/.test(fallback)) return `\${input:${id}:-${fallback}}`
      if (fallback !== undefined || child(input, "type") === "command") lost.add(id)
      return reference
    }),
  )
  return { config: changed, caveats: Array.from(lost, (id) => importReason("inputLost", id)) }
}

/** The entries of `file`, with what the client's `settings` say of each. */
export function withRestrictions(
  { entries, problems }: Declarations,
  file: string,
  settings: ReadonlyArray<Settings>,
  dialect: Dialect = {},
): Declarations {
  const clients = dialect.mergesEntries ? [...CLIENTS, namesakes] : CLIENTS
  const own = settings.filter((each) => each.file === file)
  const inputs = [
    ...everyAt(own, "inputs"),
    ...everyAt(own, "mcp", "inputs"),
    ...everyAt(own, "settings", "mcp", "inputs"),
  ].flatMap(itemsOf)
  const found = [...problems]
  const restricted = entries.map((entry): Entry => {
    const restrictions = clients.flatMap((client) => client(entry, settings, file))
    const { config, caveats } = withInputs(restrictions.reduce(restrict, entry.config), inputs)
    for (const message of [...restrictions.flatMap((each) => each.caveats ?? []), ...caveats])
      found.push({ file, server: entry.name, message })
    return { ...entry, config }
  })
  return { entries: restricted, problems: found }
}
