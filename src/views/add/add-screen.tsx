import type { VNode } from "preact"
import { useState } from "preact/hooks"
import type { Change } from "../../domain/overview.ts"
import type { Destination } from "../../domain/requests.ts"
import { Form, SelectField, TextField } from "../kit/fields.tsx"
import { Screen, Tabs } from "../kit/layout.tsx"
import { Notice } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import type { AddTab, InProject } from "../project.ts"
import { api } from "../state/api.ts"
import { useFields } from "../state/hooks.ts"
import { DestinationFields, type Placed, scopeChoices } from "./destination.tsx"
import { EntryForm } from "./entry-form.tsx"
import { FromClient, FromText } from "./importing.tsx"

function ByForm({ onDone, ...placed }: Placed & { readonly onDone: () => void }): VNode {
  const [typed, setTyped] = useState("")
  const name = typed.trim()
  return (
    <EntryForm
      server={{ cwd: placed.project.cwd, scope: placed.destination.scope, name: name || "server" }}
      save={(config) => api.editing.add({ payload: { ...placed.destination, name, config } })}
      onSaved={onDone}
      onCancel={onDone}
      name={<TextField required label={t("Name", "名称")} placeholder="github" value={typed} onChange={setTyped} />}
    >
      <DestinationFields {...placed} />
    </EntryForm>
  )
}

function NewPlugin({ project }: InProject): VNode {
  const [id, setId] = useState("")
  const [scope, setScope] = useState<"user" | "project">("user")
  const [made, setMade] = useState<Change>()
  return (
    <Form
      submit={() => api.editing.newPlugin({ payload: { cwd: project.cwd, id: id.trim(), scope } })}
      submitLabel={t("Create plugin", "创建插件")}
      onDone={setMade}
    >
      <p class="muted">
        {t(
          "A plugin is a Python script whose functions are tools. This makes a working one for you to edit. It needs no Python installed.",
          "插件是一个 Python 脚本，其中的函数就是工具。这里会生成一个可直接运行的插件供你修改，无需安装 Python。",
        )}
      </p>
      <div class="columns">
        <TextField required label={t("Plugin id", "插件 ID")} placeholder="team_tools" value={id} onChange={setId} />
        <SelectField
          label={t("Available in", "适用范围")}
          choices={scopeChoices(project)}
          value={scope}
          onChange={setScope}
        />
      </div>
      {made && (
        <Notice tone="good" role="status">
          <p>
            {t(
              `Created ${made.name}. Edit its script in this folder:`,
              `已创建 ${made.name}，请在以下目录中修改脚本：`,
            )}
          </p>
          <p class="mono">{made.file}</p>
        </Notice>
      )}
    </Form>
  )
}

interface AddProps extends InProject {
  readonly first: AddTab
  readonly onBack: () => void
}

export function AddScreen({ project, first, onBack }: AddProps): VNode {
  const [tab, setTab] = useState(first)
  const [destination, onMove] = useFields<Destination>({ cwd: project.cwd, scope: "user" })
  const shared = { project, destination, onMove, onDone: onBack }
  return (
    <Screen title={t("Add server", "添加服务")} onBack={onBack}>
      <Tabs<AddTab>
        value={tab}
        onChange={setTab}
        tabs={[
          ["form", t("Form", "手动填写")],
          ["paste", t("Paste", "粘贴")],
          ["import", t("Import", "导入")],
          ["plugin", t("Python plugin", "Python 插件")],
        ]}
      >
        {/* Kept while another tab shows, so that nothing typed is lost. */}
        <div hidden={tab !== "form"}>
          <ByForm {...shared} />
        </div>
        <div hidden={tab !== "paste"}>
          <FromText {...shared} />
        </div>
        {tab === "import" && <FromClient {...shared} />}
        {tab === "plugin" && <NewPlugin project={project} />}
      </Tabs>
    </Screen>
  )
}
