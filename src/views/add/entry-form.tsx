import * as Effect from "effect/Effect"
import type { ComponentChildren, VNode } from "preact"
import type { JsonObject } from "../../domain/catalog.ts"
import type { Change, ConfigScope, TestResult } from "../../domain/overview.ts"
import type { ServerRef } from "../../domain/requests.ts"
import type { Marks } from "../../domain/requests.ts"
import { listed } from "../format.ts"
import { SelectField, TextField } from "../kit/fields.tsx"
import { Form } from "../kit/form.tsx"
import type { Kept } from "../kit/kept.ts"
import { Disclosure } from "../kit/layout.tsx"
import { HeadersEditor, ListEditor, PairsEditor, secretsHint } from "../kit/list-editors.tsx"
import { FailureNotice, Notice } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import { overClash, savedSummary, testSummary } from "../servers/wording.ts"
import { api, type Call } from "../state/api.ts"
import { bindKey, part } from "../state/hooks.ts"
import { configOf, type Draft, valuesOf } from "./draft.ts"
import { MarkFields } from "./mark-fields.tsx"
import { marksOf } from "./marks.ts"
import { LimitFields, OthersField, RunningFields } from "./option-fields.tsx"

interface FieldsProps {
  readonly draft: Kept<Draft>
  readonly scope: ConfigScope | undefined
}

const CommandFields = ({ draft }: FieldsProps): VNode => (
  <>
    <TextField
      required
      kind="code"
      name="command"
      label={t("Command", "命令")}
      placeholder="npx"
      {...bindKey(draft, "command")}
    />
    <ListEditor
      name="args"
      label={t("Arguments", "参数")}
      addLabel={t("Add argument", "添加参数")}
      hint={t("One argument a row, with no quotes around it.", "每行一个参数，无需加引号。")}
      {...bindKey(draft, "args")}
    />
    <PairsEditor
      name="env"
      label={t("Environment variables", "环境变量")}
      addLabel={t("Add variable", "添加变量")}
      hint={secretsHint()}
      {...bindKey(draft, "env")}
    />
  </>
)

const UrlFields = ({ draft }: FieldsProps): VNode => (
  <>
    <TextField
      required
      kind="code"
      name="url"
      label="URL"
      placeholder="https://example.com/mcp"
      {...bindKey(draft, "url")}
    />
    <HeadersEditor {...bindKey(draft, "headers")} />
  </>
)

function DocsFields({ draft, scope }: FieldsProps): VNode {
  const isOfProject = scope === "project" || scope === "local"
  const start = isOfProject
    ? t("A relative path starts at the project.", "相对路径以项目根目录为起点。")
    : t(
        "Give a full path, or start with ${workspaceFolder} for a folder in each project. A relative path starts at DSH’s config file.",
        "请填写完整路径；以 ${workspaceFolder} 开头则指各项目中的目录。相对路径以 DSH 配置文件所在目录为起点。",
      )
  return (
    <TextField
      required
      kind="code"
      name="docs"
      label={t("Folder", "目录")}
      placeholder={isOfProject ? "./handbook" : "${workspaceFolder}/handbook"}
      hint={t("The model gets a read-only tool that searches it. ", "模型会获得一个只读工具来搜索其中的文档。") + start}
      {...bindKey(draft, "docs")}
    />
  )
}

function AdvancedFields({ draft }: Pick<FieldsProps, "draft">): VNode {
  const options = bindKey(draft, "options")
  return (
    <div class="columns">
      <RunningFields {...options} />
      <LimitFields {...options} />
      {draft.value.kind === "command" && (
        <TextField kind="code" name="cwd" label={t("Working directory", "工作目录")} {...bindKey(draft, "cwd")} />
      )}
      {draft.value.kind === "url" && (
        <>
          <SelectField<Draft["type"]>
            label={t("Transport", "传输方式")}
            choices={[
              [undefined, t("Automatic", "自动")],
              ["http", "Streamable HTTP"],
              ["sse", "SSE"],
            ]}
            {...bindKey(draft, "type")}
          />
          <TextField
            kind="code"
            name="resource"
            label={t("OAuth resource", "OAuth 资源标识")}
            hint={t(
              "If empty, the one that the server names. false sends none.",
              "留空则使用服务公布的值；填 false 则不发送。",
            )}
            {...bindKey(draft, "resource")}
          />
        </>
      )}
      <OthersField {...part(options, "others")} />
    </div>
  )
}

export const TestOutcome = ({ result }: { readonly result: TestResult }): VNode =>
  result.error ? (
    <FailureNotice of={result.error} subject={result.name} />
  ) : (
    <Notice tone="good" role="status">
      <p>{testSummary(result)}</p>
      <p class="muted mono clamp">{listed(result.tools)}</p>
    </Notice>
  )

/** What the form gives to be saved. */
export interface Filled extends Marks {
  readonly name: string
  readonly config: JsonObject
}

interface EntryFormProps extends FieldsProps {
  /** The entry whose masked values a test may use. */
  readonly server: ServerRef
  /** Folds no setting away. */
  readonly unfolded?: boolean
  readonly save: (entry: Filled, override: boolean) => Call<Change>
  readonly onSaved: (change: Change) => void
  readonly onClose: () => void
  /** Fields that say where to save. */
  readonly children?: ComponentChildren
}

export function EntryForm({ draft, scope, server, unfolded, save, onSaved, onClose, children }: EntryFormProps): VNode {
  const { toast } = useOverlays()
  const { kind, name, marked } = draft.value
  const values = valuesOf(draft.value)
  const withConfig = <A,>(use: (config: JsonObject) => Call<A>): Call<A> => Effect.flatMap(configOf(draft.value), use)
  const test = (): Call<VNode> =>
    withConfig((config) => api.editing.testDraft({ payload: { ...server, config } })).pipe(
      Effect.map((result) => <TestOutcome result={result} />),
    )
  function onDone(change: Change): void {
    toast(savedSummary(change))
    onSaved(change)
  }
  const Target = { command: CommandFields, url: UrlFields, docs: DocsFields }[kind]
  return (
    <Form
      typed={draft}
      submit={(override) =>
        withConfig((config) => save({ name: name.trim(), config, ...marksOf(values, marked) }, override))
      }
      submitLabel={t("Save", "保存")}
      override={overClash}
      test={{ of: JSON.stringify([draft.value, scope]), run: test }}
      onClose={onClose}
      onDone={onDone}
    >
      <div class="columns">
        <TextField required name="name" label={t("Name", "名称")} placeholder="github" {...bindKey(draft, "name")} />
        <SelectField<Draft["kind"]>
          label={t("Kind", "类型")}
          choices={[
            ["command", t("Local program (stdio)", "本地程序（stdio）")],
            ["url", t("Remote server (HTTP)", "远程服务（HTTP）")],
            ["docs", t("Folder of documents", "文档目录")],
          ]}
          {...bindKey(draft, "kind")}
        />
      </div>
      <Target draft={draft} scope={scope} />
      <TextField
        label={t("Description", "描述")}
        placeholder={t("What it is for. The model reads this too.", "说明它的用途，模型也会看到")}
        {...bindKey(draft, "description")}
      />
      {children}
      <MarkFields of={values} {...bindKey(draft, "marked")} />
      <Disclosure summary={t("Advanced", "高级设置")} startsOpen={unfolded}>
        <AdvancedFields draft={draft} />
      </Disclosure>
    </Form>
  )
}
