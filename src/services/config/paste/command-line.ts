import * as Result from "effect/Result"
import { configReason } from "../../../domain/reasons/config.ts"
import { isMapping, type Mapping } from "../entry/fields.ts"
import { refuse } from "../refusal.ts"
import { splitCommands } from "../words.ts"

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s
const HEADER = /^([\w-]+)\s*[:=]\s*(.*)$/s
const ANY_URL = /^[a-z][a-z\d+.-]+:\/\//i
const LOCAL_ADDRESS = /^(?:localhost|[\d.]{7,}|\[[\da-f:]+\]|[\w.-]+(?=:\d))(?::\d+)?(?:\/|$)/i
const PUBLIC_ADDRESS = /^(?:[\w-]+\.)+[a-z]{2,}\/(?:.*\/)?(?:mcp|sse)\/?(?:\?|$)/i
const PROGRAM_WITH_SPACES = /^(\s*)([A-Za-z]:\\[^":\r\n]*?\.(?:exe|cmd|bat))(?=\s|$)/i

/** The options of the clients' `mcp add` that take a value, and the key that each sets. */
const OPTIONS = new Map(
  Object.entries({
    type: ["-t", "--transport", "--type"],
    env: ["-e", "--env"],
    headers: ["-H", "--header"],
    url: ["--url"],
    cwd: ["-c", "--cwd"],
    timeout: ["--timeout"],
    description: ["--description"],
    includeTools: ["--include-tools"],
    excludeTools: ["--exclude-tools"],
    bearer_token_env_var: ["--bearer-token-env-var"],
    clientId: ["--client-id"],
    callbackPort: ["--callback-port"],
    ignored: ["-s", "--scope", "-p", "--profile", "-f", "--format"],
  }).flatMap(([key, flags]) => flags.map((flag) => [flag, key])),
)
const SWITCHES = new Set(["--trust", "--client-secret"])

function targetOf([first = "", ...args]: ReadonlyArray<string>): Mapping {
  const scheme = ANY_URL.test(first)
    ? ""
    : LOCAL_ADDRESS.test(first)
      ? "http://"
      : PUBLIC_ADDRESS.test(first)
        ? "https://"
        : undefined
  if (scheme === undefined) return first ? { command: [first, ...args] } : {}
  if (args.length > 0) refuse(configReason("textAfterUrl"))
  return { url: scheme + first }
}

/** What follows `mcp add`. Options may stand anywhere before `--` or the server's own command. */
function added(words: ReadonlyArray<string>): Mapping {
  const entry: Mapping = {}
  const positional: Array<string> = []
  const rest = [...words]
  function extend(key: string, more: Mapping): void {
    entry[key] = Object.assign({}, entry[key], more)
  }
  for (let word = rest.shift(); word !== undefined && word !== "--"; word = rest.shift()) {
    const [, flag = word, attached] = /^(--[\w-]+)=(.*)$/s.exec(word) ?? []
    const key = OPTIONS.get(flag)
    const runsProgram = positional.length > 1 && "command" in targetOf(positional.slice(1, 2))
    if (runsProgram || (key === undefined && !SWITCHES.has(flag))) {
      if (!runsProgram && /^--?[\w-]+$/.test(flag)) refuse(configReason("unknownOption", flag))
      positional.push(word)
      if (runsProgram) break
    } else if (key === "env" || key === "headers") {
      const form = key === "env" ? ASSIGNMENT : HEADER
      const pairs = [attached ?? rest.shift() ?? ""]
      while (form.test(rest[0] ?? "") && !ANY_URL.test(rest[0] ?? "")) pairs.push(rest.shift() ?? "")
      for (const pair of pairs) {
        const [, name = "", value] = form.exec(pair) ?? refuse(configReason("optionNeedsPair", flag))
        extend(key, { [name]: value })
      }
    } else if (key === "clientId" || key === "callbackPort") extend("oauth", { [key]: attached ?? rest.shift() })
    else if (key) entry[key] = attached ?? rest.shift()
  }
  const [name, ...target] = positional
  return { ...entry, ...targetOf([...target, ...rest]), name }
}

function jsonAmong(words: ReadonlyArray<string>): Mapping {
  const json = words.find((word) => word.trimStart().startsWith("{")) ?? ""
  const value = Result.getOrUndefined(Result.try((): unknown => JSON.parse(json)))
  return isMapping(value) ? value : refuse(configReason("badJsonInCommand"))
}

/** An entry, if the command is one that adds a server to some client. */
function fromClientCommand(words: ReadonlyArray<string>): Mapping | undefined {
  const [program, second, third] = words
  if (program === "dsh-mcp" && second === "add") return added(words.slice(2))
  if (second === "mcp" && third === "add") return added(words.slice(3))
  if (second === "--add-mcp") return jsonAmong(words)
  if (second !== "mcp" || third !== "add-json") return undefined
  const name = words.find((word, at) => at > 2 && !/^[-{]/.test(word) && !OPTIONS.has(words[at - 1] ?? ""))
  return { ...jsonAmong(words), name }
}

function fromProgram(all: ReadonlyArray<string>): Mapping {
  const words = all[0] === "env" ? all.slice(1) : all
  const count = words.findIndex((word) => !ASSIGNMENT.test(word))
  const env = words.slice(0, count).map((word) => ASSIGNMENT.exec(word)?.slice(1) ?? [])
  return { ...targetOf(count < 0 ? [] : words.slice(count)), ...(count > 0 && { env: Object.fromEntries(env) }) }
}

/** Respells the variables that a shell would have expanded, `$NAME` and `$env:NAME`, as `${NAME}`. */
const withBraces = (word: string): string => word.replace(/\$(?:env:(\w+)|([A-Z_][A-Z\d_]*)\b)/g, "${$1$2}")

/** The entries that URLs or command lines stand for. */
export function entriesOfCommands(text: string): ReadonlyArray<Mapping> {
  const commands = splitCommands(text.replace(PROGRAM_WITH_SPACES, '$1"$2"')).map((words) =>
    (/^[$>%&]$/.test(words[0] ?? "") ? words.slice(1) : words).map(withBraces),
  )
  return commands.map((words) => {
    const entry = fromClientCommand(words) ?? fromProgram(words)
    const isScript = words.some((word) => /^(?:&&|\|\|?)$/.test(word))
    if (isScript || (commands.length > 1 && !("name" in entry) && !("url" in entry)))
      refuse(configReason("severalCommands"))
    return entry
  })
}
