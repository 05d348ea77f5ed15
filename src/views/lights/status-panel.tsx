import type { VNode } from "preact"
import { useLayoutEffect } from "preact/hooks"
import { Checks, MissingHalf } from "../connections/signs.tsx"
import { toolCount } from "../format.ts"
import { serverHealth, type Tone } from "../health.ts"
import { usePress } from "../kit/button.tsx"
import { List } from "../kit/layout.tsx"
import { Light } from "../kit/light.tsx"
import { FailureNotice, Incidents } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import { type InProject, mayRun, type OfServer } from "../project.ts"
import { Approvals } from "../servers/approvals.tsx"
import { ServerTrouble } from "../servers/server-trouble.tsx"
import { titleOf } from "../servers/wording.ts"
import { api } from "../state/api.ts"
import { useAction } from "../state/hooks.ts"
import { EndpointChip } from "./endpoint-chip.tsx"

const WORST_FIRST: ReadonlyArray<Tone> = ["bad", "busy", "good", "ready", "off"]

function Row({ project, server }: OfServer): VNode {
  const { tone, label } = serverHealth(server)
  const connection = project.connections.find(({ name }) => name === server.name)
  const usable = tone === "good" || tone === "ready"
  return (
    <li class="stack tight" aria-label={server.name}>
      <div class="line wrap">
        <Light tone={tone} />
        <b>{titleOf(server)}</b>
        {connection && <EndpointChip connection={connection} />}
        <span class="grow" />
        <span class="muted word">{usable ? `${label} · ${toolCount(server.toolCount)}` : label}</span>
      </div>
      {connection && Object.keys(connection.checks).length > 0 && (
        <div class="checks">
          <Checks project={project} connection={connection} />
        </div>
      )}
      <ServerTrouble project={project} server={server} />
      <MissingHalf of={connection?.missingHalf} />
    </li>
  )
}

/** Opening it checks the servers. */
export function StatusPanel({ project }: InProject): VNode {
  const action = useAction()
  const [checking, check] = usePress(() => action.run(api.running.refresh({ payload: { cwd: project.cwd } })))
  useLayoutEffect(check, [])
  const inUse = project.servers.filter(mayRun)
  const rank = new Map(inUse.map((server) => [server, WORST_FIRST.indexOf(serverHealth(server).tone)]))
  inUse.sort((a, b) => (rank.get(a) ?? 0) - (rank.get(b) ?? 0))
  const { length: problems } = project.problems
  return (
    <div class="stack tight">
      <div class="line">
        <h2 class="grow">{t("MCP servers", "MCP 服务")}</h2>
        <button type="button" class="button" aria-busy={checking} onClick={check}>
          {t("Check now", "立即检查")}
        </button>
      </div>
      <FailureNotice of={action.failure} />
      <Incidents of={project.incidents} />
      <Approvals project={project} />
      <List items={inUse} size={10} ruled>
        {(server) => <Row key={server.id} project={project} server={server} />}
      </List>
      <p class="muted">
        {problems > 0 && t(`Problems in config files: ${problems}. `, `配置文件中有 ${problems} 处问题。`)}
        {t("Add and manage servers in Settings › MCP servers.", "可在“设置 › MCP 服务”中添加和管理服务。")}
      </p>
    </div>
  )
}
