import type { VNode } from "preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import type { CallRecord, LogLine } from "../../domain/status.ts"
import { duration, moment, plural } from "../format.ts"
import type { Health } from "../health.ts"
import { Paged, Table } from "../kit/layout.tsx"
import { Status } from "../kit/light.tsx"
import { Answer } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import type { OfServer } from "../project.ts"
import { api, refOf } from "../state/api.ts"
import { useQuery } from "../state/hooks.ts"

const POLL_MS = 1000
const CHARTED_CALLS = 50

/** Follows the end, unless the reader has scrolled away from it. */
function LogLines({ lines }: { readonly lines: ReadonlyArray<LogLine> }): VNode {
  const box = useRef<HTMLDivElement>(null)
  const following = useRef(true)
  useLayoutEffect(() => {
    if (following.current) box.current?.scrollTo({ top: box.current.scrollHeight })
  }, [lines.at(-1)?.id])
  return (
    <div
      ref={box}
      class="output log"
      role="log"
      aria-label={t("Log", "日志")}
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, clientHeight, scrollHeight } }) => {
        following.current = scrollTop + clientHeight > scrollHeight - 24
      }}
    >
      {lines.map(({ id, at, text }) => (
        <p key={id}>
          <time class="muted" dateTime={at}>
            {moment(at)}
          </time>
          <span>{text}</span>
        </p>
      ))}
    </div>
  )
}

export function Log({ project, server }: OfServer): VNode {
  const query = useQuery(() => api.inspection.logs({ query: refOf(project.cwd, server) }), [], POLL_MS)
  const empty = t("Nothing is logged yet. New lines appear here.", "暂无日志，新的日志会实时显示在这里。")
  return (
    <Answer to={query} empty={empty}>
      {(lines) => <LogLines lines={lines} />}
    </Answer>
  )
}

function outcomeHealth(outcome: CallRecord["outcome"]): Health {
  const health: Record<CallRecord["outcome"], Health> = {
    ok: { tone: "good", label: t("OK", "成功") },
    error: { tone: "bad", label: t("Error", "出错") },
    unanswered: { tone: "bad", label: t("No answer", "无响应") },
    cancelled: { tone: "off", label: t("Cancelled", "已取消") },
  }
  return health[outcome]
}

function Chart({ calls }: { readonly calls: ReadonlyArray<CallRecord> }): VNode {
  const times = calls.map(({ ms }) => ms).sort((a, b) => a - b)
  const slowest = times.at(-1) ?? 0
  const median = duration(times[Math.floor((times.length - 1) / 2)] ?? 0)
  const failed = calls.filter(({ outcome }) => outcomeHealth(outcome).tone === "bad").length
  return (
    <figure class="panel stack tight">
      <figcaption class="facts">
        <span>{t(`Last ${plural(calls.length, "call")}`, `最近 ${calls.length} 次调用`)}</span>
        <span>{t(`${failed} failed`, `${failed} 次失败`)}</span>
        <span>{t(`median ${median}`, `中位数 ${median}`)}</span>
        <span>{t(`slowest ${duration(slowest)}`, `最慢 ${duration(slowest)}`)}</span>
      </figcaption>
      <div class="chart" aria-hidden="true">
        {calls.map(({ tool, ms, outcome }) => (
          <span
            title={`${tool} · ${duration(ms)} · ${outcomeHealth(outcome).label}`}
            data-tone={outcomeHealth(outcome).tone}
            style={{ height: `${(100 * ms) / (slowest || 1)}%` }}
          />
        ))}
      </div>
    </figure>
  )
}

function CallHistory({ calls }: { readonly calls: ReadonlyArray<CallRecord> }): VNode {
  const oldestFirst = calls.toSorted((a, b) => a.at.localeCompare(b.at))
  return (
    <>
      <Chart calls={oldestFirst.slice(-CHARTED_CALLS)} />
      <Paged items={oldestFirst.toReversed()}>
        {(page) => (
          <Table columns={[t("Time", "时间"), t("Tool", "工具"), t("Took", "耗时"), t("Outcome", "结果")]}>
            {page.map(({ at, tool, ms, outcome }) => (
              <tr>
                <td class="word">{moment(at)}</td>
                <td class="mono">{tool}</td>
                <td class="word">{duration(ms)}</td>
                <td class="word">
                  <Status health={outcomeHealth(outcome)} />
                </td>
              </tr>
            ))}
          </Table>
        )}
      </Paged>
    </>
  )
}

export function Calls({ project, server }: OfServer): VNode {
  const query = useQuery(() => api.inspection.recentCalls({ query: refOf(project.cwd, server) }), [], POLL_MS)
  const empty = t("No calls yet.", "暂无调用记录。")
  return (
    <Answer to={query} empty={empty}>
      {(calls) => <CallHistory calls={calls} />}
    </Answer>
  )
}
