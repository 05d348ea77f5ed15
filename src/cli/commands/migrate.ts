import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type { MigrationReport } from "../../domain/overview.ts"
import { command } from "../define.ts"
import { entryJson } from "../json.ts"
import { dryRun, Profile, serverNames, yes } from "../parameters.ts"
import { done, shortPath, warning } from "../present.ts"
import { confirm } from "../terminal/input.ts"
import { counted, locale, t } from "../terminal/locale.ts"
import { bold, columns, indented, type Lines, sections, titled } from "../terminal/text.ts"

type ProfileReport = MigrationReport["profiles"][number]

const BECOMES = { server: t("becomes a server", "迁移为服务"), connection: t("becomes a connection", "迁移为连接") }

const planLines = ({ profile, patchFile, servers }: ProfileReport): Lines =>
  titled((profile ? `${profile}: ` : "") + shortPath(patchFile), [
    ...columns(servers.map(({ name, becomes, target }) => [bold(name), BECOMES[becomes], target])),
    t("Their rows are then removed, after a backup.", "随后会先备份该文件，再删除这些服务所在的行。"),
  ])

function resultLines({ patchFile, servers, backup, removeCommand }: ProfileReport): Lines {
  const amount = counted(servers.length, "server", "服务")
  return [
    done(t(`Took over ${amount} from ${shortPath(patchFile)}.`, `已从 ${shortPath(patchFile)} 接管 ${amount}。`)),
    ...indented([
      ...(backup ? [t("Backup: ", "备份：") + shortPath(backup)] : []),
      ...(removeCommand ? [t("Now remove the old plugin: ", "现在可以卸载旧插件：") + removeCommand] : []),
    ]),
  ]
}

const noteLines = ({ notes }: MigrationReport): Lines => notes.map((note) => warning(note[locale]))

const reportJson = (report: MigrationReport): object => ({
  ...report,
  profiles: report.profiles.map((each) => ({ ...each, servers: each.servers.map(entryJson) })),
  notes: report.notes.map((note) => note[locale]),
})

export const migrate = command(
  "migrate",
  {
    about: t(
      "Take over the servers in the host's patch files\nPlain rows, and those of dsh-mcp-manager and dsh-skill-mcp-panel. With --profile, only that profile's file. It previews, asks and keeps a backup, and is safe to repeat.",
      "接管宿主 patch 文件中的服务\n包括普通的配置行，以及 dsh-mcp-manager 和 dsh-skill-mcp-panel 的服务。加 --profile 则只处理该 profile 的文件。会先预览、确认并备份，可以放心重复运行。",
    ),
    examples: ["migrate --dry-run", "migrate --profile web --yes", "migrate github"],
    input: { names: serverNames, yes, dryRun },
  },
  Effect.fnUntraced(function* ({ names, yes, dryRun }, management) {
    const profile = yield* Profile
    const plan = yield* management.transfer.migrate({ profile, names, dryRun: true })
    if (plan.profiles.length === 0) {
      const nothing = t("There is nothing to migrate.", "没有需要迁移的内容。")
      return { json: reportJson({ ...plan, dryRun }), text: [nothing, ...noteLines(plan)] }
    }
    const preview = sections(...plan.profiles.map(planLines), noteLines(plan))
    if (dryRun) return { json: reportJson(plan), text: preview }
    yield* confirm(preview, t("Migrate?", "开始迁移吗？"), yes)
    const report = yield* management.transfer.migrate({ profile, names })
    const news = Arr.difference(report.notes, plan.notes)
    return {
      json: reportJson(report),
      text: sections(...report.profiles.map(resultLines), noteLines({ ...report, notes: news })),
    }
  }),
)
