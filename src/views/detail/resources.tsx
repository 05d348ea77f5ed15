import { useSignal } from "@preact/signals"
import type { VNode } from "preact"
import { useState } from "preact/hooks"
import type { Prompt, Resource, ResourceContent } from "../../domain/catalog.ts"
import { bytes } from "../format.ts"
import { Form, TextField } from "../kit/fields.tsx"
import { Disclosure, List, Output, Tag } from "../kit/layout.tsx"
import { Answer } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import type { OfServer } from "../project.ts"
import { api, refOf } from "../state/api.ts"
import { bind, useQuery } from "../state/hooks.ts"

function Content({ content: { uri, mimeType, text, blob = "" } }: { readonly content: ResourceContent }): VNode {
  if (text !== undefined) return <Output text={text} />
  if (mimeType?.startsWith("image/")) return <img alt={uri} src={`data:${mimeType};base64,${blob}`} />
  const size = bytes(Math.floor(blob.length * 0.75))
  return <p class="muted">{t(`Binary content, about ${size}.`, `二进制内容，约 ${size}。`)}</p>
}

function ResourceReader({ project, server, resource }: OfServer & { readonly resource: Resource }): VNode {
  const uri = useSignal(resource.uri)
  const [contents, setContents] = useState<ReadonlyArray<ResourceContent>>([])
  return (
    <>
      <Form
        submit={() => api.running.readResource({ payload: { cwd: project.cwd, name: server.name, uri: uri.value } })}
        submitLabel={t("Read", "读取")}
        onDone={setContents}
      >
        <TextField
          required
          kind="code"
          label="URI"
          hint={resource.template ? t("Fill in the parts in braces.", "请把花括号部分替换为实际的值。") : undefined}
          {...bind(uri)}
        />
      </Form>
      {contents.map((content) => (
        <Content content={content} />
      ))}
    </>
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
      <Disclosure summary={<span class="mono">{resource.uri}</span>}>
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

function PromptReader({ project, server, prompt }: OfServer & { readonly prompt: Prompt }): VNode {
  const [values, setValues] = useState<ReadonlyMap<string, string>>(new Map())
  const [text, setText] = useState<string>()
  const filled = Object.fromEntries([...values].filter(([, value]) => value !== ""))
  const payload = { cwd: project.cwd, name: server.name, prompt: prompt.name, arguments: filled }
  return (
    <>
      <Form submit={() => api.running.getPrompt({ payload })} submitLabel={t("Show", "查看")} onDone={setText}>
        {prompt.arguments?.map(({ name, description, required }) => (
          <TextField
            label={name}
            hint={description}
            required={required}
            value={values.get(name) ?? ""}
            onChange={(value) => setValues(new Map(values).set(name, value))}
          />
        ))}
      </Form>
      {text !== undefined && <Output text={text} />}
    </>
  )
}

export function Prompts({ project, server }: OfServer): VNode {
  const query = useQuery(() => api.running.prompts({ query: refOf(project.cwd, server) }), [])
  const card = (prompt: Prompt): VNode => (
    <li key={prompt} class="card">
      <b class="mono">{prompt.name}</b>
      {prompt.description && <p class="small clamp">{prompt.description}</p>}
      <Disclosure summary={t("Preview", "预览")}>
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
