import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser"
import { LIMITS } from "../../../domain/limits.ts"
import { configReason } from "../../../domain/reasons/config.ts"
import { syntaxReason } from "../../../domain/reasons/syntax.ts"
import { refuse } from "../refusal.ts"
import { ODD_SPACE } from "./normalize.ts"
import { asWritten, type Member, type Parsed, type Tree } from "./tree.ts"

const STRING_OR_COMMENT = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|//.*|/\*[^]*?(?:\*/|$)`
const TOKEN = new RegExp(String.raw`${STRING_OR_COMMENT}|([[{])|([\]}])|(${ODD_SPACE.source})`, "g")

/** Stops before the recursive parser meets deep nesting, and blanks odd spaces outside strings. */
function prepare(text: string): string {
  const blanks = new Set<number>()
  let depth = 0
  for (const { 1: open, 2: close, 3: space, index } of text.matchAll(TOKEN)) {
    if (open && ++depth > LIMITS.configDepth) refuse(configReason("tooDeep"), index)
    if (close && depth > 0) depth--
    if (space) blanks.add(index)
  }
  return blanks.size > 0 ? text.replace(ODD_SPACE, (space, index: number) => (blanks.has(index) ? " " : space)) : text
}

function codeOf({ error, offset }: ParseError, text: string): string {
  if (/[“”‘’，：｛｝【】]/.test(text.charAt(offset))) return "FullWidthMark"
  return offset >= text.trimEnd().length ? "UnexpectedEnd" : printParseErrorCode(error)
}

function valueOf(node: Node, text: string): unknown {
  const { type, children = [], offset, length } = node
  if (type === "array") return children.map((child) => valueOf(child, text))
  if (type === "object") return Object.fromEntries(children.map((pair) => pairOf(pair, text)))
  return type === "number" ? asWritten(node.value, text.slice(offset, offset + length)) : node.value
}

const pairOf = ({ children: [key, value] = [] }: Node, text: string): [string, unknown] => [
  key?.value,
  value && valueOf(value, text),
]

function memberOf(node: Node): Member {
  const [key, value = node] = node.type === "property" ? (node.children ?? []) : []
  return { key: key?.value, start: node.offset, valueFrom: value.offset, value: treeOf(value) }
}

const treeOf = ({ offset, length, children }: Node): Tree => ({
  start: offset,
  end: offset + length,
  members: children?.map(memberOf),
})

/** JSON with comments and trailing commas. */
export function parse(source: string): Parsed {
  const text = prepare(source)
  const errors: Array<ParseError> = []
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  if (errors[0]) refuse(syntaxReason("json", codeOf(errors[0], text)), errors[0].offset)
  return root ? { documents: [valueOf(root, text)], trees: [treeOf(root)] } : { documents: [], trees: [] }
}
