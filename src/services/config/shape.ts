import { SERVER_NAME } from "../../domain/entry.ts"
import { hashedName, validName } from "../../domain/names.ts"
import { configReason } from "../../domain/reasons/config.ts"
import { type Dialect, DIALECTS } from "./dialect.ts"
import { fieldsOf, isMapping, isRow, type Mapping, propertyOf, plainKey } from "./entry/fields.ts"
import { nearMisses, propertiesOf, type Slip, vocabulary } from "./entry/slips.ts"
import { refuse } from "./refusal.ts"

export const OFFICIAL_CLIENT = "@deepseek-ai/dsh-mcp-client"
export const ROW_ID_PREFIX = "panel-mcp-"

/** Where a file keeps servers: a map by name, a list of named entries, or a list of Cordis rows. */
export interface ServerList {
  readonly items: Mapping | Array<unknown>
  readonly rows?: boolean
  /** The keys of `items` that are not servers. */
  readonly others?: RegExp
  /** The client's dialect, where the key above the list reveals it. */
  readonly dialect?: Dialect
}

/** One entry as it stands in a file, usable or not. */
export interface RawEntry {
  readonly list: ServerList
  /** Absent if an item of a list has none. */
  readonly declaredName: string | undefined
  readonly raw: unknown
}

const SERVERS_KEY = /^(?:(?:\w+\.)?mcp\.?|context)?servers$/
const COMMENT_KEY = /^(?:\/\/|\$(?:schema|comment)$|_+comment)/
const NOT_A_SERVER = new RegExp(`${COMMENT_KEY.source}|^(?:inputs|version)$`)

export const isServersKey = (key: string): boolean => SERVERS_KEY.test(plainKey(key))

export function looksLikeEntry(raw: unknown): raw is Mapping {
  if (!isMapping(raw)) return false
  const fields = fieldsOf(raw)
  return ["command", "url", "docs", "type", "disabled"].some((field) => {
    const property = propertyOf(fields, field)
    return property && !isMapping(property.value)
  })
}

function listsUnder(key: string, items: unknown): ReadonlyArray<ServerList> {
  if (items === null || items === undefined) return []
  if (Array.isArray(items)) return listsOfArray(items)
  if (!isMapping(items)) refuse(configReason("notAServerList", key))
  // A whole config is often pasted inside the wrapper that was already there.
  const inner = Object.keys(items).filter(
    (name) => name === key && isMapping(items[name]) && !looksLikeEntry(items[name]),
  )
  const others = inner.length > 0 ? new RegExp(`${COMMENT_KEY.source}|^${key}$`) : COMMENT_KEY
  const dialect = key === "context_servers" ? DIALECTS.seconds : undefined
  return [{ items, others, dialect }, ...inner.flatMap((name) => listsUnder(name, items[name]))]
}

/** The rows of a Cordis patch item that inserts some. */
export function insertOf(item: unknown): Array<unknown> | undefined {
  const rows = child(item, "insert")
  return Array.isArray(rows) ? rows : undefined
}

function listsOfArray(items: Array<unknown>): ReadonlyArray<ServerList> {
  const inserts = items.map(insertOf).filter((insert) => insert !== undefined)
  const rows = items.some((item) => isMapping(item) && ("insert" in item || isRow(item)))
  return [{ items, rows }, ...inserts.map((insert) => ({ items: insert, rows: true }))]
}

export const child = (parent: unknown, key: string): unknown => (isMapping(parent) ? parent[key] : undefined)

function wrappedLists(document: unknown): ReadonlyArray<ServerList> {
  if (!isMapping(document)) return []
  return Object.entries(document).flatMap(([key, value]): ReadonlyArray<ServerList> => {
    if (isServersKey(key)) return listsUnder(key, value)
    // VS Code also keeps its settings in a workspace file and a dev container's.
    if (key === "settings" || key === "customizations" || key === "vscode") return wrappedLists(value)
    if (key !== "mcp" || !isMapping(value) || looksLikeEntry(value)) return []
    if (Object.keys(value).some(isServersKey)) return wrappedLists(value)
    // Gemini CLI has only lists and switches under this key.
    return Object.values(value).some(isMapping) ? [{ items: value, dialect: DIALECTS.opencode }] : []
  })
}

/** Undefined if the document holds something other than servers, unless `mayLackThem`, as a client's settings may. */
export function serverListsOf(document: unknown, mayLackThem: boolean = false): ReadonlyArray<ServerList> | undefined {
  if (document === null) return []
  if (Array.isArray(document)) return listsOfArray(document)
  if (!isMapping(document)) return undefined
  const wrapped = wrappedLists(document)
  const keys = Object.keys(document).filter((key) => !NOT_A_SERVER.test(key))
  if (wrapped.length > 0 || keys.some(isServersKey)) return wrapped
  const values = keys.map((key) => document[key])
  if (values.every((value) => isMapping(value) && Object.keys(value).length === 0)) return []
  const isBareMap = mayLackThem
    ? values.every(looksLikeEntry) && values.some((value) => "args" in value || "url" in value)
    : values.some(looksLikeEntry) && 2 * values.filter(isMapping).length >= values.length
  const isManifest = typeof document["name"] === "string"
  if (isBareMap && !isManifest && !looksLikeEntry(document)) return [{ items: document, others: NOT_A_SERVER }]
  return mayLackThem ? [] : undefined
}

/** Whether a document says more than its servers. */
export const hasSettings = (document: unknown): boolean =>
  isMapping(document) && Object.keys(document).some((key) => !isServersKey(key) && !COMMENT_KEY.test(key))

const LIST_KEYS = vocabulary(["mcpServers", "servers", "context_servers", "insert"])
const SETTING_KEYS = vocabulary(["permission", "permissions", "disabledMcpServers"])

/** Slips in the keys above the entries. A word that only resembles a list's key counts if entries stand under it. */
export function slipsAround(document: unknown): ReadonlyArray<Slip> {
  const properties = [document, child(document, "mcp")].flat().filter(isMapping).flatMap(propertiesOf)
  const others = properties.filter(({ value }) => !looksLikeEntry(value))
  const holdsEntries = ({ value }: Slip): boolean =>
    (Array.isArray(value) || isMapping(value)) && Object.values(value).some(looksLikeEntry)
  return [...nearMisses(others, LIST_KEYS).filter(holdsEntries), ...nearMisses(others, SETTING_KEYS)]
}

function isMisplacedEntry(value: unknown): boolean {
  if (!isMapping(value)) return false
  const { command, type, url } = value
  // Claude Code's settings hold other commands, under that type.
  return (
    (typeof command === "string" && type !== "command") || (typeof url === "string" && /\/(?:mcp|sse)\/?$/.test(url))
  )
}

/** Entries that a misplaced brace or indent has left beside the list of servers. */
export function misplacedBeside(document: unknown, lists: ReadonlyArray<ServerList>): ReadonlyArray<string> {
  if (!isMapping(document) || lists.some(({ items }) => items === document)) return []
  return Object.keys(document).filter((key) => !isServersKey(key) && isMisplacedEntry(document[key]))
}

/** The parts of an entry, in any client, that may hold a command or an address of their own. */
const PART =
  /^(?:config|transport|command|env(?:ironment)?|\w*headers|o?auth|settings|meta(?:data)?|health\w*|install|setup|build|dev|windows|win32|linux|osx|macos|darwin)$/

/** Entries that a misplaced brace or indent has left inside another. */
export const misplacedInside = (raw: unknown): ReadonlyArray<string> =>
  isMapping(raw) ? Object.keys(raw).filter((key) => isMisplacedEntry(raw[key]) && !PART.test(plainKey(key))) : []

/** Claude Code keeps a project's own servers and switches in the user's file. */
export function projectSection(document: unknown, root: string | undefined): unknown {
  const projects = child(document, "projects")
  if (root === undefined || !isMapping(projects)) return undefined
  const spelling = (path: string): string =>
    (/^[a-z]:/i.test(path) ? path.toLowerCase().replaceAll("\\", "/") : path).replace(/\/$/, "")
  return Object.entries(projects).find(([path]) => spelling(path) === spelling(root))?.[1]
}

export const projectLists = (document: unknown, root: string | undefined): ReadonlyArray<ServerList> =>
  listsUnder("mcpServers", child(projectSection(document, root), "mcpServers"))

function nameInList(raw: unknown): string | undefined {
  if (!isMapping(raw)) return undefined
  const { id, name, serverName } = raw
  const fromId = typeof id === "string" && id.startsWith(ROW_ID_PREFIX) ? id.slice(ROW_ID_PREFIX.length) : undefined
  const candidates = isRow(raw)
    ? [fromId, raw.config["serverName"], raw.config["name"], name === OFFICIAL_CLIENT ? id : (name ?? id)]
    : [fromId, serverName, name === OFFICIAL_CLIENT ? id : name, id]
  return candidates
    .filter((each) => typeof each === "string" || typeof each === "number")
    .map(String)
    .find(Boolean)
}

export function rawEntriesOf(list: ServerList): ReadonlyArray<RawEntry> {
  const { items, others } = list
  if (Array.isArray(items)) {
    const entries = items.filter((raw) => raw !== null && child(raw, "insert") !== null && !insertOf(raw))
    return entries.map((raw) => ({ list, declaredName: nameInList(raw), raw }))
  }
  return Object.keys(items)
    .filter((key) => !others?.test(key))
    .map((key) => ({ list, declaredName: key, raw: items[key] }))
}

/** Gives each declared name its valid one. Two spellings that would share one stay apart. */
export function nameResolver(rawEntries: ReadonlyArray<RawEntry>): (declaredName: string) => string {
  const spellings = new Map<string, Set<string>>()
  for (const { declaredName = "" } of rawEntries) {
    const name = validName(declaredName)
    spellings.set(name, (spellings.get(name) ?? new Set<string>()).add(declaredName))
  }
  return (declaredName) => {
    if (SERVER_NAME.test(declaredName)) return declaredName
    const name = validName(declaredName)
    return (spellings.get(name)?.size ?? 0) > 1 ? hashedName(declaredName) : name
  }
}
