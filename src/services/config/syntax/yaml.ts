import * as Yaml from "yaml"
import { LIMITS } from "../../../domain/limits.ts"
import { configReason } from "../../../domain/reasons/config.ts"
import { syntaxReason } from "../../../domain/reasons/syntax.ts"
import { fromProcessEnv } from "../entry/variables.ts"
import { refuse } from "../refusal.ts"
import { asWritten, type Member, type Parsed, Tagged, type Tree } from "./tree.ts"

function* tokensOf(text: string): Generator<Yaml.CST.Token> {
  const parser = new Yaml.Parser()
  for (const lexeme of new Yaml.Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token
      if (token.type === "error") return
    }
    // The stack also holds the document and a scalar.
    if (parser.stack.length > LIMITS.configDepth + 2) refuse(configReason("tooDeep"), parser.offset)
  }
  yield* parser.end()
}

const compose = (text: string): ReadonlyArray<Yaml.Document.Parsed> => [
  ...new Yaml.Composer({ merge: true, uniqueKeys: false, keepSourceTokens: true, logLevel: "error" }).compose(
    tokensOf(text),
    true,
    text.length,
  ),
]

const firstError = (documents: ReadonlyArray<Yaml.Document>): Yaml.YAMLError | undefined =>
  documents.flatMap(({ errors }) => errors)[0]

/** Respells the host's `!!js process.env.NAME`, alone or in a template string, as `${NAME}`. */
function asVariables(code: string): string | undefined {
  const template = code.startsWith("process.env") ? `\${${code}}` : /^`([^`\\]*)`$/.exec(code)?.[1]
  if (template === undefined || /\$\{(?!\s*process\.env)/.test(template)) return undefined
  const respelled = fromProcessEnv(template)
  return respelled.includes("process.env") ? undefined : respelled
}

function valueOf(document: Yaml.Document): unknown {
  Yaml.visit(document, {
    Scalar(_key, node) {
      const { value, source = "" } = node
      const tag = node.tag?.replace("tag:yaml.org,2002:", "!!")
      if (tag && !/^!!(?:str|int|float|bool|null)$/.test(tag)) {
        node.value = (tag === "!!js" ? asVariables(source.trim()) : undefined) ?? new Tagged(tag)
      } else if (typeof value === "number" || typeof value === "boolean") node.value = asWritten(value, source)
    },
  })
  try {
    return document.toJS({ maxAliasCount: 2 * LIMITS.servers })
  } catch {
    return refuse(syntaxReason("yaml", "UNRESOLVED_ALIAS"), danglingAlias(document))
  }
}

function danglingAlias(document: Yaml.Document): number | undefined {
  const anchors = new Set<string | undefined>()
  const dangling: Array<Yaml.Alias> = []
  Yaml.visit(document, {
    Value: (_key, node) => void anchors.add(node.anchor),
    Alias(_key, node) {
      if (!anchors.has(node.source)) dangling.push(node)
    },
  })
  return dangling[0]?.range?.[0]
}

function treeOf(node: unknown, text: string, otherwise: number): Tree {
  const [start, written] = (Yaml.isNode(node) && node.range) || [otherwise, otherwise]
  if (!Yaml.isCollection(node)) {
    const { length } = text.slice(start, written).trimEnd()
    return length > 0 ? { start, end: start + length } : { start: otherwise, end: otherwise }
  }
  const tokens = node.srcToken?.type === "block-seq" ? node.srcToken.items.flatMap((item) => item.start) : []
  const dashes = tokens.filter(({ type }) => type === "seq-item-ind")
  const members = node.items.map((item, index): Member => {
    if (Yaml.isPair(item)) {
      const key = treeOf(item.key, text, start)
      const valueFrom = (item.srcToken?.sep?.find(({ type }) => type === "map-value-ind")?.offset ?? key.end - 1) + 1
      const name = Yaml.isScalar(item.key) ? item.key.source : undefined
      return { key: name ?? "", start: key.start, valueFrom, value: treeOf(item.value, text, valueFrom) }
    }
    const dash = dashes[index]?.offset
    const value = treeOf(item, text, (dash ?? start) + 1)
    return { start: dash ?? value.start, valueFrom: dash === undefined ? value.start : dash + 1, value }
  })
  return { start, end: node.flow ? written : (members.at(-1)?.value.end ?? start), members, block: !node.flow }
}

export function parse(text: string): Parsed {
  let documents = compose(text)
  const error = firstError(documents)
  if (error) {
    // A managed block may have been appended to a file of another shape. Each part is then a document of its own.
    const split = text.replace(/^# (?:>>>|<<<)(?= [\w-]+:mcp:(?:begin|end))/gm, "--- #")
    if (split !== text) documents = compose(split)
    const { code, pos } = firstError(documents) ?? {}
    if (code) refuse(syntaxReason("yaml", code), pos?.[0])
  }
  return {
    trees: documents.map(({ contents, range }) => treeOf(contents, text, range[1])),
    documents: documents.map(valueOf),
  }
}
