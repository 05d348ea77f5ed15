import type { VNode } from "preact"
import { DEFAULTS } from "../../domain/limits.ts"
import { CheckField, SelectField, TextField } from "../kit/fields.tsx"
import { t } from "../locale.ts"
import { type Binding, part } from "../state/hooks.ts"
import type { OptionsDraft } from "./options.ts"

export const CallTimeoutField = (props: Binding<string> & { readonly usualMs?: number | undefined }): VNode => (
  <TextField
    name="toolCallTimeoutMs"
    label={t("Call timeout (seconds)", "调用超时（秒）")}
    placeholder={String((props.usualMs ?? DEFAULTS.toolCallTimeoutMs) / 1000)}
    value={props.value}
    onChange={props.onChange}
  />
)

/** A connection has neither: it is always connected, and shared by all. */
export const RunningFields = (draft: Binding<OptionsDraft>): VNode => (
  <>
    <SelectField<OptionsDraft["mode"]>
      label={t("Loading", "加载方式")}
      choices={[
        [undefined, t("Automatic", "自动")],
        ["eager", t("Connect at start, always listed", "启动即连接，始终列出")],
        ["lazy", t("Found by search only", "仅通过搜索发现")],
      ]}
      {...part(draft, "mode")}
    />
    <SelectField<OptionsDraft["share"]>
      label={t("Instances", "实例")}
      choices={[
        [
          draft.value.share === "project" ? "project" : undefined,
          t("One conversation at a time", "同一时间只供一个对话"),
        ],
        ["conversation", t("One for each conversation", "每个对话独占一个")],
        ["all", t("One for everyone", "所有人共用一个")],
      ]}
      {...part(draft, "share")}
    />
  </>
)

export const LimitFields = ({
  usualStartMs = DEFAULTS.startupTimeoutMs,
  ...draft
}: Binding<OptionsDraft> & { readonly usualStartMs?: number }): VNode => (
  <>
    <CallTimeoutField {...part(draft, "toolCallTimeoutMs")} />
    <TextField
      name="startupTimeoutMs"
      label={t("Start timeout (seconds)", "启动超时（秒）")}
      placeholder={String(usualStartMs / 1000)}
      {...part(draft, "startupTimeoutMs")}
    />
    <TextField
      name="maxResultBytes"
      label={t("Result limit (bytes)", "结果上限（字节）")}
      placeholder={String(DEFAULTS.maxResultBytes)}
      hint={t("What the model gets at once. The rest goes to a file.", "模型一次获得的内容，其余部分存入文件。")}
      {...part(draft, "maxResultBytes")}
    />
    <CheckField
      label={t("Required", "必需")}
      hint={t("A headless run waits for it, and fails without it.", "无界面运行时会等待它就绪，不可用则失败。")}
      {...part(draft, "required")}
      value={draft.value.required === true}
    />
  </>
)

/** The keys that the text has, so that an error about one of them shows here. */
const keysIn = (text: string): ReadonlyArray<string> =>
  [...text.matchAll(/"(\w+)"\s*:/g)].flatMap(([, key]) => key ?? [])

export const OthersField = (props: Binding<string>): VNode => (
  <TextField
    kind="code"
    rows={3}
    name={["others", ...keysIn(props.value)]}
    label={t("Other settings (JSON)", "其他设置（JSON）")}
    placeholder={'{ "tools": { "deny": ["delete_*"] } }'}
    hint={t(
      "Such as tools, oauth, reconnect, subagents and idleTimeoutMs.",
      "例如 tools、oauth、reconnect、subagents 和 idleTimeoutMs。",
    )}
    {...props}
  />
)
