import { useSignal } from "@preact/signals"
import type { VNode } from "preact"
import type { HistoryScope, Tally, Usage } from "../../domain/history.ts"
import { serverNamed } from "../../domain/overview.ts"
import { bytes, duration, plural, toolCount } from "../format.ts"
import { SelectField } from "../kit/fields.tsx"
import { List, Section } from "../kit/layout.tsx"
import { Answer } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import type { InProject, Navigating } from "../project.ts"
import { titleIn } from "../servers/wording.ts"
import { api } from "../state/api.ts"
import { bind, useQuery } from "../state/hooks.ts"

const PERIODS = [7, 30, 90]

const factsOf = ({ calls, failures, ms }: Tally): ReadonlyArray<string> => [
  t(plural(calls, "call"), `${calls} 次调用`),
  t(`${failures} failed`, `${failures} 次失败`),
  t(`${duration(ms)} in all`, `共 ${duration(ms)}`),
]

interface BarsProps {
  readonly days: Usage["days"]
  readonly daily: ReadonlyArray<Tally>
  readonly measure: "calls" | "ms"
}

/** A bar for each day. In the chart of calls, a bar's top part is the failures. */
function Bars({ days, daily, measure }: BarsProps): VNode {
  const most = Math.max(1, ...daily.map((tally) => tally[measure]))
  const caption =
    measure === "calls"
      ? t(`Calls a day, up to ${most}; failures on top`, `每日调用，最多 ${most} 次；顶部为失败`)
      : t(`Time a day, up to ${duration(most)}`, `每日耗时，最多 ${duration(most)}`)
  return (
    <figure>
      <div class="days" aria-hidden="true">
        {daily.map((tally, at) => (
          <span title={[days[at], ...factsOf(tally)].join(" · ")}>
            {tally.calls > 0 && (
              <span data-measure={measure} style={{ height: `${(100 * tally[measure]) / most}%` }}>
                {measure === "calls" && tally.failures > 0 && (
                  <span style={{ height: `${(100 * tally.failures) / tally.calls}%` }} />
                )}
              </span>
            )}
          </span>
        ))}
      </div>
      <figcaption class="muted">{caption}</figcaption>
    </figure>
  )
}

function Unused({ project, go, usage }: InProject & Navigating & { readonly usage: Usage }): VNode | null {
  if (usage.unused.length === 0) return null
  function open(name: string): void {
    const server = serverNamed(project.servers, name)
    if (server) go({ to: "detail", id: server.id })
  }
  const title = t("Never used", "从未使用")
  return (
    <Section
      title={title}
      about={t(
        `No tool of these has been called since ${usage.firstDay}. Switch one off, and its tools stop taking up the model’s context and searches.`,
        `自 ${usage.firstDay} 起，这些服务的工具从未被调用。停用后，它们就不再占用模型的上下文和搜索结果。`,
      )}
    >
      <List items={usage.unused} size={5} ruled>
        {({ server, toolCount: count, toolBytes }) => (
          <li key={server} class="line wrap server">
            <button type="button" class="name clip grow" onClick={() => open(server)}>
              {titleIn(project, server)}
            </button>
            <p class="facts">
              <span>{toolCount(count)}</span>
              <span>{bytes(toolBytes)}</span>
            </p>
          </li>
        )}
      </List>
    </Section>
  )
}

interface UsageProps extends InProject, Navigating {
  readonly scope: HistoryScope
  /** Differs whenever the history does. */
  readonly version: unknown
}

export function UsageCharts({ project, go, scope, version }: UsageProps): VNode {
  const period = useSignal(30)
  const query = useQuery(
    () => api.history.usage({ query: { ...scope, days: period.value } }),
    [scope.all, period.value, version, project.context.allBytes],
  )
  const choices = PERIODS.map((days) => [days, t(`Last ${days} days`, `最近 ${days} 天`)] as const)
  const title = t("Use by server", "各服务的使用情况")
  return (
    <>
      <Section
        title={title}
        actions={<SelectField bare label={t("Period", "时间范围")} choices={choices} {...bind(period)} />}
      >
        <Answer to={query}>
          {({ days, servers }) =>
            servers.length === 0 ? (
              <p class="blank">{t("No call is on record for this period.", "这段时间没有调用记录。")}</p>
            ) : (
              <List items={servers} size={4}>
                {(used) => (
                  <li key={used.server} class="panel usage" aria-label={used.server}>
                    <div class="line wrap">
                      <b>{titleIn(project, used.server)}</b>
                      <p class="facts">
                        {factsOf(used).map((fact) => (
                          <span>{fact}</span>
                        ))}
                      </p>
                    </div>
                    <Bars days={days} daily={used.daily} measure="calls" />
                    <Bars days={days} daily={used.daily} measure="ms" />
                  </li>
                )}
              </List>
            )
          }
        </Answer>
      </Section>
      {query.value && <Unused project={project} go={go} usage={query.value} />}
    </>
  )
}
