import * as Effect from "effect/Effect"
import type { VNode } from "preact"
import { keepingDigits } from "../../domain/arguments.ts"
import { isReadOnly, type JsonObject } from "../../domain/catalog.ts"
import { refused } from "../../domain/errors.ts"
import { say } from "../../domain/localized.ts"
import type { ToolView } from "../../domain/overview.ts"
import type { Reason } from "../../domain/reason.ts"
import { partsOf } from "../../domain/result.ts"
import { CallTimeoutField } from "../add/option-fields.tsx"
import { duration, json, noted } from "../format.ts"
import { CheckField, TextField } from "../kit/fields.tsx"
import { Form } from "../kit/form.tsx"
import { keeper } from "../kit/kept.ts"
import { Disclosure, Output } from "../kit/layout.tsx"
import { Status } from "../kit/light.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import { endpointOf, type OfServer } from "../project.ts"
import { Action } from "../state/action.ts"
import { api, type Call } from "../state/api.ts"
import { bindKey } from "../state/hooks.ts"
import { objectText, type Parsed, parseObject, parseSeconds } from "../state/parse.ts"
import { ArgumentFields } from "./argument-fields.tsx"
import type { Parameter } from "./parameters.ts"
import { Parts } from "./parts.tsx"
import { useTrial } from "./trial.tsx"
import { argumentsOf, blankFields, draftArgumentsOf, type Fields, fieldsOf } from "./typed-arguments.ts"

interface Outcome {
  readonly result: JsonObject
  readonly ms: number
  /** The endpoint that answered, which may no longer be the active one. */
  readonly from: string | undefined
}

function Result({ result, ms, from }: Outcome): VNode {
  const verdict = result.isError ? t("The tool reported an error", "工具返回了错误") : t("Succeeded", "调用成功")
  const label = [verdict, from, duration(ms)].filter(Boolean).join(" · ")
  return (
    <div class="stack tight" role="group" aria-label={t("Result", "结果")}>
      <p role="status">
        <Status health={{ tone: result.isError ? "bad" : "good", label }} />
      </p>
      <Parts of={partsOf(result)} />
      <Disclosure summary={t("Raw result", "原始结果")}>
        <Output text={json(result)} />
      </Disclosure>
    </div>
  )
}

const noLonger = (server: string, endpoint: string | undefined): Reason =>
  endpoint
    ? {
        en: `${server} no longer uses ${endpoint}, so nothing was sent.`,
        zh: `${server} 已不再使用“${endpoint}”，本次调用未发送。`,
        next: say("Check the active endpoint, then run it anew.", "请确认当前端点后重新运行。"),
      }
    : {
        en: `${server} is no longer the entry that was shown, so nothing was sent.`,
        zh: `${server} 已不再是所显示的那项配置，本次调用未发送。`,
        next: say("Look at it again, then run it anew.", "请重新查看后再运行。"),
      }

interface Draft {
  readonly typed: Fields
  /** While the arguments are edited as JSON. */
  readonly raw?: string | undefined
  readonly seconds: string
  readonly action: Action<Outcome | undefined>
}

const drafts = keeper<Draft>()

interface TryProps extends OfServer {
  readonly tool: ToolView
  readonly parameters: ReadonlyArray<Parameter>
}

export function TryTool({ project, server, tool, parameters }: TryProps): VNode {
  const { confirm } = useOverlays()
  const asTrial = useTrial()
  const draft = drafts([project.cwd, server.id, tool.name], () => ({
    typed: blankFields(parameters),
    seconds: "",
    action: new Action(),
  }))
  const { typed, raw, seconds, action } = draft.value
  const endpoint = endpointOf(project, server)
  const risky = tool.ask || (endpoint?.confirm === true && !isReadOnly(tool))

  const asJson = (): string => json(draftArgumentsOf(parameters, typed))
  const fromJson = (text: string): Parsed<Fields> =>
    Effect.map(parseObject("arguments", text, keepingDigits), (values) => fieldsOf(parameters, values))
  function showJson(on: boolean): void {
    if (on || raw === asJson()) draft.value = { ...draft.value, raw: on ? asJson() : undefined }
    // JSON that does not parse stays in its editor, with the error.
    else
      action.unlessFailed(
        fromJson(raw ?? ""),
        (fields) => (draft.value = { ...draft.value, typed: fields, raw: undefined }),
      )
  }

  const send = Effect.fnUntraced(function* (values: JsonObject, timeoutMs: number | undefined) {
    const started = performance.now()
    // Another session may switch the endpoint, or a pull change the entry, while the confirmation is open.
    const { name, revision } = server
    const payload = { cwd: project.cwd, name, revision, tool: tool.name, arguments: values, timeoutMs }
    const call = asTrial((trial) => api.trials.tool({ payload: { ...payload, trial } }))
    const result = yield* Effect.catchTag(call, "ChangedMeanwhile", () => refused(noLonger(name, endpoint?.label)))
    return { result, ms: performance.now() - started, from: endpoint?.label }
  })
  const submit = (): Call<Outcome | undefined> =>
    Effect.gen(function* () {
      const values = yield* argumentsOf(parameters, raw === undefined ? typed : yield* fromJson(raw))
      const call = send(values, yield* parseSeconds("toolCallTimeoutMs", seconds))
      if (!risky) return yield* call
      const where = endpoint ? noted(server.name, endpoint.label) : server.name
      confirm({
        title: t(`Run ${tool.name}?`, `运行 ${tool.name}？`),
        consequence: `${t(`This is a real call to ${where}.`, `这是对 ${where} 的真实调用。`)}\n${objectText(values)}`,
        label: t("Run", "运行"),
        call,
        action,
        cancellable: true,
      })
      return undefined
    })

  return (
    <div class="panel">
      <Form
        cancellable
        action={action}
        submit={submit}
        submitLabel={t("Run", "运行")}
        result={(outcome) => outcome && <Result {...outcome} />}
        extra={<CheckField label={t("Edit as JSON", "以 JSON 编辑")} value={raw !== undefined} onChange={showJson} />}
      >
        <h3>{t("Try it", "手动调用")}</h3>
        {raw === undefined ? (
          <ArgumentFields parameters={parameters} path="arguments" {...bindKey(draft, "typed")} />
        ) : (
          <TextField
            kind="code"
            rows={4}
            name="arguments"
            label={t("Arguments (JSON)", "参数（JSON）")}
            {...bindKey(draft, "raw")}
            value={raw}
          />
        )}
        <Disclosure summary={t("Advanced", "高级设置")} startsOpen={seconds !== ""}>
          <CallTimeoutField
            usualMs={server.adjustment?.options.toolCallTimeoutMs ?? server.config.toolCallTimeoutMs}
            {...bindKey(draft, "seconds")}
          />
        </Disclosure>
      </Form>
    </div>
  )
}
