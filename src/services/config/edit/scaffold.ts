import { configReason } from "../../../domain/reasons/config.ts"
import { isMapping } from "../entry/fields.ts"
import { beginMarker, endMarker, findBlock, itemsOf, PROJECT_MANAGER } from "../markers.ts"
import { refuse } from "../refusal.ts"
import { insertOf, isServersKey, type ServerList, serverListsOf } from "../shape.ts"
import type { Parsed } from "../syntax/tree.ts"
import { put } from "./entry.ts"
import { applySplices, deletion, insertion, isEndOfLine, startOfLine, startOfNextLine } from "./text.ts"

const NO_ROWS = "- insert: []\n"

const markedRows = (text: string, parsed: Parsed): Array<unknown> | undefined =>
  itemsOf(parsed, findBlock(text, PROJECT_MANAGER))
    .map(({ item, inside }) => (inside ? insertOf(item) : undefined))
    .findLast(Boolean)

/** Gives a text that has nothing yet, or only empty markers, a place for its first server. */
export function scaffold(text: string, yaml: boolean, parsed: Parsed): string {
  const append = (lines: string) => insertion(text.length, isEndOfLine(text, text.length - 1) ? lines : `\n${lines}`)
  const { documents, trees } = parsed
  if (!yaml) return documents.length > 0 ? text : applySplices(text, [append('{\n  "mcpServers": {}\n}\n')])

  const block = findBlock(text, PROJECT_MANAGER)
  const isEmpty = documents.every((document) => document === null || (Array.isArray(document) && !document.length))
  if (!isEmpty && (!block || documents.some(isMapping) || markedRows(text, parsed))) return text
  const placeholders = (isEmpty ? trees : []).map(({ start, end }) =>
    deletion(start, start < end && isEndOfLine(text, end) ? startOfNextLine(text, end) : end),
  )
  const rows = block
    ? insertion(startOfLine(text, block.end), NO_ROWS)
    : append(`${beginMarker(PROJECT_MANAGER)}\n${NO_ROWS}${endMarker(PROJECT_MANAGER)}\n`)
  return applySplices(text, [...placeholders, rows])
}

/** Where new servers go in a draft: between the markers, else with the file's other servers. */
export function listForNew(text: string, yaml: boolean, draft: Parsed): ServerList {
  const marked = yaml ? markedRows(text, draft) : undefined
  if (marked) return { items: marked, rows: true }
  const lists = draft.documents.flatMap((document) => serverListsOf(document) ?? [])
  const list = lists.findLast(({ rows }) => rows) ?? lists[0]
  if (list) return list
  const root = draft.documents.find(isMapping)
  if (!root) refuse(configReason("rootNotAnObject"))
  const items = {}
  put(root, Object.keys(root).find(isServersKey) ?? "mcpServers", items)
  return { items }
}
