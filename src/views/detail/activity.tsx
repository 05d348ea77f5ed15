import type { VNode } from "preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import { FAILURES, type RecordedCall } from "../../domain/history.ts"
import type { LogLine } from "../../domain/status.ts"
import { duration, moment, plural } from "../format.ts"
import { CallRows, outcomeHealth } from "../history/calls.tsx"
import { RecordingNotice, useHistoryStatus } from "../history/recording.tsx"
import { Answer } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import type { OfServer } from "../project.ts"
import { api, refOf } from "../state/api.ts"
import { useQuery } from "../state/hooks.ts"

const POLL_MS = 1000
const CHARTED_CALLS = 50
const LISTED_CALLS = 100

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

function Chart({ calls }: { readonly calls: ReadonlyArray<RecordedCall> }): VNode {
  const times = calls.flatMap(({ ms }) => ms ?? []).sort((a, b) => a - b)
  const slowest = times.at(-1) ?? 0
  const median = duration(times[Math.floor((times.length - 1) / 2)] ?? 0)
  const failed = calls.filter(({ outcome }) => FAILURES.includes(outcome)).length
  return (
    <figure class="panel stack tight">
      <figcaption class="facts">
        <span>{t(`Last ${plural(calls.length, "call")}`, `最近 ${calls.length} 次调用`)}</span>
        <span>{t(`${failed} failed`, `${failed} 次失败`)}</span>
        <span>{t(`median ${median}`, `中位数 ${median}`)}</span>
        <span>{t(`slowest ${duration(slowest)}`, `最慢 ${duration(slowest)}`)}</span>
      </figcaption>
      <div class="chart" aria-hidden="true">
        {calls.map(({ tool, ms = 0, outcome }) => (
          <span
            title={`${tool} · ${duration(ms)} · ${outcomeHealth(outcome).label}`}
            data-tone={FAILURES.includes(outcome) ? "bad" : outcomeHealth(outcome).tone}
            style={{ height: `${(100 * ms) / (slowest || 1)}%` }}
          />
        ))}
      </div>
    </figure>
  )
}

export function Calls({ project: { cwd }, server }: OfServer): VNode {
  const status = useHistoryStatus({ cwd })
  const query = useQuery(
    () => api.history.calls({ query: { cwd, server: server.name, limit: LISTED_CALLS } }),
    [status.value?.bytes],
  )
  return (
    <>
      <RecordingNotice status={status} />
      <Answer to={query}>
        {(list) =>
          list.calls.length === 0 ? (
            <p class="blank">{t("No calls yet.", "暂无调用记录。")}</p>
          ) : (
            [<Chart calls={list.calls.slice(0, CHARTED_CALLS).toReversed()} />, <CallRows list={list} />]
          )
        }
      </Answer>
    </>
  )
}
