import type { EntryConfig } from "../../../domain/entry.ts"
import { type Field, mapFields, mapLiterals, variablesOf } from "../../../domain/variables.ts"
import type { Dialect } from "../dialect.ts"

const PROCESS_ENV = String.raw`process\.env(?:\.(\w+)|\[["'](\w+)["']\])!?(?:\s*(?:\?\?|\|\|)\s*(?:"([^"\\{}]*)"|'([^'\\{}]*)'|([\d.]+)))?`
const IN_TEMPLATE = new RegExp(String.raw`\$\{\s*${PROCESS_ENV}\s*\}`, "g")

/** Respells JavaScript's `${process.env.NAME}` as `${NAME}`, and its `?? "default"` as `:-default`. */
export const fromProcessEnv = (text: string): string =>
  text.replace(
    IN_TEMPLATE,
    (_match, name?: string, quotedName?: string, double?: string, single?: string, number?: string) => {
      const fallback = double ?? single ?? number
      return `\${${name ?? quotedName}${fallback === undefined ? "" : `:-${fallback}`}}`
    },
  )

const fromShell = (text: string, { kind }: Field): string =>
  mapLiterals(text, (literal) => {
    const braced = literal.replace(/\$([A-Za-z_]\w*)/g, "${$1}")
    return kind === "env" || kind === "header" ? braced.replace(/%([A-Za-z_]\w{2,})%/g, "${$1}") : braced
  })

/**
 * Only a variable that is the whole value of another, or of a header, may be left unset. A hole in a path, an address
 * or an argument would point the server at something else.
 */
function asOptional(text: string, { kind }: Field): string {
  const [, name] = /^(?:\$\{(?:env:)?|\{env:)([A-Za-z_]\w*)\}$/.exec(text) ?? []
  const isVariable = name && (kind === "env" || kind === "header") && variablesOf({ command: text }).length > 0
  return isVariable ? `\${${name}:-}` : text
}

/** An entry with its client's variables in our spelling. */
export const withOwnVariables = <C extends EntryConfig>(config: C, dialect: Dialect): C =>
  mapFields(config, (typed, field) => {
    // With a backtick it is a script, whose own interpreter reads the variable.
    const text = typed.includes("process.env") && !typed.includes("`") ? fromProcessEnv(typed) : typed
    const braced = dialect.shellVariables ? fromShell(text, field) : text
    return dialect.optionalVariables ? asOptional(braced, field) : braced
  })
