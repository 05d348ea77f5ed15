import { UNCERTAIN } from "../../domain/history.ts"
import type { StoredCall } from "./reading.ts"
import { localTimeOf } from "./times.ts"

/** Without it, Excel reads the file in the system's code page, which garbles Chinese. */
const BYTE_ORDER_MARK = "\uFEFF"

/** What begins a formula. Excel in Chinese and Japanese also takes the full-width signs. */
const FORMULA = String.raw`[\s"]*[=+\-@＝＋－＠]`

/** Where the list separator is a semicolon, Excel splits a row at each of those and at line breaks, quoted or not. */
const FORMULA_IN_CELL = new RegExp(String.raw`(?<=^|[;\t\r\n])(?=${FORMULA})`, "g")
const SEMICOLON_BEFORE_FORMULA = new RegExp(`;(?=${FORMULA})`, "g")

/** A spreadsheet would make a number or a date of it, and so round an account or drop its leading zeros. */
const NUMERIC = /^[\d.][\d\s.,:/%e+-]*$/i

function cell(text: string = ""): string {
  const inert = NUMERIC.test(text) ? `'${text}` : text.replace(FORMULA_IN_CELL, "'")
  return `"${inert.replaceAll('"', '""')}"`
}

const COLUMNS: Readonly<Record<string, (call: StoredCall) => string>> = {
  time: ({ start }) => localTimeOf(new Date(start.at)),
  utc: ({ start }) => cell(start.at),
  project: ({ start }) => cell(start.project),
  server: ({ start }) => cell(start.server),
  endpoint: ({ start }) => cell(start.endpoint),
  tool: ({ start }) => cell(start.tool),
  // The escape leaves the JSON's meaning as it is, which an apostrophe would not.
  arguments: ({ start }) => cell(start.arguments.replace(SEMICOLON_BEFORE_FORMULA, String.raw`\u003b`)),
  outcome: ({ outcome }) => outcome,
  mayHaveRun: ({ outcome }) => (UNCERTAIN.includes(outcome) ? "true" : ""),
  ms: ({ end }) => String(end?.ms ?? ""),
  approvedBy: ({ start }) => start.approvedBy ?? "",
  via: ({ start }) => start.via,
  conversation: ({ start }) => cell(start.conversation),
  subagent: ({ start }) => cell(start.subagent),
  target: ({ start }) => cell(start.target),
  cause: ({ end }) => cell(end?.cause?.en),
}

const rowOf = (cells: ReadonlyArray<string>): string => `${cells.join(",")}\r\n`

export const CSV_HEAD: string = BYTE_ORDER_MARK + rowOf(Object.keys(COLUMNS))

export const csvRow = (call: StoredCall): string => rowOf(Object.values(COLUMNS).map((column) => column(call)))
