import * as Effect from "effect/Effect"
import { bundleFolderOf } from "../../domain/install.ts"
import type { ServerView } from "../../domain/overview.ts"
import { installReason } from "../../domain/reasons/install.ts"
import { variablesOf } from "../../domain/variables.ts"
import { command } from "../define.ts"
import { errorLines } from "../failure.ts"
import { serverRef } from "../origin.ts"
import { origin, serverName } from "../parameters.ts"
import { done, shortPath, warning } from "../present.ts"
import { locale, t } from "../terminal/locale.ts"

const variablesIn = (servers: ReadonlyArray<ServerView>): ReadonlyArray<string> =>
  servers.flatMap(({ config }) => variablesOf(config))

const bundlesIn = (servers: ReadonlyArray<ServerView>): ReadonlyArray<string> =>
  servers.flatMap(({ config }) => bundleFolderOf(config) ?? [])

/** The vault may hold the only copy, and another branch or project may still refer to it. */
function keptNote(secret: string): string {
  const removal = `\`dsh-mcp secret remove ${secret}\``
  return t(`Its secret stays in the vault until ${removal}.`, `它的密钥仍在密钥库中，可用 ${removal} 删除。`)
}

const keptLoginNote = (name: string): string =>
  t(
    `Its login stays, for other projects that have it. To end that, add it again and run \`dsh-mcp logout ${name}\`.`,
    `它的登录状态仍保留，供其他项目使用。如需退出，请重新添加后运行 \`dsh-mcp logout ${name}\`。`,
  )

export const remove = command(
  "remove",
  {
    about: t(
      "Remove a server from its file\nIf several files have the name, it removes the entry that wins.",
      "从配置文件中删除服务\n多个文件中都有该名称时，删除当前生效的那一项。",
    ),
    examples: ["remove memory", "remove github --scope user"],
    input: { name: serverName, ...origin },
  },
  Effect.fnUntraced(function* (input, management) {
    const ref = yield* serverRef(management, input)
    const before = yield* management.inspection.overview({})
    const change = yield* management.editing.remove(ref, "user")
    const { name } = change
    const { servers } = yield* management.inspection.overview({})
    const others = servers.filter((server) => server.name === name).map(({ file }) => shortPath(file))
    const file = shortPath(change.file)
    const stillUsed = new Set(variablesIn(servers))
    const released = variablesIn(before.servers).filter((variable) => !stillUsed.has(variable))
    const secretNotes = yield* Effect.match(management.secrets.secrets(), {
      onSuccess: (stored) => stored.filter((secret) => released.includes(secret)).map(keptNote),
      onFailure: errorLines,
    })
    const stillRun = bundlesIn(servers)
    const folders = bundlesIn(before.servers).filter((folder) => !stillRun.includes(folder))
    const hasLogin = (views: ReadonlyArray<ServerView>): boolean =>
      views.some((view) => view.name === name && view.loggedIn)
    return {
      json: change,
      text: [
        done(t(`Removed ${name} from ${file}.`, `已从 ${file} 删除 ${name}。`)),
        ...others.map((other) => warning(t(`${name} is also declared in ${other}.`, `${other} 中也声明了 ${name}。`))),
        ...secretNotes,
        ...folders.map((folder) => installReason("folderStays", folder)[locale]),
        ...(hasLogin(before.servers) && !hasLogin(servers) ? [keptLoginNote(name)] : []),
      ],
    }
  }),
)
