import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import type { Problem } from "../../../domain/entry.ts"
import { LIMITS } from "../../../domain/limits.ts"
import { configReason } from "../../../domain/reasons/config.ts"
import { attempt, type Refusal, refuse } from "../refusal.ts"
import { normalize } from "./normalize.ts"
import type { Parsed } from "./tree.ts"

export type Format = "json" | "yaml" | "toml"

const PARSERS = {
  json: () => import("./jsonc.ts"),
  yaml: () => import("./yaml.ts"),
  toml: () => import("./toml.ts"),
}

export const withoutBom = (text: string): string => text.replace(/^\uFEFF/, "")

/** The first line that is not blank, a `#` comment or a code fence. */
export const firstLineOf = (text: string): string => /^[^\S\r\n]*([^\s#`].*)/m.exec(text)?.[1] ?? ""

/** By the file's extension, else by how the text starts. */
export function formatOf(file: string, text: string): Format {
  if (/\.json[c5]?$/i.test(file)) return "json"
  if (/\.ya?ml$/i.test(file)) return "yaml"
  const line = firstLineOf(text)
  if (/\.toml$/i.test(file) || /^(?:\[\[?\s*[\w"']|[\w."-]+\s*=)/.test(line)) return "toml"
  return /^(?:[[{]|\/[/*])/.test(line) ? "json" : "yaml"
}

export function problemOf(file: string, text: string, { reason, offset }: Refusal): Problem {
  if (offset === undefined) return { file, message: reason }
  const lines = withoutBom(text)
    .slice(0, offset)
    .split(/\r\n?|\n/)
  const line = lines.length
  const column = (lines.at(-1)?.length ?? 0) + 1
  const message = configReason("at", line, column, reason)
  return { file, line, column, message }
}

/** Runs a step that may refuse `text`. */
export const checking = <A>(file: string, text: string, work: () => A): Effect.Effect<A, Problem> =>
  Effect.suspend(() => Effect.fromResult(Result.mapError(attempt(work), (refusal) => problemOf(file, text, refusal))))

export function checkSize(text: string): void {
  if (Buffer.byteLength(text) > LIMITS.configBytes) refuse(configReason("tooLarge"))
}

/** Counts the keys of a value, and holds it to the limits, which YAML aliases could get around. */
function measure(root: unknown): number {
  let keys = 0
  let values = 0
  function visit(value: unknown, depth: number): void {
    if (++values > LIMITS.configBytes) refuse(configReason("tooLarge"))
    if (!Predicate.isObjectOrArray(value)) return
    if (depth > LIMITS.configDepth) refuse(configReason("tooDeep"))
    const children = Object.values(value)
    if (!Array.isArray(value)) keys += children.length
    for (const child of children) visit(child, depth + 1)
  }
  visit(root, 1)
  return keys
}

const MAY_LOSE_DIGITS = /[:,[]\s*-?(?:\d+[.eE]|\d{16})/

/** The built-in parser's result, unless it would hide a repeated key or respell a number. */
function plainJson(text: string): Parsed | undefined {
  if (MAY_LOSE_DIGITS.test(text)) return undefined
  const value = Result.getOrUndefined(Result.try((): unknown => JSON.parse(text)))
  if (value === undefined || measure(value) !== (text.match(/"\s*:/g)?.length ?? 0)) return undefined
  return { documents: [value], trees: [] }
}

/** Parses with positions, which count from after a BOM. */
export const parseTrees = Effect.fnUntraced(function* (file: string, text: string, format: Format) {
  const { parse } = yield* Effect.promise<{ parse: (text: string) => Parsed }>(PARSERS[format])
  return yield* checking(file, text, () => {
    checkSize(text)
    const parsed = parse(normalize(withoutBom(text)))
    parsed.documents.forEach(measure)
    return parsed
  })
})

/** Plain JSON, which is what boot usually meets, loads no parser. */
export const parseText = Effect.fnUntraced(function* (file: string, text: string, format: Format) {
  const plain = yield* checking(file, text, () => {
    checkSize(text)
    return format === "json" ? plainJson(withoutBom(text)) : undefined
  })
  return plain ?? (yield* parseTrees(file, text, format))
})
