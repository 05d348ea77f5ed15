import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { type EntryConfig, isEnabled, transportOf } from "../../domain/entry.ts"
import type { FileError } from "../../domain/errors.ts"
import { validName } from "../../domain/names.ts"
import { configReason } from "../../domain/reasons/config.ts"
import { put, rewrite, switchOff, switchOn } from "./edit/entry.ts"
import { draftOf, reconcile } from "./edit/reconcile.ts"
import { scaffold, listForNew } from "./edit/scaffold.ts"
import { applySplices, changeBody } from "./edit/text.ts"
import { configOf, type FileConfig } from "./entry/config.ts"
import { isMapping, type Mapping } from "./entry/fields.ts"
import { declarationsOf, readEntry } from "./read.ts"
import { refuse } from "./refusal.ts"
import {
  child,
  nameResolver,
  OFFICIAL_CLIENT,
  ROW_ID_PREFIX,
  type ServerList,
  serverListsOf,
  type RawEntry,
  rawEntriesOf,
} from "./shape.ts"
import { checking, checkSize, parseTrees } from "./syntax/parse.ts"
import type { Parsed } from "./syntax/tree.ts"

/** `name` is an entry's valid name. */
export type Edit =
  | { readonly op: "add"; readonly name: string; readonly config: FileConfig }
  | { readonly op: "replace"; readonly name: string; readonly config: FileConfig; readonly newName?: string }
  | { readonly op: "remove"; readonly name: string }
  | { readonly op: "switch"; readonly name: string; readonly enabled: boolean }

/** What must be true of a server once the new text is read. Its config is undefined if it is gone or malformed. */
type Expectation = (config: EntryConfig | undefined) => boolean

const NOT_IN_PLACE = configReason("notInPlace")

function insert(list: ServerList, declaredName: string): RawEntry & { readonly raw: Mapping } {
  const { items, rows } = list
  const row = { id: ROW_ID_PREFIX + declaredName, name: OFFICIAL_CLIENT, config: { serverName: declaredName } }
  const raw = Array.isArray(items) ? (rows ? row : { name: declaredName }) : {}
  if (Array.isArray(items)) items.push(raw)
  else put(items, declaredName, raw)
  return { list, declaredName, raw }
}

function remove({ list: { items }, declaredName = "", raw }: RawEntry): void {
  if (Array.isArray(items)) items.splice(items.indexOf(raw), 1)
  else delete items[declaredName]
}

/** An item of a list may have its name in several places, which stay alike. */
function rename({ list: { items }, declaredName = "", raw }: RawEntry, newName: string): void {
  if (!Array.isArray(items)) {
    put(items, newName, raw)
    delete items[declaredName]
    return
  }
  for (const parent of [raw, child(raw, "config")].filter(isMapping)) {
    for (const key of ["id", "name", "serverName"]) {
      const value = parent[key]
      const text = typeof value === "string" || typeof value === "number" ? String(value) : ""
      if (key === "id" && text.startsWith(ROW_ID_PREFIX)) parent[key] = ROW_ID_PREFIX + newName
      else if (text === declaredName) parent[key] = newName
    }
  }
}

/** Makes the edits in a draft of the file's value. */
function applyEdits(draft: Parsed, edits: ReadonlyArray<Edit>, findList: () => ServerList): Map<string, Expectation> {
  const rawEntries = draft.documents.flatMap((document) => serverListsOf(document) ?? []).flatMap(rawEntriesOf)
  const nameOf = nameResolver(rawEntries)
  const byName = new Map<string, ReadonlyArray<RawEntry>>()
  for (const entry of rawEntries) {
    const name = entry.declaredName && nameOf(entry.declaredName)
    if (name) byName.set(name, [...(byName.get(name) ?? []), entry])
  }
  const expectations = new Map<string, Expectation>()
  let list: ServerList | undefined

  function write(name: string, entry: RawEntry, given: FileConfig): void {
    const config = configOf(given, { adjusts: true })
    const target = isMapping(entry.raw) ? { ...entry, raw: entry.raw } : insert(entry.list, entry.declaredName ?? name)
    rewrite(target.raw, target.list, config)
    byName.set(name, [target, ...(byName.get(name)?.slice(1) ?? [])])
    // An empty `args` cannot be told from none where the command is a list.
    expectations.set(name, (read) => isDeepStrictEqual({ args: [], ...read }, { args: [], ...config }))
  }

  function discard(name: string): void {
    byName.get(name)?.forEach(remove)
    byName.delete(name)
    expectations.set(name, (read) => read === undefined)
  }

  function move(name: string, newName: string): void {
    const [entry] = byName.get(name) ?? []
    const expectation = expectations.get(name)
    if (!entry || !expectation || byName.has(newName)) refuse(configReason("nameTaken", newName))
    rename(entry, newName)
    expectations.set(newName, expectation).set(name, (read) => read === undefined)
  }

  function toggle(name: string, { raw, list }: RawEntry, enabled: boolean): void {
    const before = Result.getOrUndefined(readEntry(raw, list.dialect))
    if (enabled && before && transportOf(before) === "none") return discard(name)
    if (!isMapping(raw)) refuse(configReason("noSwitch", name))
    if (enabled) switchOn(raw)
    else switchOff(raw)
    expectations.set(name, (read) => (read ? isEnabled(read) === enabled : !before))
  }

  for (const edit of edits) {
    const name = validName(edit.name)
    const entry = byName.get(name)?.[0]
    if (edit.op === "add") {
      if (entry) refuse(configReason("nameTaken", name))
      write(name, insert((list ??= findList()), edit.name), edit.config)
    } else if (!entry) refuse(configReason("noSuchName", name))
    else if (edit.op === "replace") {
      write(name, entry, edit.config)
      if (edit.newName) move(name, edit.newName)
    } else if (edit.op === "remove") discard(name)
    else toggle(name, entry, edit.enabled)
  }
  return expectations
}

function indentUnit(text: string, yaml: boolean): string {
  const found = yaml ? /^[\w"'].*:\s*?^( +)[^\s#]/m.exec(text) : /^([ \t]+)"/m.exec(text)
  return found?.[1] ?? "  "
}

const edited = Effect.fnUntraced(function* (file: string, original: string, edits: ReadonlyArray<Edit>) {
  const yaml = /\.ya?ml$/i.test(file)
  const parse = (text: string) => parseTrees(file, text, yaml ? "yaml" : "json")
  const found = yield* parse(original)
  const adds = edits.some(({ op }) => op === "add")
  const text = adds ? yield* checking(file, original, () => scaffold(original, yaml, found)) : original
  const { documents, trees } = text === original ? found : yield* parse(text)

  const draft = { documents: documents.map(draftOf), trees }
  const { result, expectations } = yield* checking(file, text, () => {
    const expectations = applyEdits(draft, edits, () => listForNew(text, yaml, draft))
    const source = { text, yaml, unit: indentUnit(text, yaml) }
    const splices = trees.flatMap((tree, at) => reconcile(source, tree, documents[at], draft.documents[at]))
    const result = applySplices(text, splices)
    checkSize(result)
    return { result, expectations }
  })
  if (edits.length === 0) return original

  const reread = yield* Effect.mapError(parse(result), () => ({ file, message: NOT_IN_PLACE }))
  const { entries } = yield* declarationsOf({ file, text: result, adjusts: true }, reread)
  const configs = new Map(entries.map(({ name, config }) => [name, config]))
  const isRight =
    isDeepStrictEqual(reread.documents, draft.documents) &&
    [...expectations].every(([name, holds]) => holds(configs.get(name)))
  return isRight ? result : yield* Effect.fail({ file, message: NOT_IN_PLACE })
})

/** The text with the edits made and every other byte kept. It is read again first, and refused if it is not right. */
export const editConfig = (
  file: string,
  text: string | undefined,
  edits: ReadonlyArray<Edit>,
): Effect.Effect<string, FileError> => changeBody(text ?? "", (body) => edited(file, body, edits))
