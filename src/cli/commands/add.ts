import fs from "node:fs"
import path from "node:path"
import type * as Command from "effect/cli/Command"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { RemoteConfig, StdioConfig } from "../../domain/entry.ts"
import { invalid } from "../../domain/errors.ts"
import { withFields } from "../../services/config/set-fields.ts"
import { command } from "../define.ts"
import { type UsageError, usageError } from "../failure.ts"
import { cwd, env, set } from "../field-flags.ts"
import {
  choice,
  description,
  destination,
  headers,
  marks,
  operand,
  operands,
  override,
  serverName,
} from "../parameters.ts"
import { addedLines, warning } from "../present.ts"
import { listed, t } from "../terminal/locale.ts"
import { dim, type Lines } from "../terminal/text.ts"

/** Our flags that stood after the server's command. */
export const AmbiguousFlags = Context.Reference<ReadonlyArray<string>>("switchboard/AmbiguousFlags", {
  defaultValue: () => [],
})

const input = {
  name: serverName,
  target: operand("command|url", t("The program to start, or the server's address", "要启动的程序，或服务的地址")),
  args: operands("args", t("The program's arguments", "程序的参数")),
  transport: choice(
    "transport t",
    ["stdio", "http", "streamable-http", "sse"],
    t("Default: by whether it is a URL", "默认按是否为 URL 判断"),
  ),
  env,
  cwd,
  headers,
  description,
  set,
  ...marks,
  override,
  ...destination,
}
type Input = Command.Command.Config.Infer<typeof input>

const HAS_SCHEME = /^[a-z][a-z\d+.-]+:\/\//i
const HOST_AND_PORT = /^[\w.-]{2,}:\d+(?:\/|$)/
/** Narrower than `ASSIGNMENT`, which a URL with a query fits too. */
const VARIABLE = /^(\w+)=(.*)$/s

const isFilled = (map: object): boolean => Object.keys(map).length > 0

function remoteConfig({ target, args, env, cwd, headers, transport }: Input): Effect.Effect<RemoteConfig, UsageError> {
  if (args.length > 0 || isFilled(env) || cwd) {
    return usageError(
      "A server at a URL takes no arguments, --env or --cwd. Use --header for its credentials.",
      "通过 URL 连接的服务不接受程序参数、--env 或 --cwd。凭据请用 --header 提供。",
    )
  }
  const type = transport && (transport === "sse" ? "sse" : "http")
  const url = HOST_AND_PORT.test(target) ? `http://${target}` : target
  return Effect.succeed({ ...(type && { type }), url, ...(isFilled(headers) && { headers }) })
}

function stdioConfig({ target, args, env, cwd, headers, scope }: Input): Effect.Effect<StdioConfig, UsageError> {
  if (isFilled(headers)) {
    return usageError(
      "--header is for a server at a URL. Use --env, or put the program's own flags after --.",
      "--header 只适用于通过 URL 连接的服务。请改用 --env，或把程序自己的选项写在 -- 之后。",
    )
  }
  const folder = cwd ?? ((scope ?? "project") === "project" ? "." : undefined)
  return Effect.succeed({
    command: target,
    ...(args.length > 0 && { args }),
    ...(isFilled(env) && { env }),
    ...(folder && { cwd: folder }),
  })
}

/** As in a shell, `NAME=value` before the program is a variable. So `-e A=1 B=2` sets both. */
function withLeadingVariables(given: Input): Input {
  const [, name, value = ""] = VARIABLE.exec(given.target) ?? []
  const [target, ...args] = given.args
  return name && target ? withLeadingVariables({ ...given, target, args, env: { ...given.env, [name]: value } }) : given
}

function ambiguousFlagNote(flags: ReadonlyArray<string>): Lines {
  if (flags.length === 0) return []
  const note = t(
    `dsh-mcp took ${listed(flags)} for itself. A program's own flags go after --.`,
    `${listed(flags)} 已被当作 dsh-mcp 的选项。程序自己的选项请写在 -- 之后。`,
  )
  return [warning(note)]
}

/** A relative path that works in this shell may name nothing where the server is started. */
function relativePathNotes({ command, args = [], cwd }: StdioConfig, root: string | undefined): Lines {
  const isFileHere = (word: string): boolean => /[./\\]/.test(word) && !path.isAbsolute(word) && fs.existsSync(word)
  const base = cwd && (path.isAbsolute(cwd) ? cwd : root && path.resolve(root, cwd))
  return [command, ...args]
    .filter((word) => word !== "." && isFileHere(word) && !(base && fs.existsSync(path.resolve(base, word))))
    .map((word) =>
      warning(
        t(
          `${word} is relative to this folder, and the server may start in another. Give its full path, or --cwd.`,
          `${word} 是相对于当前目录的路径，而服务可能在别处启动。请改用完整路径，或指定 --cwd。`,
        ),
      ),
    )
}

export const add = command(
  "add",
  {
    about: t(
      "Add a server\nEverything after -- is the server's own. ${NAME} stays a variable, and credentials go into the vault.",
      "添加服务\n-- 之后的内容原样交给服务。${NAME} 会保留为变量，凭据会存入密钥库。",
    ),
    examples: [
      "add memory -- npx -y @modelcontextprotocol/server-memory",
      "add -s user -e 'DB_URL=${DB_URL}' db -- uvx my-db-server --read-only",
      "add --set required=true --set tools.deny=drop,erase db -- uvx my-db-server",
      "add -t http wiki https://wiki.example.com/mcp -H 'Authorization: Bearer ${WIKI_TOKEN}'",
    ],
    input,
  },
  Effect.fnUntraced(function* (typed, management) {
    const given = withLeadingVariables(typed)
    const { name, scope, format, transport, target, description } = given
    if ([name, target].some((word) => VARIABLE.test(word))) {
      return yield* usageError(
        "A NAME=value stands where the server's name or program belongs. Put -e before each variable.",
        "服务名称或程序的位置上出现了 NAME=value。请在每个变量前加上 -e。",
      )
    }
    const isRemote = transport ? transport !== "stdio" : HAS_SCHEME.test(target) || HOST_AND_PORT.test(target)
    const launch = isRemote ? yield* remoteConfig(given) : yield* stdioConfig(given)
    const whole = withFields({ ...launch, ...(description && { description }) }, given.set)
    const config = yield* Effect.mapError(Effect.fromResult(whole), invalid)
    const change = yield* management.editing.add(
      { name, scope, format, config, override: given.override, secret: given.secret, plain: given.plain },
      "user",
    )
    const saved = yield* management.inspection.get({ name: change.name, file: change.file })
    const root =
      saved.scope === "project" || saved.scope === "local"
        ? (yield* management.inspection.overview({})).root
        : undefined
    const notes =
      "command" in saved.config
        ? [...ambiguousFlagNote(yield* AmbiguousFlags), ...relativePathNotes(saved.config, root)]
        : []
    const forHome = t(
      "In your home folder it is for conversations there alone. Use --scope user for every project.",
      "在用户主目录中添加的服务只用于该目录下的对话。要用于所有项目，请加上 --scope user。",
    )
    const whose = saved.scope === "local" && scope !== "local" ? [warning(forHome)] : []
    return { json: change, text: addedLines(change, [dim(saved.target), ...notes, ...whose]) }
  }),
)
