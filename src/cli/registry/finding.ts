import * as Effect from "effect/Effect"
import { describeReason } from "../../domain/explain.ts"
import { copyNotes } from "../../domain/reasons/registry.ts"
import type { Find, Found } from "../../domain/registry.ts"
import type { Management } from "../../services/management/management.ts"
import { locale, t } from "../terminal/locale.ts"
import { type Report, tell, withProgress } from "../terminal/output.ts"
import { bold, columns, dim, indented, type Lines, sections } from "../terminal/text.ts"
import { listingJson, listingLines, NO_ENDORSEMENT, warningLines } from "./listings.ts"

/** Without a terminal, progress is a line after each so many listings. */
const REPORT_EVERY = 10_000

/** A copy that is whole serves as it is, unless the registry is in the middle of sending changes. */
const isWorthWaiting = ({ copy: { received, asOf } }: Found): boolean =>
  received !== undefined && (asOf === undefined || received > 0)

const progressOf = ({ copy }: Found): string =>
  copy.asOf === undefined
    ? t(`Downloading: ${copy.listings} listings so far`, `正在下载：已有 ${copy.listings} 个条目`)
    : t(`Updating: ${copy.received} changes so far`, `正在更新：已收到 ${copy.received} 项变更`)

const awaitDownload = Effect.fnUntraced(function* (request: Find, first: Found, management: Management["Service"]) {
  const { registry } = first
  yield* tell([
    t(
      `Copying the list of ${registry}. Results follow as they come; Ctrl+C keeps what has arrived.`,
      `正在复制 ${registry} 的条目。结果会陆续显示；按 Ctrl+C 可中止，已下载的部分会保留。`,
    ),
  ])
  const shown = new Set<string>()
  let reported = 0
  let found = first
  while (isWorthWaiting(found)) {
    const fresh = found.listings.filter(({ name }) => !shown.has(name))
    for (const { name } of fresh) shown.add(name)
    const rows = fresh.map(({ name, description }) => [bold(name), description])
    yield* tell(indented(columns(rows, (process.stderr.columns || Infinity) - 2)))
    if (!process.stderr.isTTY && (found.copy.received ?? 0) >= reported) {
      yield* tell([dim(progressOf(found))])
      reported = (found.copy.received ?? 0) + REPORT_EVERY
    }
    found = yield* management.registry.find({ ...request, offline: true }).pipe(withProgress(progressOf(found)))
  }
  yield* tell([""])
  return found
})

function footer({ listings, total }: Found): Lines {
  if (listings.length === 0) return [t("No server matches.", "没有匹配的服务。")]
  const more = t(
    `${listings.length} of ${total}; --limit shows more. `,
    `共 ${total} 个，显示前 ${listings.length} 个；可用 --limit 显示更多。`,
  )
  const how = t("Install one with `dsh-mcp install <name>`.", "可用 `dsh-mcp install <名称>` 安装。")
  return [(total > listings.length ? more : "") + how, NO_ENDORSEMENT]
}

export const findServers = Effect.fnUntraced(function* (request: Find, management: Management["Service"]) {
  const first = yield* management.registry.find(request).pipe(withProgress(t("Searching", "正在搜索")))
  const found = isWorthWaiting(first) ? yield* awaitDownload(request, first, management) : first
  const { listings, copy } = found
  return {
    json: {
      ...found,
      listings: listings.map(listingJson),
      copy: { ...copy, failure: copy.failure && describeReason(copy.failure, locale) },
    },
    text: sections(
      ...listings.map((listing) => listingLines(listing, true)),
      footer(found),
      warningLines(copyNotes(copy)),
    ),
  } satisfies Report
})
