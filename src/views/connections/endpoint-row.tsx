import type { VNode } from "preact"
import * as Effect from "effect/Effect"
import type { Endpoint } from "../../domain/connection.ts"
import type { ConnectionView, EndpointTest } from "../../domain/overview.ts"
import { duration, moment, toolCount } from "../format.ts"
import { checkHealth, checkLabel } from "../health.ts"
import { Button, IconButton } from "../kit/button.tsx"
import { Tag } from "../kit/layout.tsx"
import { Status } from "../kit/light.tsx"
import { FailureNotice } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import { api } from "../state/api.ts"
import { useAction } from "../state/hooks.ts"
import { EndpointForm } from "./forms.tsx"
import { ConfirmTag, MissingHalf } from "./signs.tsx"
import { useRerouting, useSwitch } from "./switching.ts"

type DatedTest = EndpointTest & { readonly at: string }

const TestOutcome = ({ test: { mcp, results, missingHalf, at } }: { readonly test: DatedTest }): VNode => (
  <div class="stack tight" role="status">
    <div class="checks">
      {mcp.ok && (
        <Status name="MCP" health={{ tone: "good", label: `${toolCount(mcp.tools.length)} · ${duration(mcp.ms)}` }} />
      )}
      {Object.entries(results).map(([check, result]) => (
        <Status name={checkLabel(check)} health={checkHealth(result)} />
      ))}
      <span class="muted">{t(`tested ${moment(at)}`, `测试于 ${moment(at)}`)}</span>
    </div>
    <FailureNotice standing of={mcp.error} />
    <MissingHalf of={missingHalf} />
  </div>
)

export function EndpointRow({ connection, endpoint }: { connection: ConnectionView; endpoint: Endpoint }): VNode {
  const { confirm, openDialog } = useOverlays()
  const action = useAction()
  const rerouting = useRerouting()
  const switchTo = useSwitch(connection.name, action)
  const testing = useAction<ReadonlyArray<DatedTest>>()
  const { name } = connection
  const { label } = endpoint
  const payload = { name, label }
  const test = Effect.map(api.connections.testEndpoints({ payload }), (tests) =>
    tests.map((each) => ({ ...each, at: new Date().toISOString() })),
  )
  const [active, isDefault] = [connection.active === label, connection.default === label]
  const editLabel = t(`Edit ${label}`, `编辑“${label}”`)
  const edit = (): void =>
    openDialog(editLabel, (close) => (
      <EndpointForm name={name} connection={connection} endpoint={endpoint} close={close} />
    ))
  const others = connection.endpoints.filter((other) => other !== endpoint)
  const successor = active ? (others.find((other) => other.label === connection.default) ?? others[0]) : undefined
  const remove = (): void =>
    confirm({
      title: t(`Remove ${label}?`, `移除“${label}”？`),
      consequence: successor
        ? t(
            `It is in use. Calls will go to ${successor.label} instead.`,
            `这是当前端点。移除后，调用将改为发往“${successor.label}”。`,
          ) +
          (successor.confirm
            ? t(" That endpoint asks before every change, as for live trading.", "该端点每次修改前都需确认（如实盘）。")
            : "")
        : t(`${endpoint.baseUrl} is removed from ${name}.`, `将从 ${name} 中移除 ${endpoint.baseUrl}。`) +
          (others.length === 0
            ? t(
                " It is the last endpoint, so the model loses this connection’s tools.",
                "这是最后一个端点，移除后模型将失去该连接的全部工具。",
              )
            : ""),
      label: t("Remove", "移除"),
      ...rerouting(
        (confirmed) => api.connections.removeEndpoint({ payload: { ...payload, confirmed } }),
        undefined,
        successor?.confirm ? successor.label : undefined,
      ),
    })
  function toggleDefault(): Promise<void> {
    const wanted = isDefault ? { name } : payload
    const { call, onDone } = rerouting((confirmed) => api.connections.setDefault({ payload: { ...wanted, confirmed } }))
    return action.run(call, onDone)
  }
  return (
    <li class="endpoint" aria-label={label} aria-current={active} data-confirm={endpoint.confirm}>
      <div class="line wrap">
        <div class="grow">
          <div class="line wrap">
            <b>{label}</b>
            {active && <Tag tone="info">{t("Active", "当前")}</Tag>}
            {isDefault && <Tag>{t("Default", "默认")}</Tag>}
            {endpoint.confirm && <ConfirmTag />}
          </div>
          <p class="mono muted">{endpoint.baseUrl}</p>
        </div>
        {!active && <Button onPress={() => switchTo(endpoint)}>{t("Use", "使用")}</Button>}
        <div class="controls">
          <IconButton icon="test" label={t(`Test ${label}`, `测试“${label}”`)} onPress={() => testing.run(test)} />
          <IconButton
            icon="star"
            label={t(`Start with ${label} by default`, `启动时默认使用“${label}”`)}
            pressed={isDefault}
            onPress={toggleDefault}
          />
          <IconButton icon="edit" label={editLabel} onPress={edit} />
          <IconButton icon="remove" label={t(`Remove ${label}`, `移除“${label}”`)} onPress={remove} />
        </div>
      </div>
      {testing.value?.map((tested) => (
        <TestOutcome test={tested} />
      ))}
      <FailureNotice of={action.failure ?? testing.failure} />
    </li>
  )
}
