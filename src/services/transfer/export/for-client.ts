import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { stringify as toToml } from "smol-toml"
import type { JsonObject } from "../../../domain/catalog.ts"
import { CLIENT_LABELS, type ClientId } from "../../../domain/client-ids.ts"
import { type Entry, type EntryConfig, isEnabled, type StringMap, transportOf } from "../../../domain/entry.ts"
import { invalid, type InvalidInput } from "../../../domain/errors.ts"
import type { Exported } from "../../../domain/export.ts"
import type { Reason } from "../../../domain/reason.ts"
import { exportReason } from "../../../domain/reasons/export.ts"
import { mapFields, mapReferences, type Places, variablesOf } from "../../../domain/variables.ts"
import { readConfig } from "../../config/read.ts"
import { CLIENTS } from "../clients.ts"
import * as agents from "./agents.ts"
import * as editors from "./editors.ts"
import { ruleNotes, toolListsOf } from "./tool-lists.ts"
import { respell } from "./variables.ts"
import { type Portable, typeOf, type Writer } from "./writer.ts"

const { claudeCode, ...otherAgents } = agents
const { claudeDesktop, ...otherEditors } = editors
const WRITERS: Record<ClientId, Writer> = {
  "claude-code": claudeCode,
  "claude-desktop": claudeDesktop,
  ...otherAgents,
  ...otherEditors,
}

/** An entry without its secrets, and the names of the tools that its server is known to have. */
export interface Shareable extends Entry {
  readonly known: ReadonlyArray<string>
}

/** Drops the keys without a value, and the objects that are then empty. */
function pruned(object: JsonObject): JsonObject {
  const pairs = Object.entries(object).map(
    ([key, value]) => [key, Predicate.isObject(value) ? pruned(value) : value] as const,
  )
  return Object.fromEntries(
    pairs.filter(([, value]) => (Predicate.isObject(value) ? Object.keys(value).length > 0 : value !== undefined)),
  )
}

/** Each field as text, with all spellings of a variable alike. What is compared in another way is left out. */
function fieldsOf(config: EntryConfig): ReadonlyMap<string, string> {
  const alike = mapFields(config, (text) => mapReferences(text, ({ name }) => `\${${name}}`))
  const flatten = (object: JsonObject, prefix: string): Array<[string, string]> =>
    Object.entries(object).flatMap(([key, value]) =>
      Predicate.isObject(value) ? flatten(value, `${prefix}${key}.`) : [[prefix + key, JSON.stringify(value)]],
    )
  const isSaid = ([field, value]: [string, string]): boolean =>
    value !== "[]" && !/^(?:type|notSecret|disabled|enabled|tools\.(?:allow|deny|ask))$/.test(field)
  return new Map(flatten(alike, "").filter(isSaid))
}

function whyLeftOut(config: Portable, writer: Writer, client: string): Reason | undefined {
  const transport = transportOf("url" in config ? { ...config, type: typeOf(config) } : config)
  if (writer.lacks?.includes(transport)) return exportReason("noTransport", client, transport)
  return isEnabled(config) || writer.hasSwitch ? undefined : exportReason("noSwitch", client)
}

/** Clients start a server in the project, or have no such folder. */
function withoutDefaultFolder(config: Portable): Portable {
  if (!("command" in config) || config.cwd !== ".") return config
  const { cwd: _cwd, ...rest } = config
  return rest
}

/** Writes a client's file, and reads it back to find what it could not express. */
export const forClient = Effect.fnUntraced(function* (
  id: ClientId,
  entries: ReadonlyArray<Shareable>,
  places: Places,
  environment: Partial<StringMap>,
): Effect.fn.Return<Exported, InvalidInput> {
  const label = CLIENT_LABELS[id]
  const { dialect = {} } = CLIENTS[id]
  const writer = WRITERS[id]
  const { file, beside, adapt = (config) => config } = writer
  const notes: Array<Exported["notes"][number]> = []
  const note = (server: string, ...messages: ReadonlyArray<Reason>) =>
    notes.push(...messages.map((message) => ({ server, message })))

  const servers = entries.flatMap((entry) => {
    const { name, config, known } = entry
    if (!("command" in config || "url" in config)) {
      note(name, exportReason("onlyHere"))
      return []
    }
    const reason = whyLeftOut(config, writer, label)
    if (reason) {
      note(name, reason)
      return []
    }
    const adapted = adapt(withoutDefaultFolder(config))
    const unread = Arr.difference(variablesOf(config), variablesOf(adapted))
    if (unread.length > 0) note(name, exportReason("otherVariables", label, unread))
    return { entry, name, tools: toolListsOf(entry, known), ...respell(adapted, writer.variables, label, places) }
  })

  const whole = writer.write(servers)
  // The list of servers stays, also if it is empty.
  const document = { [Object.keys(whole)[0] ?? ""]: {}, ...pruned(whole) }
  const text = file.endsWith(".toml") ? `${toToml(document).trim()}\n` : `${JSON.stringify(document, null, 2)}\n`
  const rules = pruned(beside?.write(servers) ?? {})
  const settings = beside ? [{ file: beside.file, document: rules }] : []
  const readBack = yield* readConfig({ file, text, dialect, settings }).pipe(
    Effect.map(({ entries: read }) => new Map(read.map((entry) => [entry.name, entry]))),
    Effect.mapError(({ message }) => invalid(message)),
  )

  for (const { entry, name, config, notes: ofVariables } of servers) {
    const exported = readBack.get(name) ?? { ...entry, config: { disabled: true } }
    const there = fieldsOf(exported.config)
    const lost = [...fieldsOf(config)].flatMap(([field, value]) => (there.get(field) === value ? [] : [field]))
    note(name, ...ruleNotes(entry, exported, entry.known, label), ...ofVariables)
    if (lost.length > 0) note(name, exportReason("fieldsLost", label, lost))
  }
  const unset = Arr.dedupe(servers.flatMap(({ needs }) => [...needs])).filter((name) => !environment[name])
  if (beside && Object.keys(rules).length > 0)
    notes.push({ message: exportReason("rulesElsewhere", label, beside.file, JSON.stringify(rules)) })
  if (unset.length > 0) notes.push({ message: exportReason("variablesNeeded", label, unset) })
  return { file, text, document, servers: servers.map(({ name }) => name), notes }
})
