import { configReason } from "../../domain/reasons/config.ts"
import { refuse } from "./refusal.ts"

const CONTINUATION = /(?<=\s)[\\^`][ \t]*\r?\n/g
const PIECE =
  /(\n)|\s|(?<!\S)#.*|"((?:\\"(?!\s|$)|[^"])*)"|'([^']*)'|“([^”]*)”|\\([ "'])(?<![A-Za-z]:\\\S{0,260} )|(["'“])|([^\s"'“\\]+|\\)/g

/** Splits lines into words as a shell would, except that a backslash stays one: Windows paths are full of them. */
export function splitCommands(text: string): ReadonlyArray<ReadonlyArray<string>> {
  const commands: Array<Array<string>> = [[]]
  let word: string | undefined
  for (const match of `${text.replace(CONTINUATION, " ")}\n`.matchAll(PIECE)) {
    const [, lineEnd, double, single, curly, escaped, unclosed, plain] = match
    if (unclosed) refuse(configReason("unclosedQuote"))
    const piece = double?.replaceAll('\\"', '"') ?? single ?? curly ?? escaped ?? plain
    if (piece === undefined && word !== undefined) commands.at(-1)?.push(word)
    word = piece === undefined ? undefined : (word ?? "") + piece
    if (lineEnd) commands.push([])
  }
  return commands.filter((words) => words.length > 0)
}
