import { parse as parseToml, TomlError } from "smol-toml"
import { LIMITS } from "../../../domain/limits.ts"
import { configReason } from "../../../domain/reasons/config.ts"
import { syntaxReason } from "../../../domain/reasons/syntax.ts"
import { refuse } from "../refusal.ts"
import type { Parsed } from "./tree.ts"

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*/g

/** The parser's errors have no code, so too deep a value is known by the brackets that are open where it stopped. */
function depthAt(text: string, offset: number): number {
  const syntax = text.slice(0, offset).replace(STRING_OR_COMMENT, "")
  return syntax.split(/[[{]/).length - syntax.split(/[\]}]/).length
}

export function parse(text: string): Parsed {
  try {
    return { documents: [parseToml(text, { maxDepth: LIMITS.configDepth, integersAsBigInt: "asNeeded" })], trees: [] }
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    const offset = text.split("\n", error.line - 1).reduce((sum, line) => sum + line.length + 1, error.column - 1)
    if (depthAt(text, offset) >= LIMITS.configDepth) refuse(configReason("tooDeep"), offset)
    // Only the first line of its message is kept: the rest quotes the file.
    return refuse(syntaxReason("toml", error.message.replace(/^Invalid TOML document: |\n[^]*/g, "")), offset)
  }
}
