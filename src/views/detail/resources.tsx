import type { VNode } from "preact"
import type { Prompt, PromptMessage, Resource, ResourceContent } from "../../domain/catalog.ts"
import { type Part, partsOf } from "../../domain/result.ts"
import { TextField } from "../kit/fields.tsx"
import { Form } from "../kit/form.tsx"
import { keeper } from "../kit/kept.ts"
import { Disclosure, List, Tag } from "../kit/layout.tsx"
import { Answer } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import type { OfServer } from "../project.ts"
import { Action } from "../state/action.ts"
import { api, refOf } from "../state/api.ts"
import { bindKey, useQuery } from "../state/hooks.ts"
import { Parts } from "./parts.tsx"
import { useTrial } from "./trial.tsx"

const partsOfContent = (resource: ResourceContent): ReadonlyArray<Part> =>
  resource.text === undefined
    ? partsOf({ content: { type: "resource", resource } })
    : [{ kind: "text", text: resource.text }]

const readings = keeper<{ readonly uri: string; readonly action: Action<ReadonlyArray<ResourceContent>> }>()

function ResourceReader({ project: { cwd }, server, resource }: OfServer & { readonly resource: Resource }): VNode {
  const asTrial = useTrial()
  const draft = readings([cwd, server.id, resource.uri], () => ({ uri: resource.uri, action: new Action() }))
  const { uri, action } = draft.value
  return (
    <Form
      cancellable
      action={action}
      submit={() =>
        asTrial((trial) => api.trials.resource({ payload: { cwd, name: server.name, uri: uri.trim(), trial } }))
      }
      submitLabel={t("Read", "读取")}
      result={(contents) => <Parts of={contents.flatMap(partsOfContent)} />}
    >
      <TextField
        required
        kind="code"
        label="URI"
        hint={resource.template ? t("Fill in the parts in braces.", "请把花括号部分替换为实际的值。") : undefined}
        {...bindKey(draft, "uri")}
      />
    </Form>
  )
}

export function Resources({ project, server }: OfServer): VNode {
  const query = useQuery(() => api.running.resources({ query: refOf(project.cwd, server) }), [])
  const card = (resource: Resource): VNode => (
    <li key={resource} class="card">
      <div class="line wrap">
        <b>{resource.name}</b>
        {resource.template && <Tag>{t("Template", "模板")}</Tag>}
        {resource.mimeType && <Tag>{resource.mimeType}</Tag>}
      </div>
      {resource.description && <p class="small clamp">{resource.description}</p>}
      <Disclosure keep={["resource", server.id, resource.uri]} summary={<span class="mono">{resource.uri}</span>}>
        <ResourceReader project={project} server={server} resource={resource} />
      </Disclosure>
    </li>
  )
  return (
    <Answer to={query} empty={t("No resources.", "没有资源。")}>
      {(items) => <List items={items}>{card}</List>}
    </Answer>
  )
}

function Message({ role = "user", content }: PromptMessage): VNode {
  const speaker = role === "user" ? t("User", "用户") : role === "assistant" ? t("Assistant", "助手") : role
  return (
    <div class="stack tight" role="group" aria-label={speaker}>
      <p class="label">{speaker}</p>
      <Parts of={partsOf({ content })} />
    </div>
  )
}

const previews = keeper<{
  readonly values: ReadonlyMap<string, string>
  readonly action: Action<ReadonlyArray<PromptMessage>>
}>()

function PromptReader({ project: { cwd }, server, prompt }: OfServer & { readonly prompt: Prompt }): VNode {
  const asTrial = useTrial()
  const draft = previews([cwd, server.id, prompt.name], () => ({ values: new Map(), action: new Action() }))
  const { values, action } = draft.value
  const filled = Object.fromEntries([...values].filter(([, value]) => value !== ""))
  const payload = { cwd, name: server.name, prompt: prompt.name, arguments: filled }
  return (
    <Form
      cancellable
      action={action}
      submit={() => asTrial((trial) => api.trials.prompt({ payload: { ...payload, trial } }))}
      submitLabel={t("Show", "查看")}
      result={(messages) =>
        messages.length > 0 ? messages.map((message) => <Message {...message} />) : <Parts of={[]} />
      }
    >
      {prompt.arguments?.map(({ name, description, required }) => (
        <TextField
          label={name}
          hint={description}
          required={required}
          value={values.get(name) ?? ""}
          onChange={(value) => bindKey(draft, "values").onChange(new Map(values).set(name, value))}
        />
      ))}
    </Form>
  )
}

export function Prompts({ project, server }: OfServer): VNode {
  const query = useQuery(() => api.running.prompts({ query: refOf(project.cwd, server) }), [])
  const card = (prompt: Prompt): VNode => (
    <li key={prompt} class="card">
      <b class="mono">{prompt.name}</b>
      {prompt.description && <p class="small clamp">{prompt.description}</p>}
      <Disclosure keep={["prompt", server.id, prompt.name]} summary={t("Preview", "预览")}>
        <PromptReader project={project} server={server} prompt={prompt} />
      </Disclosure>
    </li>
  )
  return (
    <Answer to={query} empty={t("No prompts.", "没有提示词。")}>
      {(items) => <List items={items}>{card}</List>}
    </Answer>
  )
}
