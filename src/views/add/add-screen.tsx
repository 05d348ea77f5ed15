import { useSignal } from "@preact/signals"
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
import { bind } from "../state/hooks.ts"
import { type AddProps, DestinationFields, scopeChoices } from "./destination.tsx"
import { EntryForm } from "./entry-form.tsx"
import { FromClient, FromText } from "./importing.tsx"

function ByForm({ project, destination, onDone }: AddProps): VNode {
  const typed = useSignal("")
  const name = typed.value.trim()
  return (
    <EntryForm
      server={{ cwd: project.cwd, scope: destination.value.scope, name: name || "server" }}
      save={(config) => api.editing.add({ payload: { ...destination.value, name, config } })}
      onClose={onDone}
      name={<TextField required label={t("Name", "名称")} placeholder="github" {...bind(typed)} />}
    >
      <DestinationFields project={project} destination={destination} />
    </EntryForm>
  )
}

function NewPlugin({ project }: InProject): VNode {
  const id = useSignal("")
  const scope = useSignal<"user" | "project">("user")
  const [made, setMade] = useState<Change>()
  return (
    <Form
      submit={() => api.editing.newPlugin({ payload: { cwd: project.cwd, id: id.value.trim(), scope: scope.value } })}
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
        <TextField required label={t("Plugin id", "插件 ID")} placeholder="team_tools" {...bind(id)} />
        <SelectField label={t("Available in", "适用范围")} choices={scopeChoices(project)} {...bind(scope)} />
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

export function AddScreen({ project, first, onBack }: InProject & { first: AddTab; onBack: () => void }): VNode {
  const tab = useSignal(first)
  const destination = useSignal<Destination>({ cwd: project.cwd, scope: "user" })
  const shared = { project, destination, onDone: onBack }
  return (
    <Screen title={t("Add server", "添加服务")} onBack={onBack}>
      <Tabs<AddTab>
        {...bind(tab)}
        tabs={[
          ["form", t("Form", "手动填写")],
          ["paste", t("Paste", "粘贴")],
          ["import", t("Import", "导入"), <FromClient {...shared} />],
          ["plugin", t("Python plugin", "Python 插件"), <NewPlugin project={project} />],
        ]}
      >
        {/* Kept while another tab shows, so that nothing typed is lost. */}
        <div hidden={tab.value !== "form"}>
          <ByForm {...shared} />
        </div>
        <div hidden={tab.value !== "paste"}>
          <FromText {...shared} />
        </div>
      </Tabs>
    </Screen>
  )
}
