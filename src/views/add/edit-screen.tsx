import type { VNode } from "preact"
import { useState } from "preact/hooks"
import type { Change } from "../../domain/overview.ts"
import { Button } from "../kit/button.tsx"
import { keeper } from "../kit/kept.ts"
import { Screen } from "../kit/layout.tsx"
import { Notice } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import { awaitsApproval, type Navigating, type OfServer } from "../project.ts"
import { reveal } from "../servers/reveal.ts"
import { titleOf } from "../servers/wording.ts"
import { api, type Call, refOf } from "../state/api.ts"
import { type Draft, draftOf } from "./draft.ts"
import { EntryForm, type Filled } from "./entry-form.tsx"

const drafts = keeper<Draft>()

export function EditScreen({
  project,
  server,
  go,
  onBack,
}: OfServer & Navigating & { readonly onBack: () => void }): VNode {
  // The save names the revision that the form began with, so the host refuses it if the file has moved on.
  const [base, setBase] = useState(server)
  const current = project.servers.find(({ id }) => id === base.id)
  const ref = refOf(project.cwd, base)
  const draft = drafts([project.cwd, base.id, base.revision], () => draftOf(base.config, titleOf(base)))
  const save = ({ name, ...entry }: Filled): Call<Change> =>
    api.editing.update({
      payload: { ...ref, ...entry, revision: base.revision, newName: name === titleOf(base) ? undefined : name },
    })
  function onSaved(change: Change): void {
    if (change.name === base.name) return
    // The screen that this one was opened from shows the old name.
    reveal(change)
    go({ to: "home", tab: "servers" })
  }
  return (
    <Screen title={t(`Edit ${titleOf(base)}`, `编辑 ${titleOf(base)}`)} onBack={onBack}>
      <p class="muted mono">{base.file}</p>
      {current && current.revision !== base.revision && (
        <Notice
          tone="attention"
          role="status"
          actions={<Button onPress={() => setBase(current)}>{t("Load the new version", "载入新版本")}</Button>}
        >
          {t("This entry changed in its file while you were editing.", "在你编辑期间，文件中的这项配置已被改动。")}
        </Notice>
      )}
      {awaitsApproval(base) && (
        <Notice tone="attention">
          {t(
            "You have not approved this entry. Testing runs it, and saving approves it, so read every field first.",
            "这项配置尚未批准。测试会运行它，保存即视为批准，请先核对每一项内容。",
          )}
        </Notice>
      )}
      <EntryForm
        key={base.revision}
        server={ref}
        draft={draft}
        scope={base.scope}
        unfolded={awaitsApproval(base)}
        save={save}
        onSaved={onSaved}
        onClose={onBack}
      />
    </Screen>
  )
}
