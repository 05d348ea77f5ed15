import type { VNode } from "preact"
import { activeEndpoint, type Connection } from "../../domain/connection.ts"
import { ConfirmTag } from "../connections/signs.tsx"
import { useSwitch } from "../connections/switching.ts"
import { Icon } from "../kit/icon.tsx"
import { Tag } from "../kit/layout.tsx"
import { FailureNotice } from "../kit/notice.tsx"
import { Popover } from "../kit/popover.tsx"
import { t } from "../locale.ts"
import { useAction } from "../state/hooks.ts"

function Endpoints({ connection, close }: { connection: Connection; close: () => void }): VNode {
  const active = activeEndpoint(connection)
  const action = useAction()
  const switchTo = useSwitch(connection.name, action, close)
  return (
    <div class="menu">
      <p class="muted">{connection.name}</p>
      {connection.endpoints.map((endpoint) => (
        <button
          key={endpoint.label}
          type="button"
          aria-current={endpoint === active}
          onClick={() => (endpoint === active ? close() : void switchTo(endpoint))}
        >
          <span class="line wrap">
            <b>{endpoint.label}</b>
            {endpoint === active && <Tag tone="info">{t("Active", "当前")}</Tag>}
            {endpoint.confirm && <ConfirmTag />}
          </span>
          <span class="mono muted block">{endpoint.baseUrl}</span>
        </button>
      ))}
      <FailureNotice of={action.failure} />
    </div>
  )
}

const END = 3

/** Labels often differ only at their end, as …模拟盘 and …实盘 do, so a long one loses its middle. */
function EndKept({ text }: { readonly text: string }): VNode {
  const letters = Array.from(text)
  return (
    <>
      <span class="unseen">{text}</span>
      <span class="end-kept" aria-hidden="true">
        <span class="clip">{letters.slice(0, -END).join("")}</span>
        {letters.slice(-END).join("")}
      </span>
    </>
  )
}

/** Names a connection's active endpoint, and switches it. */
export function EndpointChip({ connection }: { readonly connection: Connection }): VNode | null {
  const active = activeEndpoint(connection)
  if (!active) return null
  const uses = t(`${connection.name} uses`, `${connection.name} 当前使用`)
  const asks = active.confirm ? t("(asks first)", "（需确认）") : ""
  return (
    <Popover
      label={t("Switch endpoint", "切换端点")}
      width={280}
      triggerClass={active.confirm ? "chip guarded" : "chip"}
      tooltip={`${uses} ${active.label} ${asks}`}
      trigger={
        <>
          <Icon name={active.confirm ? "warning" : "swap"} />
          <span class="unseen">{uses}</span>
          <EndKept text={active.label} />
          <span class="unseen">{asks}</span>
          <Icon name="down" />
        </>
      }
    >
      {(close) => <Endpoints connection={connection} close={close} />}
    </Popover>
  )
}
