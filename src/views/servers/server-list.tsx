import type { VNode } from "preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import { isEnabled } from "../../domain/entry.ts"
import type { ServerView } from "../../domain/overview.ts"
import { megabytes, State } from "../../domain/status.ts"
import { ConfirmTag } from "../connections/signs.tsx"
import { bytes, filtered, noted, pathTail, toolCount } from "../format.ts"
import { serverHealth, stateHealth, unlessStale } from "../health.ts"
import { Button } from "../kit/button.tsx"
import { type Choices, SelectField, TextField } from "../kit/fields.tsx"
import { List, Tag } from "../kit/layout.tsx"
import { Light } from "../kit/light.tsx"
import { FailureNotice } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import { endpointOf, type InProject, type Navigating, type OfServer, rowsOf } from "../project.ts"
import { bindKey, useAction } from "../state/hooks.ts"
import { Approvals } from "./approvals.tsx"
import { ContextBar } from "./context-bar.tsx"
import { HostRows } from "./host-rows.tsx"
import { OwnProblems, Problems } from "./problems.tsx"
import { serverFilter, toReveal } from "./reveal.ts"
import { ServerControls } from "./server-controls.tsx"
import { ServerTrouble } from "./server-trouble.tsx"
import { scopeLabel, titleOf, transportLabel } from "./wording.ts"

function ServerRow({ project, server, go, isNew }: OfServer & Navigating & { readonly isNew: boolean }): VNode {
  const action = useAction()
  const row = useRef<HTMLLIElement>(null)
  useLayoutEffect(() => {
    if (!isNew) return
    toReveal.value = undefined
    row.current?.scrollIntoView({ block: "center" })
    if (document.activeElement?.role !== "tab") row.current?.querySelector("button")?.focus()
  }, [isNew])
  const { instances = [], adjustment } = server
  const memory = megabytes(instances.reduce((sum, { memoryBytes = 0 }) => sum + memoryBytes, 0))
  const health = unlessStale(project, serverHealth(server))
  const endpoint = endpointOf(project, server)
  const origin = endpoint
    ? t(`Endpoint: ${endpoint.label}`, `端点：${endpoint.label}`)
    : `${scopeLabel(server.scope)} · ${pathTail(server.file)}`
  return (
    <li ref={row} class="card server" aria-label={server.name} data-off={server.state === "disabled"}>
      <div class="line wrap">
        <Light tone={health.tone} />
        <button type="button" class="name clip" onClick={() => go({ to: "detail", id: server.id })}>
          {titleOf(server)}
        </button>
        {endpoint?.confirm ? <ConfirmTag /> : <Tag>{transportLabel(server.transport)}</Tag>}
        <span class="grow" />
        <ServerControls project={project} server={server} action={action} go={go} />
      </div>
      {server.description ? (
        <p class="clamp small">{server.description}</p>
      ) : (
        server.target && <p class="clip mono muted">{server.target}</p>
      )}
      <p class="facts">
        <span>{health.label}</span>
        {adjustment && (
          <span>
            {isEnabled(adjustment.options)
              ? t("Adjusted for this project", "已为本项目调整")
              : t("In this project only", "仅限本项目")}
          </span>
        )}
        {server.declaredName && <span class="mono">{server.name}</span>}
        {server.package && <span title={server.package.name}>v{server.package.version}</span>}
        {server.toolCount > 0 && [<span>{toolCount(server.toolCount)}</span>, <span>{bytes(server.toolBytes)}</span>]}
        {server.withheldCount > 0 && (
          <span>{t(`${server.withheldCount} withheld`, `${server.withheldCount} 个未提供给模型`)}</span>
        )}
        {instances.length > 1 && <span>{t(`${instances.length} instances`, `${instances.length} 个实例`)}</span>}
        {memory && <span>{memory}</span>}
        <span class="clip" title={server.file}>
          {origin}
        </span>
      </p>
      <ServerTrouble project={project} server={server} />
      <OwnProblems project={project} server={server} />
      <FailureNotice of={action.failure} />
    </li>
  )
}

const EmptyState = ({ go }: Navigating): VNode => (
  <div class="stack empty">
    <h3>{t("Add your first MCP server", "添加第一个 MCP 服务")}</h3>
    <p class="muted">
      {t(
        "An MCP server gives the model new tools. The quickest start is to paste the JSON, URL or command line from a server’s README.",
        "MCP 服务能为模型提供新的工具。从服务的说明文档中复制 JSON、URL 或命令行，粘贴即可添加。",
      )}
    </p>
    <div class="line wrap">
      <Button kind="primary" onPress={() => go({ to: "add", tab: "paste" })}>
        {t("Paste a config", "粘贴配置")}
      </Button>
      <Button onPress={() => go({ to: "home", tab: "discover" })}>{t("Find a server", "查找服务")}</Button>
      <Button onPress={() => go({ to: "add", tab: "import" })}>
        {t("Import from another client", "从其他客户端导入")}
      </Button>
      <Button onPress={() => go({ to: "add", tab: "form" })}>{t("Fill in a form", "手动填写")}</Button>
    </div>
  </div>
)

function stateChoices(servers: ReadonlyArray<ServerView>, chosen: State | undefined): Choices<State | undefined> {
  const present = State.literals.flatMap((state) => {
    const count = servers.filter((server) => server.state === state).length
    return count || state === chosen ? [[state, noted(stateHealth(state).label, count)] as const] : []
  })
  return [[undefined, noted(t("All", "全部"), servers.length)], ...present]
}

interface ListProps extends InProject, Navigating {
  /** No screen stands in its place. */
  readonly isShown: boolean
}

function Servers({ project, go, isShown }: ListProps): VNode {
  const { query, state } = serverFilter.value
  const rows = rowsOf(project)
  const shown = filtered(
    rows.filter((server) => !state || server.state === state),
    query,
    ({ name, declaredName, description, target }) => ({ names: [name, declaredName], about: [description, target] }),
  )
  const saved = isShown ? toReveal.value : undefined
  // A plugin's change names its folder, and its row a file in that.
  const newcomer = saved && shown.find(({ name, file }) => name === saved.name && file.startsWith(saved.file))
  const search = t("Search servers", "搜索服务")
  return (
    <>
      <div class="line toolbar">
        <TextField bare kind="search" label={search} placeholder={search} {...bindKey(serverFilter, "query")} />
        <SelectField
          bare
          label={t("Filter by state", "按状态筛选")}
          choices={stateChoices(rows, state)}
          {...bindKey(serverFilter, "state")}
        />
        <Button kind="primary" icon="plus" onPress={() => go({ to: "add", tab: "form" })}>
          {t("Add server", "添加服务")}
        </Button>
      </div>
      {shown.length === 0 && <p class="blank">{t("No server matches.", "没有符合条件的服务。")}</p>}
      <List key={`${state} ${query}`} items={shown} turnTo={newcomer} label={t("Servers", "服务")}>
        {(server) => (
          <ServerRow key={server.id} project={project} server={server} go={go} isNew={server === newcomer} />
        )}
      </List>
    </>
  )
}

export const ServerList = ({ project, go, isShown }: ListProps): VNode => (
  <>
    <Approvals project={project} />
    <Problems project={project} />
    <ContextBar project={project} />
    {project.servers.length ? <Servers project={project} go={go} isShown={isShown} /> : <EmptyState go={go} />}
    <HostRows project={project} go={go} />
  </>
)
