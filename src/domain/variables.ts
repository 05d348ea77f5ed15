import * as Record from "effect/Record"
import type { EntryConfig, StringMap } from "./entry.ts"
import type { HeaderPart } from "./launch.ts"

/** Letters of any script. The range is used because `\p{L}` would need every pattern here to be a Unicode one. */
const LETTER = String.raw`A-Za-z_\u00c0-\u1fff\u3040-\ud7ff`
const NAME = String.raw`[${LETTER}][${LETTER}\d-]*`

/** Whether `${name}` is a variable. Any other secret can be read only as `${input:name}`. */
export const isVariableName = (name: string): boolean => new RegExp(`^${NAME}$`).test(name)

const REFERENCE = new RegExp(
  [
    String.raw`\$\{(?:input:((?:(?!:-)[^{}])+)|(?:env:)?(${NAME}|/))(?::-((?:[^{}]|\{[^{}]*\})*))?\}`,
    String.raw`\{\{\s*env\.(${NAME})\s*\}\}`,
    String.raw`\{env:(${NAME})\}`,
  ].join("|"),
  "g",
)
export const PER_REQUEST = /\{\{\s*(uuid|sessionId|conversationId)\s*\}\}/
const ANY_PLACEHOLDER = new RegExp(`${REFERENCE.source}|${PER_REQUEST.source}`, "g")

export interface Places {
  readonly root: string
  readonly userHome: string
  readonly separator: string
  /** The program that this process runs on. */
  readonly node: string
}

const BUILT_IN = new Map<string, (places: Places) => string>([
  ["workspaceFolder", ({ root }) => root],
  ["CLAUDE_PROJECT_DIR", ({ root }) => root],
  ["workspaceFolderBasename", ({ root, separator }) => root.slice(root.lastIndexOf(separator) + 1)],
  ["userHome", ({ userHome }) => userHome],
  ["hostNode", ({ node }) => node],
  ["pathSeparator", ({ separator }) => separator],
  ["/", ({ separator }) => separator],
])

export const builtInValue = (name: string, places: Places): string | undefined => BUILT_IN.get(name)?.(places)

export interface Reference {
  readonly name: string
  readonly fallback: string | undefined
  /** It is written `${input:name}`. */
  readonly isInput: boolean
}

/** Replaces each variable in a text, however it is spelt. */
export function mapReferences(text: string, change: (reference: Reference) => string): string {
  return text.replace(REFERENCE, (_match, input?: string, plain?: string, fallback?: string, a?: string, b?: string) =>
    change({ name: input ?? plain ?? a ?? b ?? "", fallback, isInput: input !== undefined }),
  )
}

export const hasPlaceholder = (text: string): boolean => text.search(ANY_PLACEHOLDER) >= 0

/** Changes the text between placeholders, and leaves those as typed. */
export function mapLiterals(text: string, change: (literal: string) => string): string {
  let result = ""
  let from = 0
  for (const match of text.matchAll(ANY_PLACEHOLDER)) {
    result += change(text.slice(from, match.index)) + match[0]
    from = match.index + match[0].length
  }
  return result + change(text.slice(from))
}

/** Changes the literal `default` of each `${NAME:-default}`. */
export const mapDefaults = (text: string, change: (fallback: string, name: string) => string): string =>
  text.replace(REFERENCE, (reference, input: string | undefined, name: string, fallback?: string) =>
    fallback && !hasPlaceholder(fallback)
      ? `${reference.slice(0, -fallback.length - 1)}${change(fallback, input ?? name)}}`
      : reference,
  )

export interface Field {
  readonly kind: "command" | "arg" | "env" | "header" | "url" | "path" | "oauth"
  /** The variable, header or setting that it is the value of; for an argument, the one before it. */
  readonly key: string
}

/** Changes every string of an entry in which variables may stand. */
export function mapFields<C extends EntryConfig>(config: C, change: (text: string, field: Field) => string): C {
  const entry: EntryConfig = config
  const each = (kind: Field["kind"], map: StringMap): StringMap =>
    Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value, { kind, key })]))
  if ("command" in entry) {
    const { command, args, env, envFile, cwd } = entry
    return {
      ...config,
      command: change(command, { kind: "command", key: "" }),
      ...(args && { args: args.map((arg, index) => change(arg, { kind: "arg", key: args[index - 1] ?? "" })) }),
      ...(env && { env: each("env", env) }),
      ...(envFile && { envFile: change(envFile, { kind: "path", key: "envFile" }) }),
      ...(cwd && { cwd: change(cwd, { kind: "path", key: "cwd" }) }),
    }
  }
  if ("url" in entry) {
    const { scopes: _scopes, grant: _grant, resource, ...others } = entry.oauth || {}
    const texts = { ...others, ...(resource && { resource }) }
    return {
      ...config,
      url: change(entry.url, { kind: "url", key: "" }),
      ...(entry.headers && { headers: each("header", entry.headers) }),
      ...(entry.oauth && { oauth: { ...entry.oauth, ...each("oauth", texts) } }),
    }
  }
  return "docs" in entry ? { ...config, docs: change(entry.docs, { kind: "path", key: "docs" }) } : config
}

/** Every string of an entry in which variables may stand, in a fixed order. */
export function fieldsIn(config: EntryConfig): ReadonlyArray<{ readonly text: string; readonly field: Field }> {
  const found: Array<{ text: string; field: Field }> = []
  mapFields(config, (text, field) => {
    found.push({ text, field })
    return text
  })
  return found
}

/** The names that an entry would read from the vault, the host's credentials or the environment. */
export function variablesOf(config: EntryConfig): ReadonlyArray<string> {
  const names = new Set<string>()
  const collect = (text: string): string =>
    mapReferences(text, ({ name, fallback }) => {
      if (!BUILT_IN.has(name)) names.add(name)
      return collect(fallback ?? "")
    })
  mapFields(config, collect)
  return [...names]
}

/** One pass: a value is never expanded again. An empty variable counts as unset. */
export function expand(
  text: string,
  places: Places,
  values: ReadonlyMap<string, string | undefined>,
  onMissing: (name: string) => void,
): string {
  const home = /^~(?=[\\/]|$)/.test(text) ? places.userHome : ""
  const rest = mapReferences(text.slice(home ? 1 : 0), ({ name, fallback }) => {
    const value = builtInValue(name, places) ?? values.get(name)
    if (value) return value
    if (fallback === undefined) onMissing(name)
    return expand(fallback ?? "", places, values, onMissing)
  })
  return home + rest
}

/** Leaves out a variable that is only passed on, as `A: ${A:-}`, and a header that is only `${A:-}`, while it is unset. */
export function withoutUnset<C extends EntryConfig>(config: C, values: ReadonlyMap<string, string | undefined>): C {
  const entry: EntryConfig = config
  const kept = (map: StringMap, mustBeNamesake: boolean): StringMap =>
    Record.filter(map, (text, key) => {
      const [, name] = /^\$\{(\w+):-\}$/.exec(text) ?? []
      return !name || !values.has(name) || Boolean(values.get(name)) || (mustBeNamesake && name !== key)
    })
  if ("command" in entry && entry.env) return { ...config, env: kept(entry.env, true) }
  return "url" in entry && entry.headers ? { ...config, headers: kept(entry.headers, false) } : config
}

const AS_PARAMETER = String.raw`(?<=[?&][\w.-]+=)`
const AS_PASSWORD = String.raw`(?<=://[^/@]*:)(?=[^/@]*@)`
const URL_VALUE = new RegExp(`(?:(?<parameter>${AS_PARAMETER})|${AS_PASSWORD})(?:${REFERENCE.source})`, "g")

/** A parameter or a password that holds what would end it is encoded. Any other may be encoded already. */
export function expandUrl(url: string, expandText: (text: string) => string): string {
  let result = ""
  let from = 0
  for (const { 0: reference, index, groups } of url.matchAll(URL_VALUE)) {
    const value = expandText(reference)
    const ends = groups?.["parameter"] === undefined ? /[#?/\\]/ : /[#&]/
    result += expandText(url.slice(from, index)) + (ends.test(value) ? encodeURIComponent(value.toWellFormed()) : value)
    from = index + reference.length
  }
  return result + expandText(url.slice(from))
}

/** Splits a header's value at what is filled in for each request, and expands the rest. */
export function headerParts(text: string, expandText: (text: string) => string): ReadonlyArray<HeaderPart> {
  return text
    .split(PER_REQUEST)
    .map((part, index): HeaderPart => (index % 2 ? { fill: part === "uuid" ? "uuid" : "session" } : expandText(part)))
    .filter((part) => part !== "")
}
