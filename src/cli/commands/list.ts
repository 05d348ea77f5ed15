import * as Effect from "effect/Effect"
import type { HostRow, ServerView } from "../../domain/overview.ts"
import { command } from "../define.ts"
import { entryJson, problemJson, serverJson } from "../json.ts"
import { isFrom } from "../origin.ts"
import { origin } from "../parameters.ts"
import {
  nameOf,
  noServers,
  problemLines,
  shadowNote,
  shortPath,
  stateOf,
  toolCountOf,
  versionColumn,
} from "../present.ts"
import { listed, t } from "../terminal/locale.ts"
import { columns, dim, type Lines, sections, type Span, table, titled } from "../terminal/text.ts"

function targetOf({ shadowedBy, transport, source, target }: ServerView): Span {
  if (shadowedBy) return dim(shadowNote(shadowedBy))
  if (transport !== "none") return target
  return dim(
    source === "connection"
      ? t("no endpoint", "没有端点")
      : t("masks this name in lower files", "屏蔽优先级更低的同名服务"),
  )
}

const serverRow = (server: ServerView, version: ReadonlyArray<Span>): ReadonlyArray<Span> => [
  nameOf(server),
  stateOf(server),
  toolCountOf(server),
  ...version,
  server.source === "connection" ? t("connection", "连接") : shortPath(server.file),
  targetOf(server),
]

const hostRow = ({ name, file, hidden, target }: HostRow): ReadonlyArray<Span> => [
  name,
  shortPath(file),
  hidden ? dim(t("hidden by the server of the same name", "已被同名服务隐藏")) : target,
]

/** What the user can do about the states that wait for them. */
function nextSteps(servers: ReadonlyArray<ServerView>, hostRows: ReadonlyArray<HostRow>): Lines {
  const names = (entries: ReadonlyArray<{ name: string }>): string => listed(entries.map(({ name }) => name))
  const untrusted = names(servers.filter(({ state }) => state === "untrusted"))
  const failing = names(servers.filter(({ state }) => ["invalid", "unauthorized", "disconnected"].includes(state)))
  const old = names(hostRows.filter(({ migratable }) => migratable))
  return [
    untrusted && t(`Run \`dsh-mcp trust\` to review ${untrusted}.`, `运行 \`dsh-mcp trust\` 审核 ${untrusted}。`),
    failing &&
      t(
        `Run \`dsh-mcp status\` to see what is wrong with ${failing}.`,
        `运行 \`dsh-mcp status\` 查看 ${failing} 的故障原因。`,
      ),
    old && t(`Run \`dsh-mcp migrate\` to take over ${old}.`, `运行 \`dsh-mcp migrate\` 接管 ${old}。`),
  ].filter(Boolean)
}

export const list = command(
  "list",
  {
    about: t(
      "List this project's servers and where each comes from\nIt starts nothing.",
      "列出当前项目的服务及其来源\n不会启动任何服务。",
    ),
    examples: ["list", "list --scope user", "list --profile web --json"],
    input: origin,
  },
  Effect.fnUntraced(function* (wanted, management) {
    const { servers: all, problems, hostRows, root, profile } = yield* management.inspection.overview({})
    const servers = all.filter(isFrom(wanted))
    const version = versionColumn(servers)
    const header = t(`NAME STATE TOOLS ${version.head}SOURCE TARGET`, `名称 状态 工具 ${version.head}来源 目标`)
    const rows = servers.map((server) => serverRow(server, version.cells(server)))
    return {
      json: {
        servers: servers.map(serverJson),
        problems: problems.map(problemJson),
        hostRows: hostRows.map(entryJson),
        root,
        profile,
      },
      text: sections(
        table(header, rows, noServers(all, problems)),
        titled(t("The host's own rows (read-only)", "宿主自带的配置（只读）"), columns(hostRows.map(hostRow))),
        problemLines(problems),
        nextSteps(servers, hostRows),
      ),
    }
  }),
)
