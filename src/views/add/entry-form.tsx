import { type Signal, useSignal } from "@preact/signals"
import * as Effect from "effect/Effect"
import type { ComponentChildren, VNode } from "preact"
import { useState } from "preact/hooks"
import type { JsonObject } from "../../domain/catalog.ts"
import type { EntryConfig } from "../../domain/entry.ts"
import type { Change, TestResult } from "../../domain/overview.ts"
import type { ServerRef } from "../../domain/requests.ts"
import { listed } from "../format.ts"
import { Button } from "../kit/button.tsx"
import { Form, SelectField, TextField } from "../kit/fields.tsx"
import { Disclosure } from "../kit/layout.tsx"
import { HeadersEditor, ListEditor, PairsEditor, secretsHint } from "../kit/list-editors.tsx"
import { FailureNotice, Notice } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import { savedSummary, testSummary } from "../servers/wording.ts"
import { api, type Call } from "../state/api.ts"
import { bindKey, useAction } from "../state/hooks.ts"
import { configOf, type Draft, draftLabels, draftOf } from "./draft.ts"

type FieldsProps = { readonly draft: Signal<Draft> }

const CommandFields = ({ draft }: FieldsProps): VNode => (
  <>
    <TextField required kind="code" label={t("Command", "命令")} placeholder="npx" {...bindKey(draft, "command")} />
    <ListEditor
      label={t("Arguments", "参数")}
      addLabel={t("Add argument", "添加参数")}
      hint={t("One argument a row, with no quotes around it.", "每行一个参数，无需加引号。")}
      {...bindKey(draft, "args")}
    />
    <PairsEditor
      label={t("Environment variables", "环境变量")}
      addLabel={t("Add variable", "添加变量")}
      hint={secretsHint()}
      {...bindKey(draft, "env")}
    />
  </>
)

const UrlFields = ({ draft }: FieldsProps): VNode => (
  <>
    <TextField required kind="code" label="URL" placeholder="https://example.com/mcp" {...bindKey(draft, "url")} />
    <HeadersEditor {...bindKey(draft, "headers")} />
  </>
)

const DocsFields = ({ draft }: FieldsProps): VNode => (
  <TextField
    required
    kind="code"
    label={t("Folder", "目录")}
    placeholder="./handbook"
    hint={t(
      "The model gets a read-only tool that searches it. A relative path starts at the project.",
      "模型会获得一个只读工具来搜索其中的文档。相对路径以项目根目录为起点。",
    )}
    {...bindKey(draft, "docs")}
  />
)

function AdvancedFields({ draft }: FieldsProps): VNode {
  const labels = draftLabels()
  return (
    <div class="columns">
      <SelectField<Draft["mode"]>
        label={t("Loading", "加载方式")}
        choices={[
          [undefined, t("Automatic", "自动")],
          ["eager", t("Connect at start, always listed", "启动即连接，始终列出")],
          ["lazy", t("Found by search only", "仅通过搜索发现")],
        ]}
        {...bindKey(draft, "mode")}
      />
      {draft.value.kind === "command" && (
        <TextField kind="code" label={t("Working directory", "工作目录")} {...bindKey(draft, "cwd")} />
      )}
      {draft.value.kind === "url" && (
        <SelectField<Draft["type"]>
          label={t("Transport", "传输方式")}
          choices={[
            [undefined, t("Automatic", "自动")],
            ["http", "Streamable HTTP"],
            ["sse", "SSE"],
          ]}
          {...bindKey(draft, "type")}
        />
      )}
      {(["callSeconds", "startSeconds"] as const).map((field) => (
        <TextField label={labels[field]} placeholder="60" {...bindKey(draft, field)} />
      ))}
      <TextField
        kind="code"
        rows={3}
        label={labels.others}
        placeholder={'{ "tools": { "deny": ["delete_*"] } }'}
        hint={t(
          "Such as tools, oauth, reconnect, subagents, envFile and idleTimeoutMs.",
          "例如 tools、oauth、reconnect、subagents、envFile 和 idleTimeoutMs。",
        )}
        {...bindKey(draft, "others")}
      />
    </div>
  )
}

function TestOutcome({ result }: { readonly result: TestResult }): VNode {
  if (result.error) return <FailureNotice of={result.error} />
  return (
    <Notice tone="good" role="status">
      <p>{testSummary(result)}</p>
      <p class="muted mono clamp">{listed(result.tools)}</p>
    </Notice>
  )
}

interface EntryFormProps {
  readonly server: ServerRef
  readonly config?: EntryConfig
  /** Folds no setting away. */
  readonly unfolded?: boolean
  readonly save: (config: JsonObject) => Call<Change>
  readonly onClose: () => void
  /** The field beside the kind of server. */
  readonly name?: ComponentChildren
  /** Fields that say where to save. */
  readonly children?: ComponentChildren
}

export function EntryForm({ server, config, unfolded, save, onClose, name, children }: EntryFormProps): VNode {
  const { toast } = useOverlays()
  const draft = useSignal(draftOf(config))
  const [tested, setTested] = useState<{ readonly draft: Draft; readonly result: TestResult }>()
  const action = useAction()
  function test(): Promise<void> {
    setTested(undefined)
    const asked = draft.value
    const call = Effect.flatMap(configOf(asked), (config) => api.editing.testDraft({ payload: { ...server, config } }))
    return action.run(call, (result) => setTested({ draft: asked, result }))
  }
  const Target = { command: CommandFields, url: UrlFields, docs: DocsFields }[draft.value.kind]
  return (
    <Form
      submit={() => Effect.flatMap(configOf(draft.value), save)}
      submitLabel={t("Save", "保存")}
      onClose={onClose}
      onDone={(saved) => toast(savedSummary(saved))}
      extra={
        <Button icon="test" onPress={test}>
          {t("Test", "测试")}
        </Button>
      }
    >
      <div class="columns">
        {name}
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
      <Target draft={draft} />
      <TextField
        label={t("Description", "描述")}
        placeholder={t("What it is for. The model reads this too.", "说明它的用途，模型也会看到")}
        {...bindKey(draft, "description")}
      />
      {children}
      <Disclosure summary={t("Advanced", "高级设置")} startsOpen={unfolded}>
        <AdvancedFields draft={draft} />
      </Disclosure>
      {tested?.draft === draft.value && <TestOutcome result={tested.result} />}
      <FailureNotice of={action.failure} />
    </Form>
  )
}
