import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { VNode } from "preact"
import { type Connection, CONNECTION_START_MS, type Endpoint } from "../../domain/connection.ts"
import { Options } from "../../domain/entry.ts"
import { MarkFields } from "../add/mark-fields.tsx"
import { type Marked, marksOf } from "../add/marks.ts"
import { LimitFields, OthersField } from "../add/option-fields.tsx"
import { type OptionsDraft, optionsDraftOf, optionsOf } from "../add/options.ts"
import { CheckField, TextField } from "../kit/fields.tsx"
import { Form } from "../kit/form.tsx"
import { keeper } from "../kit/kept.ts"
import { Disclosure } from "../kit/layout.tsx"
import { HeadersEditor, PairsEditor } from "../kit/list-editors.tsx"
import { t } from "../locale.ts"
import { overClash } from "../servers/wording.ts"
import { api, type Call } from "../state/api.ts"
import { changes } from "../state/changes.ts"
import { bindKey, part } from "../state/hooks.ts"
import { type Pair, parsePairs, wrong } from "../state/parse.ts"

interface EndpointFormProps {
  readonly name: string
  /** Without it the connection is new, and its name can be typed. */
  readonly connection?: Connection
  /** The one to edit. */
  readonly endpoint?: Endpoint
  readonly close: () => void
}

interface EndpointDraft extends Omit<Endpoint, "headers"> {
  readonly name: string
  readonly headers: ReadonlyArray<Pair>
  readonly marked: Marked
}

const endpointDrafts = keeper<EndpointDraft>()

export function EndpointForm({ name, connection, endpoint, close }: EndpointFormProps): VNode {
  const form = endpointDrafts([name, endpoint], () => ({
    name,
    label: "",
    baseUrl: "",
    confirm: false,
    ...endpoint,
    headers: Object.entries(endpoint?.headers ?? {}),
    marked: new Map(),
  }))
  const { baseUrl, confirm, marked, ...fields } = form.value
  const values = {
    url: baseUrl,
    headers: Object.fromEntries(fields.headers),
    notSecret: connection?.options.notSecret ?? [],
  }
  const send = Effect.fnUntraced(function* (override: boolean) {
    const typed = {
      label: fields.label.trim(),
      baseUrl,
      confirm,
      headers: yield* parsePairs("headers", fields.headers),
    }
    const marks = marksOf(values, marked)
    if (!endpoint)
      return yield* api.connections.addEndpoint({ payload: { ...typed, ...marks, name: fields.name.trim(), override } })
    const { label: newLabel, ...changed } = changes(endpoint, typed)
    return yield* api.connections.editEndpoint({
      payload: { ...changed, ...marks, name, label: endpoint.label, newLabel },
    })
  })
  // What is taken within a connection is the label.
  const save = (override: boolean): Call<unknown> =>
    Effect.mapError(send(override), (failure) =>
      failure._tag === "AlreadyExists" && !failure.clash
        ? wrong("label", "This connection has an endpoint of that label.", "这个连接已有同名的端点。")
        : failure,
    )
  return (
    <Form typed={form} submit={save} submitLabel={t("Save", "保存")} override={overClash} onClose={close}>
      {!connection && (
        <TextField
          required
          name="name"
          label={t("Connection name", "连接名称")}
          hint={t(
            "The server name that the model sees, whichever endpoint is active.",
            "模型看到的服务名称，不随端点切换而改变。",
          )}
          {...bindKey(form, "name")}
        />
      )}
      <div class="columns">
        <TextField
          required
          name="label"
          label={t("Endpoint label", "端点名称")}
          placeholder={t("paper", "模拟盘")}
          {...bindKey(form, "label")}
        />
        <TextField
          required
          kind="code"
          name="baseUrl"
          label={t("Base URL", "基础地址")}
          placeholder="http://127.0.0.1:8000"
          {...bindKey(form, "baseUrl")}
        />
      </div>
      <HeadersEditor {...bindKey(form, "headers")} />
      <CheckField
        label={t("Ask before every call that is not read-only", "每次非只读调用前先询问")}
        hint={t("For live trading and production.", "适用于实盘和生产环境。")}
        {...bindKey(form, "confirm")}
      />
      <MarkFields of={values} {...bindKey(form, "marked")} />
    </Form>
  )
}

const decodeOptions = Schema.decodeUnknownEffect(Options, { onExcessProperty: "error" })

const connectionDrafts = keeper<{
  readonly mcpPath: string
  readonly checks: ReadonlyArray<Pair>
  readonly options: OptionsDraft
}>()

export function ConnectionForm({ connection, close }: { connection: Connection; close: () => void }): VNode {
  const { name, mcpPath } = connection
  const form = connectionDrafts([name, mcpPath, connection.checks, connection.options], () => ({
    mcpPath,
    checks: Object.entries(connection.checks),
    options: optionsDraftOf(connection.options),
  }))
  const save = Effect.gen(function* () {
    const fields = form.value
    const options = yield* Effect.mapError(decodeOptions(yield* optionsOf(fields.options)), ({ message }) =>
      wrong("others", message, message),
    )
    const checks = yield* parsePairs("checks", fields.checks)
    const changed = changes(connection, { mcpPath: fields.mcpPath.trim(), checks, options })
    yield* api.connections.editConnection({ payload: { ...changed, name } })
  })
  const options = bindKey(form, "options")
  return (
    <Form typed={form} submit={() => save} submitLabel={t("Save", "保存")} onClose={close}>
      <TextField
        kind="code"
        label={t("MCP path", "MCP 路径")}
        hint={t("Added to the active endpoint’s base URL.", "拼接在当前端点的基础地址之后。")}
        {...bindKey(form, "mcpPath")}
      />
      <PairsEditor
        name="checks"
        label={t("REST checks", "REST 检查")}
        addLabel={t("Add check", "添加检查")}
        hint={t(
          "A name and a path to GET. Only the outcome and its time are kept.",
          "填写名称和 GET 请求的路径。只记录结果与耗时。",
        )}
        {...bindKey(form, "checks")}
      />
      <Disclosure summary={t("Advanced", "高级设置")}>
        <div class="columns">
          <LimitFields {...options} usualStartMs={CONNECTION_START_MS} />
          <OthersField {...part(options, "others")} />
        </div>
      </Disclosure>
    </Form>
  )
}
