import * as Predicate from "effect/Predicate"
import type { JsonObject } from "../../domain/catalog.ts"
import type { Locale } from "../../domain/localized.ts"
import { consentReason } from "../../domain/reasons/consent.ts"
import { revealed } from "../../domain/revealed.ts"

/** A longer text is shown by its start and its end. */
export const LONGEST_TEXT = 1200
const KEPT = { start: 700, end: 300 }

/** An object or a list that is no longer than this stands on one line, as one order of a batch does. */
const ONE_LINE = 100

const keyOf = (name: string): string => (/^[\p{L}\p{N}_$.-]+$/u.test(name) ? name : JSON.stringify(name))

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`
  if (!Predicate.isObject(value)) return JSON.stringify(value)
  const fields = Object.entries(value).map(([name, child]) => `${keyOf(name)}: ${inline(child)}`)
  return `{${fields.join(", ")}}`
}

const isLongText = (value: unknown): boolean =>
  Predicate.isString(value) && (value.length > 2 * ONE_LINE || value.includes("\n"))

/**
 * Every field and every item of a call's arguments, for a person to read. Text is quoted or stands behind a bar, so
 * none can pass for a field, and long text comes last, so none pushes a field out of sight.
 */
export function argumentsText(args: JsonObject, locale: Locale, longest: number): string {
  function textLines(label: string, text: string): ReadonlyArray<string> {
    const isCut = text.length > longest
    const pieces = isCut ? [text.slice(0, KEPT.start), text.slice(-KEPT.end)] : [text]
    const gap = consentReason("shortened", text.length - KEPT.start - KEPT.end)[locale]
    if (!text.includes("\n")) return [`${label} ${pieces.map(inline).join(` ${gap} `)}`]
    const barred = (piece: string): Array<string> =>
      piece.split(/\r?\n/).map((line) => `  │ ${line.replaceAll("\t", "    ")}`)
    return [label, ...pieces.flatMap((piece, at) => (at > 0 ? [`  ${gap}`, ...barred(piece)] : barred(piece)))]
  }

  function childLines(parent: object): ReadonlyArray<string> {
    if (Array.isArray(parent)) return parent.flatMap((item, at) => linesOf(`${at + 1}.`, item))
    return Object.entries(parent)
      .sort(([, a], [, b]) => Number(isLongText(a)) - Number(isLongText(b)))
      .flatMap(([name, value]) => linesOf(`${keyOf(name)}:`, value))
  }

  function linesOf(label: string, value: unknown): ReadonlyArray<string> {
    if (Predicate.isString(value)) return textLines(label, value)
    const line = inline(value)
    if (!Predicate.isObjectOrArray(value) || line.length <= ONE_LINE) return [`${label} ${line}`]
    const count = Array.isArray(value) ? ` ${consentReason("items", value.length)[locale]}` : ""
    return [label + count, ...childLines(value).map((child) => `  ${child}`)]
  }

  return revealed(childLines(args).join("\n").toWellFormed()) || consentReason("noArguments")[locale]
}
