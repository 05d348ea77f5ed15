import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import { Lexer } from "yaml"
import type { Entry } from "../../domain/entry.ts"
import type { FileError } from "../../domain/errors.ts"
import { validName } from "../../domain/names.ts"
import type { Reason } from "../../domain/reason.ts"
import { transferReason } from "../../domain/reasons/transfer.ts"
import { draftOf, reconcile } from "../config/edit/reconcile.ts"
import { applySplices, changeBody, isEndOfLine, type Splice } from "../config/edit/text.ts"
import { isMapping, type Mapping } from "../config/entry/fields.ts"
import { itemsOf } from "../config/markers.ts"
import { child, insertOf } from "../config/shape.ts"
import { normalize } from "../config/syntax/normalize.ts"
import { parseTrees } from "../config/syntax/parse.ts"
import type { Parsed } from "../config/syntax/tree.ts"
import { readHostRows, type Row, serverRowsIn } from "./host-rows.ts"

// The servers that a patch file declares outside the panel's block: plain rows, and the entries of the host's manager.

const nameOf = ({ raw }: Row): string => validName(String(child(raw["config"], "serverName")))
const rowsOf = (parsed: Parsed): ReadonlyArray<Row> => serverRowsIn(itemsOf(parsed, undefined))

/** The ids of the rows that a patch file changes without inserting them. */
export const patchedIds = (file: string, text: string): Effect.Effect<ReadonlyArray<unknown>> =>
  parseTrees(file, text, "yaml").pipe(
    Effect.map((parsed) =>
      itemsOf(parsed, undefined).flatMap(({ item }) => (insertOf(item) ? [] : (child(item, "id") ?? []))),
    ),
    // The host cannot read it either.
    Effect.orElseSucceed(() => []),
  )

/** Takes rows out of a draft, with the later items that patch them, and each `insert` that is then empty. */
function dropRows(items: Array<unknown>, rows: ReadonlyArray<Row>): void {
  for (const { raw, listedIn } of rows) if (listedIn) delete listedIn[String(child(raw["config"], "serverName"))]
  const own = rows.filter(({ listedIn }) => !listedIn)
  const inserted = new Set<unknown>(own.map(({ source }) => source))
  const ids = new Set<unknown>(own.flatMap(({ raw }) => raw["id"] ?? []))
  function prune(list: Array<unknown>, goes: (item: Mapping) => boolean): void {
    const kept = list.filter((item) => !isMapping(item) || !goes(item))
    list.splice(0, list.length, ...kept)
  }
  function isInserted(row: Mapping): boolean {
    if (Array.isArray(row["config"])) prune(row["config"], isInserted)
    return inserted.has(row)
  }
  prune(items, (item) => {
    const list = insertOf(item)
    if (!list?.length) return !list && ids.has(item["id"])
    prune(list, isInserted)
    return list.length === 0
  })
}

/** A deletion leaves the comments that were in it, each on a line of its own. */
function keepingComments(text: string): (splice: Splice) => Splice {
  const comments: Array<{ readonly at: number; readonly line: string }> = []
  const normal = normalize(text)
  let [offset, isScalar] = [0, false]
  for (const lexeme of new Lexer().lex(normal)) {
    if (!isScalar && lexeme.startsWith("#")) comments.push({ at: offset, line: lexeme })
    // The lexer announces a scalar, and other things, with a control character that is not in the text.
    isScalar = lexeme === "\x1f"
    if (normal.startsWith(lexeme, offset)) offset += lexeme.length
  }
  return (splice) => {
    const { from, to } = splice
    const lines = comments.flatMap(({ at, line }) => (from <= at && at < to ? [line] : [])).join("\n")
    if (!lines) return splice
    return {
      ...splice,
      text: splice.text + (from === 0 ? `${lines}\n` : `\n${lines}${isEndOfLine(text, to) ? "" : "\n"}`),
    }
  }
}

/** The text without these servers, and with every other byte. It is read again, and refused if more has changed. */
export const removeRows = (
  file: string,
  original: string,
  names: ReadonlyArray<string>,
): Effect.Effect<string, FileError> =>
  changeBody(
    original,
    Effect.fnUntraced(function* (text) {
      const { documents, trees } = yield* parseTrees(file, text, "yaml")
      const drafts = documents.map(draftOf)
      const rows = rowsOf({ documents: drafts, trees }).filter((row) => names.includes(nameOf(row)))
      for (const draft of drafts) if (Array.isArray(draft)) dropRows(draft, rows)
      const source = { text, yaml: true, unit: "  " }
      const splices = trees.flatMap((tree, at) => reconcile(source, tree, documents[at], drafts[at]))
      const result = applySplices(text, splices.map(keepingComments(text)))
      const entangled = { file, message: transferReason("rowEntangled") }
      const reread = yield* Effect.mapError(parseTrees(file, result, "yaml"), () => entangled)
      return isDeepStrictEqual(reread.documents, drafts) ? result : yield* Effect.fail(entangled)
    }),
  )

export interface PlainRows {
  readonly rows: ReadonlyArray<Entry>
  /** Those that would not mean the same outside the host, and why. */
  readonly left: ReadonlyArray<{ readonly name: string | undefined; readonly reason: Reason }>
}

/** `patchedElsewhere` has the ids of the rows that another patch file changes. */
export const readPlainRows = Effect.fnUntraced(function* (
  file: string,
  text: string,
  patchedElsewhere: ReadonlyArray<unknown>,
): Effect.fn.Return<PlainRows> {
  const { rows: entries, problems } = yield* readHostRows(file, text, "import")
  const left: Array<PlainRows["left"][number]> = problems.map(({ server, message }) => ({
    name: server,
    reason: message,
  }))
  if (entries.length === 0) return { rows: [], left }
  const rows = yield* Effect.orElseSucceed(Effect.map(parseTrees(file, text, "yaml"), rowsOf), () => [])
  const canRemove = (names: ReadonlyArray<string>) => Effect.isSuccess(removeRows(file, text, names))
  const allCanGo = yield* canRemove(entries.map(({ name }) => name))

  const taken: Array<Entry> = []
  for (const { name, declaredName, config } of entries) {
    const [row, ...namesakes] = rows.filter((each) => nameOf(each) === name)
    const reason =
      (namesakes.length > 0 && transferReason("rowRepeated")) ||
      ((!row || row.isConfined) && transferReason("rowConfined")) ||
      (patchedElsewhere.includes(row?.raw["id"]) && transferReason("rowPatchedElsewhere")) ||
      (!allCanGo && !(yield* canRemove([name])) && transferReason("rowEntangled"))
    const mustStart = child(row?.raw["config"], "failOnStartupError") === true
    if (reason) left.push({ name, reason })
    else taken.push({ name, declaredName, config: mustStart ? { ...config, required: true } : config })
  }
  return { rows: taken, left }
})
