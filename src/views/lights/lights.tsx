import type { VNode } from "preact"
import { activeEndpoint } from "../../domain/connection.ts"
import { QMT } from "../../domain/qmt.ts"
import { checkHealth, checkLabel, type Health, overallHealth, unknownHealth } from "../health.ts"
import { Tag } from "../kit/layout.tsx"
import { Light } from "../kit/light.tsx"
import { FailureNotice, Loading } from "../kit/notice.tsx"
import { Popover } from "../kit/popover.tsx"
import { Surface, type SurfaceProps } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import { awaitsApproval } from "../project.ts"
import { useLive } from "../state/live.ts"
import { EndpointChip } from "./endpoint-chip.tsx"
import { StatusPanel } from "./status-panel.tsx"

export type Place = "header" | "composer" | "above-composer"

interface LightsProps extends SurfaceProps {
  readonly cwd: string
  readonly place: Place
}

const QMT_CHECKS = ["connection", "positions", "quotes"]

function SessionLights({ cwd, place }: Omit<LightsProps, "toast">): VNode | null {
  const { project, outage } = useLive(cwd)
  const { servers = [], connections = [] } = project ?? {}
  const qmt = connections.find(({ name, endpoints }) => name === QMT && endpoints.length > 0)
  // One light fits in the composer. QMT's four and their chip need a row of their own.
  if (place === (qmt ? "composer" : "above-composer")) return null
  const down: Health =
    outage === "offline"
      ? { tone: "bad", label: t("DSH offline", "DSH 已离线") }
      : { tone: "off", label: t("Unavailable", "不可用") }
  const lights: ReadonlyArray<Health & { readonly name: string }> = [
    ...(qmt ? QMT_CHECKS : []).map((check) => ({
      name: checkLabel(check),
      ...(outage ? unknownHealth() : checkHealth(qmt?.results[check])),
    })),
    { name: "MCP", ...(outage ? down : project ? overallHealth(servers) : unknownHealth()) },
  ]
  const pending = outage ? 0 : servers.filter(awaitsApproval).length
  const toApprove = pending ? t(`${pending} to approve`, `${pending} 个待批准`) : ""

  const trigger = (
    <>
      {lights.map(({ name, tone, label }) => (
        <span class="lamp">
          <Light tone={tone} />
          <span class="caption">{name}</span>
          <span class="unseen">{label}</span>
        </span>
      ))}
      {outage === "offline" && <Tag tone="danger">{down.label}</Tag>}
      {toApprove && <Tag tone="attention">{toApprove}</Tag>}
    </>
  )
  return (
    <div class="lights" data-place={place}>
      <Popover
        label={t("MCP status", "MCP 状态")}
        width={400}
        triggerClass="lamps"
        tooltip={lights.map(({ name, label }) => t(`${name}: ${label}`, `${name}：${label}`)).join("\n")}
        trigger={trigger}
      >
        {() => (outage ? <FailureNotice of={outage} /> : project ? <StatusPanel project={project} /> : <Loading />)}
      </Popover>
      {connections
        .filter((connection) => connection === qmt || activeEndpoint(connection)?.confirm)
        .map((connection) => (
          <EndpointChip key={connection.name} connection={connection} />
        ))}
    </div>
  )
}

export const Lights = ({ toast, ...placed }: LightsProps): VNode => (
  <Surface toast={toast}>
    <SessionLights {...placed} />
  </Surface>
)
