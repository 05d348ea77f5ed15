import * as Equal from "effect/Equal"
import type { VNode } from "preact"
import { useLayoutEffect } from "preact/hooks"
import type { Change, ServerView } from "../../domain/overview.ts"
import { Button } from "../kit/button.tsx"
import { keeper } from "../kit/kept.ts"
import { Screen } from "../kit/layout.tsx"
import { Notice } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import { awaitsApproval, type Navigating, type OfServer } from "../project.ts"
import { reveal } from "../servers/reveal.ts"
import { titleOf } from "../servers/wording.ts"
import { api, type Call, refOf } from "../state/api.ts"
import { changes } from "../state/changes.ts"
import { type Draft, draftOf } from "./draft.ts"
import { EntryForm, type Filled } from "./entry-form.tsx"

/** The save names the revision that the form began with, so the host refuses it if the file has moved on. */
interface Edit extends Draft {
  readonly base: ServerView
}

const editOf = (base: ServerView): Edit => ({ ...draftOf(base.config, titleOf(base)), base })

/** What was typed, on top of a later version of the entry. Where both changed a field, the file's value holds. */
function rebased(edit: Edit, base: ServerView): Edit {
  const [before, now] = [editOf(edit.base), editOf(base)]
  return { ...edit, ...changes(before, now), options: { ...edit.options, ...changes(before.options, now.options) } }
}

const edits = keeper<Edit>()

export function EditScreen({
  project,
  server,
  go,
  onBack,
}: OfServer & Navigating & { readonly onBack: () => void }): VNode {
  const draft = edits([project.cwd, server.id], () => editOf(server))
  const { base } = draft.value
  const load = (version: ServerView): void => void (draft.value = rebased(draft.value, version))
  // A form that was left with nothing typed starts afresh.
  useLayoutEffect(() => (Equal.equals(draft.value, editOf(base)) ? load(server) : undefined), [])
  const current = project.servers.find(({ id }) => id === base.id)
  const ref = refOf(project.cwd, base)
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
          actions={<Button onPress={() => load(current)}>{t("Load the new version", "载入新版本")}</Button>}
        >
          {t(
            "This entry changed in its file while you were editing. Loading it keeps what you typed, except in the fields that changed there.",
            "在你编辑期间，文件中的这项配置已被改动。载入后会保留你填写的内容，但文件中改动过的字段以文件为准。",
          )}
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
