import { useSignal } from "@preact/signals"
import * as Effect from "effect/Effect"
import * as Equal from "effect/Equal"
import * as Schema from "effect/Schema"
import type { VNode } from "preact"
import type { Connection, Endpoint } from "../../domain/connection.ts"
import { Options } from "../../domain/entry.ts"
import { invalid } from "../../domain/errors.ts"
import { draftLabels } from "../add/draft.ts"
import { CheckField, Form, TextField } from "../kit/fields.tsx"
import { HeadersEditor, PairsEditor } from "../kit/list-editors.tsx"
import { t } from "../locale.ts"
import { api } from "../state/api.ts"
import { bindKey } from "../state/hooks.ts"
import { objectText, type Pair, parseObject, parsePairs } from "../state/parse.ts"

/** Only these are sent, so that a change made elsewhere to another field survives. */
const changes = <A extends Record<string, unknown>>(before: NoInfer<A>, after: A): Partial<A> => {
  const changed: Partial<A> = {}
  for (const key in after) if (!Equal.equals(before[key], after[key])) changed[key] = after[key]
  return changed
}

interface EndpointFormProps {
  readonly name: string
  /** The connection does not exist yet, so its name can be typed. */
  readonly isNew?: boolean
  /** The one to edit. */
  readonly endpoint?: Endpoint
  readonly close: () => void
}

export function EndpointForm({ name, isNew, endpoint, close }: EndpointFormProps): VNode {
  const headers: ReadonlyArray<Pair> = Object.entries(endpoint?.headers ?? {})
  const form = useSignal({ name, label: "", baseUrl: "", confirm: false, ...endpoint, headers })
  const save = Effect.gen(function* () {
    const { baseUrl, confirm, ...fields } = form.value
    const typed = { label: fields.label.trim(), baseUrl, confirm, headers: yield* parsePairs(fields.headers) }
    if (!endpoint) return yield* api.connections.addEndpoint({ payload: { ...typed, name: fields.name.trim() } })
    const { label: newLabel, ...changed } = changes(endpoint, typed)
    return yield* api.connections.editEndpoint({ payload: { ...changed, name, label: endpoint.label, newLabel } })
  })
  return (
    <Form submit={() => save} submitLabel={t("Save", "保存")} onClose={close}>
      {isNew && (
        <TextField
          required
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
          label={t("Endpoint label", "端点名称")}
          placeholder={t("paper", "模拟盘")}
          {...bindKey(form, "label")}
        />
        <TextField
          required
          kind="code"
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
    </Form>
  )
}

const decodeOptions = Schema.decodeUnknownEffect(Options, { onExcessProperty: "error" })

export function ConnectionForm({ connection, close }: { connection: Connection; close: () => void }): VNode {
  const checks: ReadonlyArray<Pair> = Object.entries(connection.checks)
  const form = useSignal({ mcpPath: connection.mcpPath, checks, options: objectText(connection.options) })
  const optionsLabel = draftLabels().others
  const save = Effect.gen(function* () {
    const fields = form.value
    const options = yield* decodeOptions(yield* parseObject(optionsLabel, fields.options)).pipe(
      Effect.catch(({ message }) => invalid({ en: `${optionsLabel}: ${message}`, zh: `${optionsLabel}：${message}` })),
    )
    const checks = yield* parsePairs(fields.checks)
    const changed = changes(connection, { mcpPath: fields.mcpPath.trim(), checks, options })
    yield* api.connections.editConnection({ payload: { ...changed, name: connection.name } })
  })
  return (
    <Form submit={() => save} submitLabel={t("Save", "保存")} onClose={close}>
      <TextField
        kind="code"
        label={t("MCP path", "MCP 路径")}
        hint={t("Added to the active endpoint’s base URL.", "拼接在当前端点的基础地址之后。")}
        {...bindKey(form, "mcpPath")}
      />
      <PairsEditor
        label={t("REST checks", "REST 检查")}
        addLabel={t("Add check", "添加检查")}
        hint={t(
          "A name and a path to GET. Only the outcome and its time are kept.",
          "填写名称和 GET 请求的路径。只记录结果与耗时。",
        )}
        {...bindKey(form, "checks")}
      />
      <TextField
        kind="code"
        rows={2}
        label={optionsLabel}
        placeholder={'{ "toolCallTimeoutMs": 120000 }'}
        {...bindKey(form, "options")}
      />
    </Form>
  )
}
