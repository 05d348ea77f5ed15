import * as Effect from "effect/Effect"
import type { Declarations, Problem } from "../../domain/entry.ts"
import { isRow, isMapping } from "./entry/fields.ts"
import { entriesOfCommands } from "./paste/command-line.ts"
import { nameFor } from "./paste/name.ts"
import { declarationsOf } from "./read.ts"
import { isServersKey, looksLikeEntry } from "./shape.ts"
import { checking, checkSize, firstLineOf, formatOf, parseTrees, withoutBom } from "./syntax/parse.ts"

const file = "-"

const FENCE = /^[ \t]*```.*$/m
const JSON_MEMBER = /^\s*(?:\/\/[^\n]*\n\s*)*"[^"\n]*"\s*:/
const DOCUMENT = /^(?:\{|\[(?![\da-f]*:)|\/[/*]|---|- |[^\s:]+:(?:\s|$)|[\w.]+\s+=)/

/** The first fenced block, if there is one, on the lines where it stood. */
function unfenced(text: string): string {
  const [above = "", code] = text.split(FENCE, 2)
  return code === undefined ? text : above.replace(/[^\n]/g, "") + code
}

function named(entries: ReadonlyArray<unknown>): unknown {
  return entries.map((raw) =>
    isMapping(raw) && looksLikeEntry(raw) && !isRow(raw) ? { ...raw, name: nameFor(raw) } : raw,
  )
}

/** An entry on its own becomes a list of one. */
function asServerList(document: unknown): unknown {
  if (Array.isArray(document)) return named(document)
  return looksLikeEntry(document) && !Object.keys(document).some(isServersKey) ? named([document]) : document
}

/** Reads what a user may paste: any client's config or a piece of one, a bare entry, a URL or a command line. */
export const readPasted = Effect.fnUntraced(function* (pasted: string): Effect.fn.Return<Declarations, Problem> {
  yield* checking(file, pasted, () => checkSize(pasted))
  const text = unfenced(withoutBom(pasted))
  if (!DOCUMENT.test(firstLineOf(text)) && !JSON_MEMBER.test(text)) {
    const entries = yield* checking(file, text, () => named(entriesOfCommands(text)))
    return yield* declarationsOf({ file, text }, { documents: [entries], trees: [] })
  }
  const whole = JSON_MEMBER.test(text) ? `{${text}\n}` : text.trimEnd().replace(/(?<=\}),$/, "")
  const { documents, trees } = yield* parseTrees(file, whole, formatOf(file, whole))
  return yield* declarationsOf({ file, text: whole }, { documents: documents.map(asServerList), trees })
})
