import * as Effect from "effect/Effect"
import { describeIncident } from "../../domain/explain.ts"
import type { ServerView } from "../../domain/overview.ts"
import { holderOf, megabytes } from "../../domain/status.ts"
import { command } from "../define.ts"
import { errorLines } from "../failure.ts"
import { entryJson, problemJson, serverJson } from "../json.ts"
import { isFrom } from "../origin.ts"
import { origin, serverNames } from "../parameters.ts"
import {
  localTime,
  nameOf,
  noServers,
  problemLines,
  shortPath,
  skippedLines,
  stateOf,
  toolChangeLines,
  toolCountOf,
  updateNotes,
  versionColumn,
  warning,
} from "../present.ts"
import { locale, t } from "../terminal/locale.ts"
import { type Lines, sections, table, titled } from "../terminal/text.ts"

function freshness({ live, checkedAt }: ServerView): string {
  if (!checkedAt) return live ? t("live", "实时") : ""
  return `${localTime(checkedAt)} ${live ? t("(live)", "（实时）") : t("(last known)", "（最近一次记录）")}`
}

function cause({ name, error, nextRetryAt, live }: ServerView): Lines {
  if (!error || error._tag === "Disabled") return []
  const retry = live && nextRetryAt ? [t("Next retry: ", "下次重试：") + localTime(nextRetryAt)] : []
  return titled(name, [...errorLines(error), ...retry])
}

function instanceLines(servers: ReadonlyArray<ServerView>): Lines {
  const rows = servers.flatMap(({ name, instances = [] }) =>
    instances.map((each) => [name, each.id, stateOf(each), megabytes(each.memoryBytes), holderOf(each)[locale]]),
  )
  return table(t("SERVER INSTANCE STATE MEMORY CONVERSATION", "服务 实例 状态 内存 对话"), rows)
}

export const status = command(
  "status",
  {
    about: t(
      "Show each server's state, and the cause of any failure\nLive from a running host, else the last known. It starts nothing.",
      "查看各服务的状态和故障原因\n有宿主在运行时显示实时状态，否则显示最近一次记录。不会启动任何服务。",
    ),
    examples: ["status", "status github --json"],
    input: { names: serverNames, ...origin },
  },
  Effect.fnUntraced(function* ({ names, ...wanted }, management) {
    const { servers: all, problems, incidents, hostRows } = yield* management.inspection.overview({})
    const servers = names
      ? yield* Effect.forEach(names, (name) => management.inspection.get({ name, scope: wanted.scope }))
      : all.filter(isFrom(wanted)).filter(({ shadowedBy }) => !shadowedBy)
    const migratable = hostRows.filter((row) => row.migratable)
    const version = versionColumn(servers)
    const rows = servers.map((server) => [
      nameOf(server),
      stateOf(server),
      toolCountOf(server),
      ...version.cells(server),
      freshness(server),
    ])
    return {
      json: {
        servers: servers.map(serverJson),
        problems: problems.map(problemJson),
        incidents: incidents.map((incident) => describeIncident(incident, locale)),
        hostRows: hostRows.map(entryJson),
      },
      text: sections(
        table(
          t(`NAME STATE TOOLS ${version.head}CHECKED`, `名称 状态 工具 ${version.head}检查时间`),
          rows,
          noServers(all, problems),
        ),
        instanceLines(servers),
        ...servers.map(cause),
        ...servers.map((server) =>
          titled(server.name, [
            ...toolChangeLines(server.name, server.toolChanges),
            ...skippedLines(server.skipped),
            ...updateNotes(server.package),
          ]),
        ),
        problemLines(problems),
        incidents.map((incident) => warning(describeIncident(incident, locale))),
        migratable.map(({ name, file }) =>
          warning(
            t(
              `${name} is still in ${shortPath(file)}. Take it over with \`dsh-mcp migrate\`.`,
              `${name} 仍在 ${shortPath(file)} 中，可用 \`dsh-mcp migrate\` 接管。`,
            ),
          ),
        ),
      ),
    }
  }),
)
