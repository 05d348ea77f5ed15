import { useSignal } from "@preact/signals"
import type { VNode } from "preact"
import type { Change } from "../../domain/overview.ts"
import type { Destination } from "../../domain/requests.ts"
import { SelectField, TextField } from "../kit/fields.tsx"
import { Form } from "../kit/form.tsx"
import { keeper } from "../kit/kept.ts"
import { Screen, Tabs } from "../kit/layout.tsx"
import { Notice } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import type { AddTab, InProject } from "../project.ts"
import { reveal } from "../servers/reveal.ts"
import { api } from "../state/api.ts"
import { bind, bindKey } from "../state/hooks.ts"
import { type AddProps, DestinationFields, sharedScopes } from "./destination.tsx"
import { type Draft, draftOf } from "./draft.ts"
import { EntryForm } from "./entry-form.tsx"
import { FromClient, FromText } from "./importing.tsx"

const drafts = keeper<Draft>()
const plugins = keeper<{ readonly id: string; readonly scope: "user" | "project" }>()
const destinations = keeper<Destination>()

function ByForm({ project, destination, onDone }: AddProps): VNode {
  const draft = drafts([], () => draftOf(undefined))
  const { cwd, scope } = destination.value
  return (
    <EntryForm
      draft={draft}
      scope={scope}
      server={{ cwd, scope, name: draft.value.name.trim() }}
      save={(entry, override) => api.editing.add({ payload: { ...destination.value, ...entry, override } })}
      onSaved={reveal}
      onClose={onDone}
    >
      <DestinationFields project={project} destination={destination} />
    </EntryForm>
  )
}

const Created = ({ name, file }: Change): VNode => (
  <Notice tone="good" role="status">
    <p>{t(`Created ${name}. Edit its script in this folder:`, `已创建 ${name}，请在以下目录中修改脚本：`)}</p>
    <p class="mono">{file}</p>
  </Notice>
)

function NewPlugin({ project }: InProject): VNode {
  const plugin = plugins([], () => ({ id: "", scope: "user" }))
  const { id, scope } = plugin.value
  return (
    <Form
      submit={() => api.editing.newPlugin({ payload: { cwd: project.cwd, id: id.trim(), scope } })}
      submitLabel={t("Create plugin", "创建插件")}
      result={(made) => <Created {...made} />}
      onDone={(made) => {
        plugin.value = { id: "", scope }
        reveal(made)
      }}
    >
      <p class="muted">
        {t(
          "A plugin is a Python script whose functions are tools. This makes a working one for you to edit. It needs no Python installed.",
          "插件是一个 Python 脚本，其中的函数就是工具。这里会生成一个可直接运行的插件供你修改，无需安装 Python。",
        )}
      </p>
      <div class="columns">
        <TextField
          required
          name={["id", "name"]}
          label={t("Plugin id", "插件 ID")}
          placeholder="team_tools"
          {...bindKey(plugin, "id")}
        />
        <SelectField
          label={t("Available in", "适用范围")}
          choices={sharedScopes(project)}
          {...bindKey(plugin, "scope")}
        />
      </div>
    </Form>
  )
}

export function AddScreen({ project, first, onBack }: InProject & { first: AddTab; onBack: () => void }): VNode {
  const tab = useSignal(first)
  const destination = destinations([project.cwd], () => ({ cwd: project.cwd, scope: "user" }))
  function onDone(): void {
    destination.forget()
    onBack()
  }
  const shared = { project, destination, onDone }
  return (
    <Screen title={t("Add server", "添加服务")} onBack={onBack}>
      <Tabs<AddTab>
        {...bind(tab)}
        tabs={[
          ["form", t("Form", "手动填写"), <ByForm {...shared} />],
          ["paste", t("Paste", "粘贴"), <FromText {...shared} />],
          ["import", t("Import", "导入"), <FromClient {...shared} />],
          ["plugin", t("Python plugin", "Python 插件"), <NewPlugin project={project} />],
        ]}
      />
    </Screen>
  )
}
