import { isMapping } from "../entry/fields.ts"

/** The text being edited, and how it writes things. */
export interface Source {
  readonly text: string
  readonly yaml: boolean
  /** One level of indentation. */
  readonly unit: string
}

/** A member of a collection; an item of a list has no key. */
export interface Item {
  readonly key?: string
  readonly value: unknown
}

export function membersOf(value: unknown): ReadonlyArray<Item> | undefined {
  if (Array.isArray(value)) return value.map((item: unknown) => ({ value: item }))
  return isMapping(value) ? Object.entries(value).map(([key, item]) => ({ key, value: item })) : undefined
}

const PLAIN = /^(?:[A-Za-z_/][\w./@-]*|https?:\/\/[\w.:/@%-]*[\w/])$/
const RESERVED = /^(?:true|false|null|yes|no|on|off|y|n)$/i
const ONE_LINE_LIST = 80

function scalar({ yaml }: Source, value: unknown): string {
  if (!yaml || typeof value !== "string") return JSON.stringify(value)
  if (PLAIN.test(value) && !RESERVED.test(value)) return value
  if (value.includes("\\") && !/[\p{C}']/u.test(value)) return `'${value}'`
  return JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  )
}

/** A value in brackets: on one line, or spread over several if the `indent` of its first line is given. */
export function flow(source: Source, value: unknown, indent?: string): string {
  const members = membersOf(value)
  if (!members) return scalar(source, value)
  const [open, close] = Array.isArray(value) ? "[]" : "{}"
  const inline = members.map((member) => flowMember(source, member)).join(", ")
  const isShortList = Array.isArray(value) && !value.some(isMapping) && inline.length <= ONE_LINE_LIST
  if (isShortList || members.length === 0) return `${open}${inline}${close}`
  if (indent === undefined) return Array.isArray(value) ? `[${inline}]` : `{ ${inline} }`
  const inner = indent + source.unit
  return `${open}\n${members.map((member) => inner + flowMember(source, member, inner)).join(",\n")}\n${indent}${close}`
}

export const flowMember = (source: Source, { key, value }: Item, indent?: string): string =>
  (key === undefined ? "" : `${scalar(source, key)}: `) + flow(source, value, indent)

/** The lines of a YAML block collection. */
export const block = (source: Source, members: ReadonlyArray<Item>, indent: string): string =>
  members.map((member) => indent + blockMember(source, member, indent)).join("\n")

function blockMember(source: Source, { key, value }: Item, indent: string): string {
  const head = key === undefined ? "-" : `${scalar(source, key)}:`
  const members = membersOf(value)
  if (!members?.length) return `${head} ${flow(source, value)}`
  if (key === undefined) return `- ${block(source, members, `${indent}  `).trimStart()}`
  return `${head}\n${block(source, members, indent + source.unit)}`
}
