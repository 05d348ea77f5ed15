import type { VNode } from "preact"
import { FAILURES, type RecordedCall } from "../../domain/history.ts"
import { duration, plural } from "../format.ts"
import { CallRows, outcomeHealth } from "../history/calls.tsx"
import { RecordingNotice, useHistoryStatus } from "../history/recording.tsx"
import { Answer } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import type { OfServer } from "../project.ts"
import { api } from "../state/api.ts"
import { useQuery } from "../state/hooks.ts"

const CHARTED_CALLS = 50
const LISTED_CALLS = 100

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

export function Calls({ project, server }: OfServer): VNode {
  const { cwd } = project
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
            [
              <Chart calls={list.calls.slice(0, CHARTED_CALLS).toReversed()} />,
              <CallRows project={project} list={list} />,
            ]
          )
        }
      </Answer>
    </>
  )
}
