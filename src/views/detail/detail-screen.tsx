import type { VNode } from "preact"
import { useState } from "preact/hooks"
import { usesOAuth } from "../../domain/entry.ts"
import { bytes, moment, toolCount } from "../format.ts"
import { serverHealth, unlessStale } from "../health.ts"
import { Screen, type Tab, Tabs } from "../kit/layout.tsx"
import { Status } from "../kit/light.tsx"
import { Answer, FailureNotice } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import { awaitsApproval, type InProject, mayRun, type Navigating, type OfServer } from "../project.ts"
import { ApprovalCard } from "../servers/approvals.tsx"
import { LoginButton, LogoutButton } from "../servers/login.tsx"
import { PackageLine } from "../servers/package.tsx"
import { OwnProblems } from "../servers/problems.tsx"
import { ServerControls } from "../servers/server-controls.tsx"
import { ServerTrouble } from "../servers/server-trouble.tsx"
import { titleOf, transportLabel } from "../servers/wording.ts"
import { api, refOf } from "../state/api.ts"
import { useAction, useQuery } from "../state/hooks.ts"
import { Calls } from "./activity.tsx"
import { Config } from "./config.tsx"
import { Instances } from "./instances.tsx"
import { Log } from "./log.tsx"
import { Prompts, Resources } from "./resources.tsx"
import { Tools } from "./tools.tsx"

function ServerTabs({ conversationTitle, ...props }: OfServer & Pick<DetailProps, "conversationTitle">): VNode {
  const { project, server } = props
  const [chosen, setChosen] = useState("tools")
  const [instance, setInstance] = useState<string>()
  function showLog(of: string): void {
    setInstance(of)
    setChosen("log")
  }
  // Not on every change of state: asking for a failing server's tools is what makes its state change.
  const changes = [server.revision, server.toolCount, server.toolBytes, server.loggedIn]
  const tools = useQuery(() => api.running.tools({ query: refOf(project.cwd, server) }), changes)
  const toolsView =
    server.error && !tools.value ? (
      <p class="blank">{t("Its tools appear once it has connected.", "连接成功后，这里会列出它的工具。")}</p>
    ) : (
      <Answer to={tools}>{(list) => <Tools {...props} list={list} onChanged={tools.reload} />}</Answer>
    )
  const all: ReadonlyArray<Tab<string>> = [
    ["tools", t("Tools", "工具"), toolsView],
    ["resources", t("Resources", "资源"), tools.value?.hasResources && <Resources {...props} />],
    ["prompts", t("Prompts", "提示词"), tools.value?.hasPrompts && <Prompts {...props} />],
    [
      "instances",
      t("Instances", "实例"),
      <Instances {...props} conversationTitle={conversationTitle} onShowLog={showLog} />,
    ],
    ["log", t("Log", "日志"), <Log {...props} instance={{ value: instance, onChange: setInstance }} />],
    ["calls", t("Calls", "调用记录"), <Calls {...props} />],
    ["config", t("Config", "配置"), <Config {...props} />],
  ]
  const tabs = all.filter(([, , content]) => content)
  return <Tabs tabs={tabs} value={tabs.some(([id]) => id === chosen) ? chosen : "tools"} onChange={setChosen} />
}

function Summary({ project, server }: OfServer): VNode {
  const { config, checkedAt } = server
  // An unauthorized server has the button beside its error.
  const mayLogIn =
    "url" in config && usesOAuth(config) && mayRun(server) && !["unauthorized", "invalid"].includes(server.state)
  return (
    <div class="stack tight">
      <div class="line">
        <p class="facts grow">
          <Status health={unlessStale(project, serverHealth(server))} />
          <span>{transportLabel(server.transport)}</span>
          {server.toolCount > 0 && [<span>{toolCount(server.toolCount)}</span>, <span>{bytes(server.toolBytes)}</span>]}
          {checkedAt && <span>{t(`checked ${moment(checkedAt)}`, `检查于 ${moment(checkedAt)}`)}</span>}
        </p>
        {server.loggedIn ? (
          <LogoutButton project={project} server={server} />
        ) : (
          mayLogIn && <LoginButton project={project} server={server} />
        )}
      </div>
      {server.description && <p class="lines">{server.description}</p>}
      <p class="mono muted clamp">{server.target}</p>
      <PackageLine project={project} server={server} />
      <ServerTrouble project={project} server={server} />
      <OwnProblems project={project} server={server} />
    </div>
  )
}

interface DetailProps extends InProject, Navigating {
  readonly id: string
  readonly conversationTitle: (id: string) => string | undefined
  readonly onBack: () => void
}

export function DetailScreen({ project, id, conversationTitle, go, onBack }: DetailProps): VNode {
  const action = useAction()
  const server = project.servers.find((candidate) => candidate.id === id)
  if (!server) {
    return (
      <Screen title={t("Server", "服务")} onBack={onBack}>
        <p class="blank">{t("This server is no longer in the config.", "配置中已没有这个服务。")}</p>
      </Screen>
    )
  }
  const shown = { project, server }
  const controls = <ServerControls {...shown} action={action} go={go} onRemoved={onBack} />
  return (
    <Screen title={titleOf(server)} onBack={onBack} actions={controls}>
      <Summary {...shown} />
      <FailureNotice of={action.failure} />
      {awaitsApproval(server) && <ApprovalCard {...shown} />}
      {mayRun(server) ? <ServerTabs {...shown} conversationTitle={conversationTitle} /> : <Config {...shown} />}
    </Screen>
  )
}
