import * as Effect from "effect/Effect"
import type { VNode } from "preact"
import { startingEndpoint } from "../../domain/connection.ts"
import { explain } from "../../domain/explain.ts"
import { serverNamed, type ServerView } from "../../domain/overview.ts"
import { QMT } from "../../domain/qmt.ts"
import { connectionHealth, unlessStale } from "../health.ts"
import { Button, IconButton } from "../kit/button.tsx"
import { Status } from "../kit/light.tsx"
import { FailureNotice, Notice } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { pick, t } from "../locale.ts"
import type { InProject } from "../project.ts"
import { ServerTrouble } from "../servers/server-trouble.tsx"
import { api } from "../state/api.ts"
import { useAction } from "../state/hooks.ts"
import { EndpointRow } from "./endpoint-row.tsx"
import { ConnectionForm, EndpointForm } from "./forms.tsx"
import { Checks, MissingHalf, type OfConnection } from "./signs.tsx"

function AfterRestart({ connection }: Pick<OfConnection, "connection">): VNode | null {
  const starting = startingEndpoint(connection)
  if (!starting || connection.endpoints.length < 2) return null
  const { label } = starting
  const text = connection.default
    ? t(`When DSH restarts, calls go to the default, ${label}.`, `DSH 重启后，调用会发往默认端点“${label}”。`)
    : t(
        `There is no default, so a restart of DSH returns to the endpoint last used: now ${label}. Star one to always start there.`,
        `未设置默认端点，DSH 重启后会回到最后使用的端点，目前是“${label}”。点亮星标即可固定启动时的端点。`,
      )
  return starting.confirm ? <Notice tone="attention">{text}</Notice> : <p class="muted">{text}</p>
}

function checkSummary(name: string, server: ServerView | undefined): string {
  const { label } = connectionHealth(server)
  if (server?.state === "connected") return t(`${name} is connected: ${label}.`, `${name} 已连接：${label}。`)
  const cause = server?.error ? pick(explain(server.error).cause) : ""
  return t(`${name}: ${label}. ${cause}`, `${name}：${label}。${cause}`)
}

function ConnectionCard({ project, connection }: OfConnection): VNode {
  const { toast, confirm, openDialog } = useOverlays()
  const action = useAction()
  const { cwd } = project
  const { name } = connection
  const server = serverNamed(project.servers, name)
  const checkNow = Effect.andThen(
    api.running.refresh({ payload: { cwd, names: [name] } }),
    api.inspection.get({ query: { cwd, name } }),
  )
  const check = (): Promise<void> | void =>
    server ? action.run(checkNow, (checked) => toast(checkSummary(name, checked))) : toast(checkSummary(name, server))
  const addLabel = t("Add endpoint", "添加端点")
  const configureLabel = t(`Configure ${name}`, `配置 ${name}`)
  const remove = (): void =>
    confirm({
      title: t(`Remove ${name}?`, `移除 ${name}？`),
      consequence: t(
        "All its endpoints are removed, and the model loses its tools.",
        "它的所有端点都会被移除，模型也将无法再使用它的工具。",
      ),
      label: t("Remove", "移除"),
      call: api.connections.removeEndpoint({ payload: { name } }),
    })
  return (
    <section class="card connection" aria-label={name}>
      <div class="line wrap">
        <h3 class="grow">{name}</h3>
        <Button onPress={check}>{t("Check MCP", "检查 MCP")}</Button>
        <div class="controls">
          <IconButton
            icon="tune"
            label={configureLabel}
            onPress={() =>
              openDialog(configureLabel, (close) => <ConnectionForm connection={connection} close={close} />)
            }
          />
          <IconButton icon="remove" label={t(`Remove ${name}`, `移除 ${name}`)} onPress={remove} />
        </div>
      </div>
      <div class="checks">
        <Status name="MCP" health={unlessStale(project, connectionHealth(server))} />
        <Checks project={project} connection={connection} />
      </div>
      {server && <ServerTrouble project={project} server={server} />}
      <MissingHalf of={connection.missingHalf} />
      <FailureNotice of={action.failure} />
      <ul class="stack tight">
        {connection.endpoints.map((endpoint) => (
          <EndpointRow key={`${endpoint.label} ${endpoint.baseUrl}`} connection={connection} endpoint={endpoint} />
        ))}
      </ul>
      <AfterRestart connection={connection} />
      <Button
        icon="plus"
        onPress={() =>
          openDialog(addLabel, (close) => <EndpointForm name={name} connection={connection} close={close} />)
        }
      >
        {addLabel}
      </Button>
    </section>
  )
}

export function Connections({ project }: InProject): VNode {
  const { openDialog } = useOverlays()
  const title = t("Add connection", "添加连接")
  const add = (name: string): void => openDialog(title, (close) => <EndpointForm name={name} close={close} />)
  return (
    <>
      <p class="muted">
        {t(
          "A connection is one server at several addresses, such as paper and live, or staging and production. The model’s tools follow the active one, in every project.",
          "连接让一个服务在多个端点间切换，如模拟盘与实盘、测试与生产。所有项目的调用都发往当前端点。",
        )}
      </p>
      {project.connections.map((connection) => (
        <ConnectionCard key={connection.name} project={project} connection={connection} />
      ))}
      <div class="line additions">
        {!project.connections.some(({ name }) => name === QMT) && (
          <Button icon="plus" onPress={() => add(QMT)}>
            {t("Add QMT Bridge", "添加 QMT Bridge")}
          </Button>
        )}
        <Button icon="plus" onPress={() => add("")}>
          {title}
        </Button>
      </div>
    </>
  )
}
