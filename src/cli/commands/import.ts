import * as Effect from "effect/Effect"
import type { ImportReport, ImportSource } from "../../domain/overview.ts"
import { command } from "../define.ts"
import { usageError } from "../failure.ts"
import { entryJson, problemJson } from "../json.ts"
import { choice, destination, dryRun, option, SCOPES, serverNames, toggle } from "../parameters.ts"
import { done, problemLines, shortPath, vaultedLines } from "../present.ts"
import { readStdin } from "../terminal/input.ts"
import { counted, listed, t } from "../terminal/locale.ts"
import type { Report } from "../terminal/output.ts"
import { bold, columns, dim, type Lines, sections, styled, table, titled } from "../terminal/text.ts"

function sourcesReport(sources: ReadonlyArray<ImportSource>): Report {
  const rows = sources.map(({ client, file, servers }) => [bold(client), shortPath(file), listed(servers)])
  const from = `\`dsh-mcp import --from ${sources[0]?.client ?? "<file>"}\``
  const advice =
    rows.length > 0
      ? t(`Import one by its name or its file, as in ${from}.`, `可按客户端名称或文件导入，例如 ${from}。`)
      : t(
          `No other client's servers were found. Name a file: ${from}.`,
          `没有找到其他客户端的服务。可指定文件：${from}。`,
        )
  return { json: { sources }, text: sections(table(t("CLIENT FILE SERVERS", "客户端 文件 服务"), rows), [advice]) }
}

const ACTIONS = {
  add: styled("green", t("add", "添加")),
  overwrite: styled("yellow", t("overwrite", "覆盖")),
  skip: dim(t("skip", "跳过")),
}

function outcome({ servers, dryRun, vaulted, kept }: ImportReport): Lines {
  if (servers.length === 0) return [t("There is no server to import.", "没有可导入的服务。")]
  const written = servers.filter(({ action }) => action !== "skip").length
  const skipped = t(
    "Names that are taken are skipped; --overwrite replaces them.",
    "已有的同名服务会被跳过；加 --overwrite 可覆盖。",
  )
  const elsewhere = servers.flatMap(({ name, takenIn }) =>
    takenIn ? [t(`${name} is already in ${shortPath(takenIn)}.`, `${shortPath(takenIn)} 中已有 ${name}。`)] : [],
  )
  const notes = [...elsewhere, ...(written < servers.length ? [skipped] : [])]
  if (dryRun || written === 0) return [...notes, t("Nothing was written.", "未写入任何内容。")]
  const amount = counted(written, "server", "服务")
  const imported = t(
    `Imported ${amount}. Check with \`dsh-mcp test\`.`,
    `已导入 ${amount}，可用 \`dsh-mcp test\` 测试。`,
  )
  return [...notes, ...vaultedLines({ vaulted, kept }), done(imported)]
}

/** Rules may come from other files of the client, so the user sees which ones each server gets. */
function restrictionLines({ servers }: ImportReport): Lines {
  const rows = servers.flatMap(({ name, action, enabled, config: { tools = {} } }) => {
    const rules = (["allow", "deny", "ask"] as const).flatMap((rule) =>
      tools[rule] ? [`${rule}: ${tools[rule].join(", ") || "[]"}`] : [],
    )
    const all = enabled ? rules : [t("switched off", "已停用"), ...rules]
    return action === "skip" || all.length === 0 ? [] : [[bold(name), all.join("; ")]]
  })
  return titled(t("Restrictions", "限制"), columns(rows))
}

function importReport(report: ImportReport): Report {
  const { servers, problems } = report
  const rows = servers.map(({ name, action, file, target }) => [bold(name), ACTIONS[action], shortPath(file), target])
  return {
    json: { ...report, servers: servers.map(entryJson), problems: problems.map(problemJson) },
    text: sections(
      table(t("NAME ACTION INTO TARGET", "名称 操作 写入 目标"), rows),
      restrictionLines(report),
      problemLines(problems),
      outcome(report),
    ),
    failed: servers.length === 0 && problems.length > 0,
  }
}

export const importServers = command(
  "import",
  {
    about: t(
      "Import servers from another client, a file or stdin\nWithout --from, it lists what it finds on this machine.",
      "从其他客户端、文件或标准输入导入服务\n不带 --from 时，列出本机上可导入的配置。",
    ),
    examples: [
      "import",
      "import --from cursor --dry-run",
      "import --from team.json --overwrite github",
      "import --from - < mcp.json",
    ],
    input: {
      names: serverNames,
      from: option(
        "from",
        "source",
        t("A client's name, a file, or - for stdin", "客户端名称、文件，或用 - 表示标准输入"),
      ),
      dryRun,
      overwrite: toggle("overwrite", t("Replace servers of the same name", "覆盖同名服务")),
      scope: choice(
        "scope s",
        SCOPES,
        t(
          "Default: user for a client's user-level file, else project",
          "客户端的用户级文件默认导入 user，其余默认 project",
        ),
      ),
      format: destination.format,
    },
  },
  Effect.fnUntraced(function* ({ from: source, ...request }, management) {
    if (source) {
      const from = source === "-" ? { text: yield* readStdin } : { source }
      return importReport(yield* management.transfer.importServers({ ...request, from }, "user"))
    }
    if (!request.names) return sourcesReport(yield* management.transfer.importSources({}))
    return yield* usageError(
      "Name the source with --from, as in `dsh-mcp import --from cursor`.",
      "请用 --from 指定来源，例如 `dsh-mcp import --from cursor`。",
    )
  }),
)
