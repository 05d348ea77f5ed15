import type * as CommandSpec from "effect/cli/CommandSpec"
import { fieldAt } from "../services/config/set-fields.ts"

/** Whether a flag of ours, after the server's command and before the word `next`, is more likely the server's. */
function belongsToServer({ name }: CommandSpec.Flag, next: string | undefined, attached: string): boolean {
  if (name === "set") return !fieldAt((next ?? attached).split("=", 1).join(""))
  if (name === "version" || name === "description") return true
  // As in `-h localhost` and `-e TOKEN`.
  return next !== undefined && (name === "help" || (name === "env" && !next.includes("=")))
}

export interface SplitLine {
  readonly words: ReadonlyArray<string>
  /** Our flags that stood after the server's command, where they might have been meant for it. */
  readonly ambiguous: ReadonlyArray<string>
}

/**
 * `add` hands dash tokens that it does not know to the server, where effect/cli would refuse them.
 * This moves its operands behind a `--`, in order, and leaves any other command line as it is.
 */
export function separateServerWords(words: ReadonlyArray<string>, flags: ReadonlyArray<CommandSpec.Flag>): SplitLine {
  const own: Array<string> = []
  const operands: Array<string> = []
  const ambiguous: Array<string> = []
  const rest = [...words]
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [spelling = ""] = word.split("=", 1)
    const flag = flags.find(({ name, aliases }) => spelling === `--${name}` || spelling === `-${aliases[0]}`)
    const afterCommand = operands.length > 2
    if (word === "--") {
      operands.push(...rest.splice(0))
    } else if (
      flag &&
      !(afterCommand && belongsToServer(flag, word === spelling ? rest[0] : undefined, word.slice(spelling.length + 1)))
    ) {
      const value = flag.type._tag === "Boolean" || word !== spelling ? undefined : rest.shift()
      own.push(value === undefined ? word : `${word}=${value}`)
      if (afterCommand && flag.type._tag !== "Boolean") ambiguous.push(spelling)
    } else if (word.startsWith("-") && !afterCommand) {
      own.push(word)
    } else {
      operands.push(word)
    }
  }
  const [command, ...others] = operands
  return command === "add"
    ? { words: [command, ...own, "--", ...others], ambiguous: [...new Set(ambiguous)] }
    : { words, ambiguous: [] }
}
