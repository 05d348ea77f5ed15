import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { VNode } from "preact"
import { useState } from "preact/hooks"
import { isReadOnly, type JsonObject } from "../../domain/catalog.ts"
import { refused } from "../../domain/errors.ts"
import { say } from "../../domain/localized.ts"
import type { ToolView } from "../../domain/overview.ts"
import { duration, json, noted } from "../format.ts"
import { CheckField, Form, SelectField, TextField } from "../kit/fields.tsx"
import { Disclosure, Output } from "../kit/layout.tsx"
import { Status } from "../kit/light.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import { endpointOf, type OfServer } from "../project.ts"
import { api, type Call } from "../state/api.ts"
import type { Binding } from "../state/hooks.ts"
import { objectText, parseObject } from "../state/parse.ts"
import { argumentsOf, optionsOf, type Parameter, shownValue } from "./parameters.ts"

function ArgumentField({ parameter, ...field }: Binding<string> & { readonly parameter: Parameter }): VNode {
  const { name, type, required } = parameter
  const options = optionsOf(parameter).map((option) => [JSON.stringify(option), shownValue(option)] as const)
  if (options.length)
    return <SelectField {...field} label={name} choices={[["", ""], ...options]} required={required} />
  const placeholder = parameter.default === undefined ? type : shownValue(parameter.default)
  const rows = type === "number" || type === "integer" ? undefined : 1
  return <TextField {...field} kind="code" rows={rows} label={name} placeholder={placeholder} required={required} />
}

const isText = Schema.is(Schema.Struct({ type: Schema.Literal("text"), text: Schema.String }))
const isImage = Schema.is(
  Schema.Struct({ type: Schema.Literal("image"), mimeType: Schema.String, data: Schema.String }),
)

function Block({ block }: { readonly block: unknown }): VNode {
  if (isText(block)) return <Output text={block.text} />
  if (!isImage(block)) return <Output text={json(block)} />
  return (
    <img
      alt={t("The image that the tool returned", "工具返回的图片")}
      src={`data:${block.mimeType};base64,${block.data}`}
    />
  )
}

interface Outcome {
  readonly result: JsonObject
  readonly ms: number
}

function Result({ result, ms }: Outcome): VNode {
  const blocks: ReadonlyArray<unknown> = Array.isArray(result.content) ? result.content : []
  const label = result.isError ? t("The tool reported an error", "工具返回了错误") : t("Succeeded", "调用成功")
  return (
    <div class="stack tight" role="group" aria-label={t("Result", "结果")}>
      <p role="status">
        <Status health={{ tone: result.isError ? "bad" : "good", label: `${label} · ${duration(ms)}` }} />
      </p>
      {blocks.map((block) => (
        <Block block={block} />
      ))}
      <Disclosure summary={t("Raw result", "原始结果")}>
        <Output text={json(result)} />
      </Disclosure>
    </div>
  )
}

interface TryProps extends OfServer {
  readonly tool: ToolView
  readonly parameters: ReadonlyArray<Parameter>
}

export function TryTool({ project, server, tool, parameters }: TryProps): VNode {
  const { confirm } = useOverlays()
  const [texts, setTexts] = useState<ReadonlyMap<string, string>>(new Map())
  const [raw, setRaw] = useState<string>()
  const [outcome, setOutcome] = useState<Outcome>()
  const rawLabel = t("Arguments (JSON)", "参数（JSON）")
  const endpoint = endpointOf(project, server)
  const where = endpoint ? noted(server.name, endpoint.label) : server.name
  const risky = tool.ask || (endpoint?.confirm === true && !isReadOnly(tool))

  const noLonger = endpoint
    ? {
        en: `${server.name} no longer uses ${endpoint.label}, so nothing was sent.`,
        zh: `${server.name} 已不再使用“${endpoint.label}”，本次调用未发送。`,
        next: say("Check the active endpoint, then run it anew.", "请确认当前端点后重新运行。"),
      }
    : {
        en: `${server.name} is no longer the entry that was shown, so nothing was sent.`,
        zh: `${server.name} 已不再是所显示的那项配置，本次调用未发送。`,
        next: say("Look at it again, then run it anew.", "请重新查看后再运行。"),
      }

  const send = (values: JsonObject): Call<void> =>
    Effect.gen(function* () {
      setOutcome(undefined)
      const started = performance.now()
      // Another session may switch the endpoint, or a pull change the entry, while the confirmation is open.
      const payload = {
        cwd: project.cwd,
        name: server.name,
        revision: server.revision,
        tool: tool.name,
        arguments: values,
      }
      const result = yield* Effect.catchTag(api.running.call({ payload }), "ChangedMeanwhile", () => refused(noLonger))
      setOutcome({ result, ms: performance.now() - started })
    })
  const askFirst = (values: JsonObject): Call<void> =>
    Effect.sync(() =>
      confirm({
        title: t(`Run ${tool.name}?`, `运行 ${tool.name}？`),
        consequence: `${t(`This is a real call to ${where}.`, `这是对 ${where} 的真实调用。`)}\n${objectText(values)}`,
        label: t("Run", "运行"),
        call: send(values),
      }),
    )
  function showRaw(on: boolean): void {
    // A field that does not parse goes over as the text that it holds.
    const each = parameters.map((one) =>
      Effect.runSync(Effect.orElseSucceed(argumentsOf([one], texts), () => ({ [one.name]: texts.get(one.name) }))),
    )
    setRaw(on ? json(Object.assign({}, ...each)) : undefined)
  }
  return (
    <div class="panel stack">
      <Form
        submit={() =>
          Effect.flatMap(
            raw === undefined ? argumentsOf(parameters, texts) : parseObject(rawLabel, raw),
            risky ? askFirst : send,
          )
        }
        submitLabel={t("Run", "运行")}
        extra={<CheckField label={t("Edit as JSON", "以 JSON 编辑")} value={raw !== undefined} onChange={showRaw} />}
      >
        <h3>{t("Try it", "手动调用")}</h3>
        {raw === undefined ? (
          parameters.map((parameter) => (
            <ArgumentField
              parameter={parameter}
              value={texts.get(parameter.name) ?? ""}
              onChange={(text) => setTexts(new Map(texts).set(parameter.name, text))}
            />
          ))
        ) : (
          <TextField kind="code" rows={4} label={rawLabel} value={raw} onChange={setRaw} />
        )}
      </Form>
      {outcome && <Result {...outcome} />}
    </div>
  )
}
