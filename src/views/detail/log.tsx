import type { VNode } from "preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import type { LogLine } from "../../domain/status.ts"
import { moment } from "../format.ts"
import { SelectField } from "../kit/fields.tsx"
import { Answer } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import type { OfServer } from "../project.ts"
import { api, refOf } from "../state/api.ts"
import { type Binding, useQuery } from "../state/hooks.ts"

const POLL_MS = 1000

/** Follows the end, unless the reader has scrolled away from it. */
function LogLines({
  lines,
  namesInstances,
}: {
  readonly lines: ReadonlyArray<LogLine>
  readonly namesInstances: boolean
}): VNode {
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
      {lines.map(({ id, at, text, instance }) => (
        <p key={id}>
          <time class="muted" dateTime={at}>
            {moment(at)}
          </time>
          {namesInstances && <span class="muted word">{instance}</span>}
          <span>{text}</span>
        </p>
      ))}
    </div>
  )
}

/** `instance` picks one instance's lines, also after it has stopped. */
export function Log({
  project,
  server,
  instance,
}: OfServer & { readonly instance: Binding<string | undefined> }): VNode {
  const query = useQuery(() => api.inspection.logs({ query: refOf(project.cwd, server) }), [], POLL_MS)
  const ids = [...new Set([...(query.value ?? []).map((line) => line.instance), instance.value])].filter(
    (id) => id !== undefined,
  )
  const value = query.value?.filter((line) => (instance.value ?? line.instance) === line.instance)
  return (
    <>
      {(ids.length > 1 || instance.value) && (
        <SelectField<string | undefined>
          bare
          label={t("Instance", "实例")}
          choices={[[undefined, t("All instances", "所有实例")], ...ids.map((id) => [id, id] as const)]}
          {...instance}
        />
      )}
      <Answer
        to={{ ...query, value }}
        empty={t("Nothing is logged yet. New lines appear here.", "暂无日志，新的日志会实时显示在这里。")}
      >
        {(lines) => <LogLines lines={lines} namesInstances={ids.length > 1 && !instance.value} />}
      </Answer>
    </>
  )
}
