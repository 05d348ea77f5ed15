import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import * as Result from "effect/Result"
import type { Entry, Problem } from "../../domain/entry.ts"
import type { FileError } from "../../domain/errors.ts"
import { validName } from "../../domain/names.ts"
import { mapFields } from "../../domain/variables.ts"
import { transferReason } from "../../domain/reasons/transfer.ts"
import {
  applySplices,
  changeBody,
  deletion,
  indentAt,
  insertion,
  startOfLine,
  startOfNextLine,
} from "../config/edit/text.ts"
import { isMapping, type Mapping } from "../config/entry/fields.ts"
import { findBlock, itemsOf, PANEL } from "../config/markers.ts"
import { readEntry } from "../config/read.ts"
import { attempt, refuse } from "../config/refusal.ts"
import { child, insertOf, OFFICIAL_CLIENT } from "../config/shape.ts"
import { checking, parseTrees, problemOf, withoutBom } from "../config/syntax/parse.ts"
import { type Parsed, Tagged } from "../config/syntax/tree.ts"
import { mayHaveServers } from "./patch-text.ts"

export interface HostRows {
  /** `migratable` marks the rows in dsh-skill-mcp-panel's block. */
  readonly rows: ReadonlyArray<Entry & { readonly migratable: boolean }>
  readonly problems: ReadonlyArray<Problem>
}

export interface Row {
  /** As later items have patched it. */
  readonly raw: Mapping
  readonly inside: boolean
  /** As it was inserted. */
  readonly source?: Mapping
  /** The manager's `servers`, for one of its entries. */
  readonly listedIn?: Mapping
  /** A group around it, or its own `isolate`, decides whether it runs or who has it. */
  readonly isConfined?: boolean
}

const MANAGER = "@deepseek-ai/dsh-mcp-manager"

/** The host's Web and Desktop bundles insert this row, so a user's file only patches it. */
const BUNDLED_MANAGER = { id: "mcp-manager", name: MANAGER }

/** Plugins whose row declares one server. */
const SERVER_PLUGINS = new Set<unknown>([OFFICIAL_CLIENT, `${MANAGER}/server`])

/** A group keeps its rows as its config. `patched` has the ids that some item changes. */
const flatten = (
  rows: ReadonlyArray<unknown>,
  patched: ReadonlySet<unknown>,
  isConfined: boolean,
): ReadonlyArray<Omit<Row, "inside">> =>
  rows.filter(isMapping).flatMap((row) => {
    const confines = isConfined || "isolate" in row
    if (!Array.isArray(row["config"])) return { raw: row, source: row, isConfined: confines }
    return flatten(row["config"], patched, confines || Boolean(row["disabled"]) || patched.has(row["id"]))
  })

/** The rows that a patch list inserts, as its later items leave them. */
function insertedRows(items: ReturnType<typeof itemsOf>): ReadonlyArray<Row> {
  const rows = new Map<unknown, Row>([[BUNDLED_MANAGER.id, { raw: BUNDLED_MANAGER, inside: false }]])
  const patchedIds = new Set(items.flatMap(({ item }) => child(item, "id") ?? []))
  for (const { item, inside } of items) {
    // With an id, an item inserts into that group.
    for (const row of flatten(insertOf(item) ?? [], patchedIds, child(item, "id") !== undefined))
      rows.set(row.raw["id"] ?? row.raw, { ...row, inside })
    if (!isMapping(item) || "insert" in item) continue
    const patched = rows.get(item["id"])
    if (patched) rows.set(item["id"], { ...patched, raw: { ...patched.raw, ...item } })
  }
  return [...rows.values()]
}

/** The manager's row declares many servers. Each becomes the row that the official client would have. */
function serverRowsOf(row: Row): ReadonlyArray<Row> {
  const { raw } = row
  // With `host: true` the official client runs no server, and only serves the manager.
  if (child(raw["config"], "host") === true) return []
  if (raw["name"] !== MANAGER) return [row]
  const listedIn = child(raw["config"], "servers")
  if (!isMapping(listedIn)) return []
  return Object.entries(listedIn).map(([serverName, entry]) => ({
    ...row,
    raw: { ...raw, name: OFFICIAL_CLIENT, config: { ...(isMapping(entry) && entry), serverName } },
    listedIn,
  }))
}

/** The rows of a patch list that declare a server. */
export const serverRowsIn = (items: ReturnType<typeof itemsOf>): ReadonlyArray<Row> =>
  insertedRows(items)
    .flatMap(serverRowsOf)
    .filter(({ raw }) => SERVER_PLUGINS.has(raw["name"]))

/** Puts two of the host's terms in ours. A variable is looked up among the host's credentials anyway. */
function translate(raw: Mapping, config: Entry["config"]): Entry["config"] {
  const expanded = mapFields(config, (text) => text.replace(/\$\{credential:(\w+)\}/g, "${$1}"))
  return child(raw["config"], "toolLoading") === "on-demand" ? { ...expanded, mode: "lazy" } : expanded
}

const TEXT_FIELDS = new Set(["command", "args", "env", "cwd", "url", "headers"])

/** Only the host can work out a `!!js` value. To list the row, it shows as `${js}` where text belongs. */
function withoutCode(value: unknown, isText: boolean = false): unknown {
  if (value instanceof Tagged) return isText ? "${js}" : null
  if (Array.isArray(value)) return value.map((item) => withoutCode(item, isText))
  if (!isMapping(value)) return value
  return Record.map(value, (item, key) =>
    item instanceof Tagged && !isText && ["args", "env", "headers"].includes(key)
      ? null
      : withoutCode(item, isText || TEXT_FIELDS.has(key)),
  )
}

const NOT_A_SERVER = transferReason("notAServerRow", OFFICIAL_CLIENT)

/** A row that is only listed may hold code. One that is taken over must mean the same without the host. */
type Purpose = "list" | "import"

function hostRowsOf(file: string, text: string, parsed: Parsed, purpose: Purpose): HostRows {
  const rows: Array<HostRows["rows"][number]> = []
  const block = attempt(() => findBlock(withoutBom(text), PANEL))
  const problems = Result.isFailure(block) ? [problemOf(file, text, block.failure)] : []
  for (const { raw, inside } of insertedRows(itemsOf(parsed, Result.getOrUndefined(block))).flatMap(serverRowsOf)) {
    const isClient = SERVER_PLUGINS.has(raw["name"])
    if (!isClient && !inside) continue
    const serverName = child(raw["config"], "serverName")
    if (!isClient || (typeof serverName !== "string" && typeof serverName !== "number")) {
      problems.push({ file, message: NOT_A_SERVER })
      continue
    }
    const declaredName = String(serverName)
    const name = validName(declaredName)
    const read = readEntry(inside || purpose === "import" ? raw : withoutCode(raw))
    if (Result.isSuccess(read))
      rows.push({ name, declaredName, config: translate(raw, read.success), migratable: inside })
    else problems.push({ file, server: name, message: read.failure })
  }
  return { rows, problems }
}

/** The servers of the official client and of the host's manager in a `cordis.patch.yml`. */
export function readHostRows(file: string, text: string, purpose: Purpose = "list"): Effect.Effect<HostRows> {
  if (!mayHaveServers(text)) return Effect.succeed({ rows: [], problems: [] })
  return parseTrees(file, text, "yaml").pipe(
    Effect.map((parsed) => hostRowsOf(file, text, parsed, purpose)),
    Effect.catch((problem) => Effect.succeed({ rows: [], problems: [problem] })),
  )
}

const withoutPanelBlock = Effect.fnUntraced(function* (file: string, text: string) {
  const block = yield* checking(file, text, () => findBlock(text, PANEL))
  if (!block) return text
  const outside = itemsOf(yield* parseTrees(file, text, "yaml"), block).flatMap(({ item, inside }) =>
    inside ? [] : [item],
  )
  const from = indentAt(text, block.begin) === undefined ? block.begin : startOfLine(text, block.begin)
  const cut = deletion(from, startOfNextLine(text, block.end))
  const rest = applySplices(text, [cut])
  const { documents } = yield* Effect.orElseSucceed(parseTrees(file, rest, "yaml"), () => ({ documents: [] }))
  // The host needs a list, even where only comments are left.
  if (outside.length === 0 && isDeepStrictEqual(documents, [null]))
    return applySplices(text, [insertion(from, "[]\n"), cut])
  if (isDeepStrictEqual(documents, [outside])) return rest
  return yield* checking(file, text, () => refuse(transferReason("blockEntangled", PANEL), block.begin))
})

/** The text without dsh-skill-mcp-panel's block, and the same text if it has none. */
export const removePanelBlock = (file: string, text: string): Effect.Effect<string, FileError> =>
  changeBody(text, (body) => withoutPanelBlock(file, body))
