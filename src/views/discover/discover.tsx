import * as Effect from "effect/Effect"
import type { VNode } from "preact"
import { useLayoutEffect, useRef, useState } from "preact/hooks"
import { typedPath } from "../format.ts"
import { TextField } from "../kit/fields.tsx"
import { Form } from "../kit/form.tsx"
import { Disclosure } from "../kit/layout.tsx"
import { t } from "../locale.ts"
import type { InProject, Navigating } from "../project.ts"
import { bindKey } from "../state/hooks.ts"
import type { Discovery } from "./discovery.ts"
import { InstallView } from "./install.tsx"
import { RegistrySearch } from "./search.tsx"
import { Updates } from "./updates.tsx"

function BundleFile({ discovery }: { readonly discovery: Discovery }): VNode {
  const { bundle } = discovery
  const [startsOpen] = useState(bundle.value.file !== "")
  const open = Effect.sync(() => {
    const file = typedPath(bundle.value.file)
    discovery.open(file, { file, sha256: bundle.value.sha256.trim() || undefined })
  })
  return (
    <Disclosure summary={t("Install an MCP Bundle (.mcpb)", "安装 MCP 安装包（.mcpb）")} startsOpen={startsOpen}>
      <Form submit={() => open} submitLabel={t("Open", "打开")}>
        <TextField
          required
          kind="code"
          label={t("Path of the file", "文件路径")}
          placeholder="~/Downloads/notes.mcpb"
          {...bindKey(bundle, "file")}
        />
        <TextField
          kind="code"
          label={t("Its SHA-256, if published", "SHA-256（如发布者提供）")}
          {...bindKey(bundle, "sha256")}
        />
      </Form>
    </Disclosure>
  )
}

export function Discover({
  project,
  go,
  discovery,
}: InProject & Navigating & { readonly discovery: Discovery }): VNode {
  const root = useRef<HTMLDivElement>(null)
  const draft = discovery.draft.value
  useLayoutEffect(() => discovery.placeFocus(root.current), [draft])
  return (
    <div class="stack discover" ref={root}>
      {draft ? (
        <InstallView project={project} go={go} draft={draft} onBack={() => discovery.close()} />
      ) : (
        <>
          <RegistrySearch project={project} discovery={discovery} />
          <BundleFile discovery={discovery} />
          <Updates project={project} discovery={discovery} />
        </>
      )}
    </div>
  )
}
