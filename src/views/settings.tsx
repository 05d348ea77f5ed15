import { useSignal } from "@preact/signals"
import type { VNode } from "preact"
import { useLayoutEffect, useRef, useState } from "preact/hooks"
import { AddScreen } from "./add/add-screen.tsx"
import { EditScreen } from "./add/edit-screen.tsx"
import { Connections } from "./connections/connections.tsx"
import { DetailScreen } from "./detail/detail-screen.tsx"
import { Discover } from "./discover/discover.tsx"
import { Discovery } from "./discover/discovery.ts"
import { pathTail } from "./format.ts"
import { History } from "./history/history.tsx"
import { SelectField } from "./kit/fields.tsx"
import { type Tab, Tabs } from "./kit/layout.tsx"
import { FailureNotice, Incidents, Loading } from "./kit/notice.tsx"
import { settingsTitle, t } from "./locale.ts"
import type { HomeTab, Navigating, Project, Route } from "./project.ts"
import { ServerList } from "./servers/server-list.tsx"
import { api } from "./state/api.ts"
import { bind, type Binding, useQuery } from "./state/hooks.ts"
import { useLive } from "./state/live.ts"
import { Doctor } from "./upkeep/doctor.tsx"
import { Export } from "./upkeep/export.tsx"
import { Migration } from "./upkeep/migration.tsx"
import { Vault } from "./upkeep/secrets.tsx"
import { ToolSearch } from "./upkeep/tool-search.tsx"
import { Trust } from "./upkeep/trust.tsx"

export interface SettingsProps {
  /** The open session's folder first, then the host's workspaces. */
  readonly folders: ReadonlyArray<string>
  /** The title of a conversation, where the host has one. */
  readonly titleOf: (id: string) => string | undefined
}

interface PickerProps extends Binding<string>, Pick<SettingsProps, "folders"> {
  /** The projects that have agents or approvals. */
  readonly known: ReadonlyArray<string>
}

function ProjectPicker({ folders, known, value, onChange }: PickerProps): VNode {
  // An empty cwd stands for the host's own project, which is the first that it lists.
  const current = value || (known[0] ?? "")
  const paths = [...new Set([...folders, ...known, current])]
  const names = paths.map((path) => pathTail(path, 1))
  const choices = paths.map((path, index) => {
    const name = names[index] ?? ""
    return [path, name && names.indexOf(name) === names.lastIndexOf(name) ? name : path] as const
  })
  return (
    <div class="picker" title={current}>
      <SelectField label={t("Project", "项目")} choices={choices} value={current} onChange={onChange} />
    </div>
  )
}

const discovery = new Discovery()

const homeTabs = (project: Project, go: Navigating["go"], isShown: boolean): ReadonlyArray<Tab<HomeTab>> => [
  ["servers", t("Servers", "服务"), <ServerList key={project.cwd} project={project} go={go} isShown={isShown} />],
  ["discover", t("Discover", "发现"), <Discover project={project} go={go} discovery={discovery} />],
  ["connections", t("Connections", "连接"), <Connections project={project} />],
  ["history", t("History", "调用记录"), <History key={project.cwd} project={project} go={go} />],
  ["search", t("Tool search", "工具搜索"), <ToolSearch key={project.cwd} project={project} go={go} />],
  ["access", t("Secrets and trust", "密钥与信任"), [<Vault project={project} />, <Trust project={project} />]],
  [
    "upkeep",
    t("Maintenance", "维护"),
    [
      <Doctor key={`doctor ${project.cwd}`} project={project} />,
      <Export key={`export ${project.cwd}`} project={project} />,
      <Migration key="migration" />,
    ],
  ],
]

/** A screen above the tabs, and the element that gets the focus back when it closes. */
type Visit = { readonly route: Exclude<Route, { to: "home" }>; readonly opener: Element | null }

export function SettingsPage({ folders, titleOf }: SettingsProps): VNode {
  const cwd = useSignal(folders[0] ?? "")
  const tab = useSignal<HomeTab>("servers")
  const [visits, setVisits] = useState<ReadonlyArray<Visit>>([])
  const returnTo = useRef<Element | null>(null)
  const { project, outage } = useLive(cwd.value)
  const known = useQuery(() => api.inspection.projects(), [outage === undefined])
  const route = visits.at(-1)?.route

  function go(next: Route): void {
    if (next.to !== "home") return setVisits([...visits, { route: next, opener: document.activeElement }])
    returnTo.current = visits[0]?.opener ?? null
    tab.value = next.tab
    setVisits([])
  }
  function back(): void {
    returnTo.current = visits.at(-1)?.opener ?? null
    setVisits(visits.slice(0, -1))
  }
  useLayoutEffect(() => {
    // A new server's row may have taken the focus by now.
    const isPlaced = document.activeElement?.closest(".server")
    if (returnTo.current instanceof HTMLElement && !isPlaced) returnTo.current.focus()
    returnTo.current = null
  }, [visits])

  return (
    <div class="stack settings">
      <FailureNotice of={outage ?? known.failure} />
      <Incidents of={project?.incidents ?? []} />
      {/* Hidden rather than removed, to keep its filter, its page and the place of the focus. */}
      <div class="stack" hidden={route !== undefined}>
        <div class="line wrap">
          <h2 class="grow">{settingsTitle()}</h2>
          <ProjectPicker folders={folders} known={known.value ?? []} {...bind(cwd)} />
        </div>
        {project ? <Tabs tabs={homeTabs(project, go, route === undefined)} {...bind(tab)} /> : !outage && <Loading />}
      </div>
      {project && route?.to === "add" && <AddScreen project={project} first={route.tab} onBack={back} />}
      {project && route?.to === "edit" && <EditScreen project={project} server={route.server} go={go} onBack={back} />}
      {project && route?.to === "detail" && (
        <DetailScreen project={project} id={route.id} conversationTitle={titleOf} go={go} onBack={back} />
      )}
    </div>
  )
}
