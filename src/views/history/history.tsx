import { useSignal } from "@preact/signals"
import * as Effect from "effect/Effect"
import type { VNode } from "preact"
import { type CallFilter, HISTORY_BOUNDS, type HistoryScope, type HistoryStatus } from "../../domain/history.ts"
import { bytes } from "../format.ts"
import { Button, Switch } from "../kit/button.tsx"
import { CheckField, type Choices, SelectField, TextField } from "../kit/fields.tsx"
import { keptText } from "../kit/kept.ts"
import { Section } from "../kit/layout.tsx"
import { Answer, FailureNotice } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import type { InProject, Navigating } from "../project.ts"
import { titleIn } from "../servers/wording.ts"
import { api } from "../state/api.ts"
import { bind, bindKey, type Query, useAction, useQuery } from "../state/hooks.ts"
import { CallRows } from "./calls.tsx"
import { RecordingNotice, useHistoryStatus } from "./recording.tsx"
import { UsageCharts } from "./usage.tsx"

/** The rest is reached through the filters, or as CSV. */
const SHOWN_CALLS = 200

/** So that a search does not read the history for every letter. */
const TYPING_PAUSE = "200 millis"

interface Scoped {
  readonly scope: HistoryScope
  readonly status: Query<HistoryStatus>
}

function download(content: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content.slice()], { type: "text/csv" }))
  Object.assign(document.createElement("a"), { href, download: "mcp-calls.csv" }).click()
  URL.revokeObjectURL(href)
}

const outcomeChoices = (): Choices<CallFilter["outcome"]> => [
  [undefined, t("Any outcome", "所有结果")],
  ["ok", t("Succeeded", "成功")],
  ["failed", t("Failed", "失败")],
  ["uncertain", t("May have run", "可能已执行")],
  ["refused", t("Refused", "已拒绝")],
]

const ageChoices = (): Choices<string | undefined> => [
  [undefined, t("Any time", "不限时间")],
  ["1h", t("Last hour", "最近 1 小时")],
  ["1d", t("Last 24 hours", "最近 24 小时")],
  ["7d", t("Last 7 days", "最近 7 天")],
]

const named = (any: string, names: ReadonlyArray<string | undefined>): Choices<string | undefined> => [
  [undefined, any],
  ...[...new Set(names.filter((name) => name !== undefined))].sort().map((name) => [name, name] as const),
]

function CallSearch({ project, scope, status }: InProject & Scoped): VNode {
  const action = useAction()
  const text = keptText("history")
  const picked = useSignal<Pick<CallFilter, "server" | "endpoint" | "outcome" | "since">>({})
  const filter = { ...scope, ...picked.value, text: text.value.trim() || undefined }
  const key = JSON.stringify(filter)
  const query = useQuery(
    () => Effect.delay(api.history.calls({ query: { ...filter, limit: SHOWN_CALLS } }), filter.text ? TYPING_PAUSE : 0),
    [key, status.value?.bytes],
  )
  const calls = query.value?.calls ?? []
  const servers = [filter.server, ...project.servers.map(({ name }) => name), ...calls.map(({ server }) => server)]
  const labels = project.connections.flatMap(({ endpoints }) => endpoints.map(({ label }) => label))
  const endpoints = named(t("Any endpoint", "所有端点"), [
    filter.endpoint,
    ...labels,
    ...calls.map((call) => call.endpoint),
  ])
  const search = t("Search tools and arguments", "搜索工具名和参数")
  const save = (): Promise<void> => action.run(api.history.csv({ query: filter }), download)
  return (
    <Section title={t("Calls", "调用")} actions={<Button onPress={save}>{t("Download CSV", "下载 CSV")}</Button>}>
      <div class="filters">
        <TextField bare kind="search" label={search} placeholder={search} {...bind(text)} />
        <SelectField
          bare
          label={t("Server", "服务")}
          choices={named(t("Any server", "所有服务"), servers).map(
            ([name, label]) => [name, name ? titleIn(project, name) : label] as const,
          )}
          {...bindKey(picked, "server")}
        />
        {endpoints.length > 1 && (
          <SelectField bare label={t("Endpoint", "端点")} choices={endpoints} {...bindKey(picked, "endpoint")} />
        )}
        <SelectField bare label={t("Outcome", "结果")} choices={outcomeChoices()} {...bindKey(picked, "outcome")} />
        <SelectField bare label={t("Time", "时间")} choices={ageChoices()} {...bindKey(picked, "since")} />
      </div>
      <FailureNotice of={action.failure} />
      <Answer to={query}>
        {(list) => (
          <>
            {list.calls.length === 0 && <p class="blank">{t("No call matches.", "没有符合条件的调用。")}</p>}
            <CallRows key={key} project={project} list={list} showsProjects={scope.all} />
            {list.hasMore && (
              <p class="muted">
                {t(
                  `These are the newest ${SHOWN_CALLS}. Narrow the search, or download them all.`,
                  `这里只显示最新的 ${SHOWN_CALLS} 条。可缩小筛选范围，或下载全部。`,
                )}
              </p>
            )}
          </>
        )}
      </Answer>
    </Section>
  )
}

function Keeping({ scope, status }: Scoped): VNode | null {
  const { confirm } = useOverlays()
  const action = useAction()
  if (!status.value) return null
  const { enabled, bytes: size } = status.value
  const [days, most] = [HISTORY_BOUNDS.days, `${HISTORY_BOUNDS.bytes / 2 ** 20} MiB`]
  const toggle = (): Promise<void> =>
    action.run(api.history.setRecording({ payload: { enabled: !enabled } }), status.reload)
  const clear = (): void =>
    confirm({
      title: t("Clear the history?", "清除调用记录？"),
      consequence: scope.all
        ? t("The calls of every project are deleted for good.", "所有项目的调用记录都将被永久删除。")
        : t("The calls of this project are deleted for good.", "本项目的调用记录将被永久删除。"),
      label: t("Clear", "清除"),
      call: api.history.clearHistory({ payload: scope }),
      onDone: status.reload,
    })
  const record = t("Record calls", "记录调用")
  return (
    <Section
      title={t("Storage", "存储")}
      about={t(
        `Calls are kept on this computer for ${days} days, up to ${most}, without secrets or results. These take ${bytes(size)}.`,
        `调用记录在本机保留 ${days} 天，最多 ${most}，不含密钥和调用结果。当前占用 ${bytes(size)}。`,
      )}
    >
      <div class="line wrap">
        <Switch on={enabled} label={record} onPress={toggle}>
          {record}
        </Switch>
        <span class="grow" />
        <Button onPress={clear}>{t("Clear history", "清除记录")}</Button>
      </div>
      <FailureNotice of={action.failure} />
    </Section>
  )
}

export function History({ project, go }: InProject & Navigating): VNode {
  const all = useSignal(false)
  const scope = { cwd: project.cwd, all: all.value }
  const status = useHistoryStatus(scope)
  return (
    <>
      <RecordingNotice status={status} />
      <CheckField label={t("Show every project’s calls", "显示所有项目的调用")} {...bind(all)} />
      <UsageCharts
        project={project}
        go={go}
        scope={scope}
        version={`${status.value?.bytes} ${status.value?.enabled}`}
      />
      <CallSearch project={project} scope={scope} status={status} />
      <Keeping scope={scope} status={status} />
    </>
  )
}
