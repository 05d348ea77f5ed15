import { styleText } from "node:util"
// Held at version 5: later ones build an `Intl.Segmenter` as they load, which adds 10 to 20 ms to every command.
import stringWidth from "string-width"

// Output is built as data and escaped in one place, so that no text from a file or a server can drive the terminal.

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan"
export type Span = string | { readonly text: string; readonly style: Style }
export type Line = Span | ReadonlyArray<Span>
export type Lines = ReadonlyArray<Line>

export const styled = (style: Style, text: string): Span => ({ text, style })
export const bold = (text: string): Span => styled("bold", text)
export const dim = (text: string): Span => styled("dim", text)

const textOf = (span: Span): string => (typeof span === "string" ? span : span.text)
const spansOf = (line: Line): ReadonlyArray<Span> => [line].flat()

const UNSAFE = /(?!\t)[\p{Cc}\p{Bidi_Control}\u200b\u2028\u2029]/gu

/** Control characters are shown, not dropped: whoever approves a command must see all of it. Valid in JSON too. */
export const visible = (text: string): string =>
  text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)

export function render(line: Line, colour: boolean): string {
  const paint = (span: Span): string =>
    colour && typeof span !== "string"
      ? styleText(span.style, visible(span.text), { validateStream: false })
      : visible(textOf(span))
  return spansOf(line).map(paint).join("")
}

export const paragraph = (text: string): ReadonlyArray<string> => text.split(/\r?\n/)

export const indented = (lines: Lines): Lines => lines.map((line) => ["  ", ...spansOf(line)])

/** Joins the parts that have something to say, with an empty line between them. */
export const sections = (...parts: ReadonlyArray<Lines>): Lines =>
  parts.filter((part) => part.length > 0).flatMap((part, index) => (index === 0 ? part : ["", ...part]))

export const titled = (title: string, lines: Lines): Lines =>
  lines.length > 0 ? [bold(title), ...indented(lines)] : []

const widthOf = (span: Span): number => stringWidth(visible(textOf(span)))

function clipped(span: Span, room: number): Span {
  if (widthOf(span) <= room) return span
  let text = ""
  let used = 0
  for (const character of textOf(span)) {
    used += widthOf(character)
    if (used >= room) break
    text += character
  }
  return typeof span === "string" ? `${text}…` : styled(span.style, `${text}…`)
}

type Row = ReadonlyArray<Span>
const GAP = 2
const LEAST_ROOM = 24

/** Aligns cells. The last column is cut to `limit`, if there is one. */
export function columns(rows: ReadonlyArray<Row>, limit = Infinity): Lines {
  const widths = (rows[0] ?? [])
    .slice(0, -1)
    .map((_, column) => rows.reduce((widest, row) => Math.max(widest, widthOf(row[column] ?? "")), 0) + GAP)
  const room = Math.max(LEAST_ROOM, limit - widths.reduce((sum, width) => sum + width, 0))
  return rows.map((row) =>
    row.slice(0, row.findLastIndex(textOf) + 1).flatMap((cell, column, cells) => {
      if (column < cells.length - 1) return [cell, " ".repeat((widths[column] ?? 0) - widthOf(cell))]
      return column === widths.length && room < Infinity ? clipped(cell, room) : cell
    }),
  )
}

/** `header` is the columns' names, with spaces between. Rows are cut to a terminal's width, and whole in a pipe. */
export function table(header: string, rows: ReadonlyArray<Row>, ifEmpty?: string): Lines {
  if (rows.length === 0) return ifEmpty ? [ifEmpty] : []
  return columns([header.split(" ").map(dim), ...rows], process.stdout.columns || Infinity)
}

/** Labelled values, never cut. A label with no value is left out. */
export const fields = (rows: ReadonlyArray<readonly [string, Span | ReadonlyArray<Span> | undefined]>): Lines =>
  columns(
    rows.flatMap(([label, values]) =>
      spansOf(values ?? [])
        .filter(textOf)
        .map((value, index) => [dim(index === 0 ? label : ""), value]),
    ),
  )
