import type { VNode } from "preact"
import { useState } from "preact/hooks"
import { Button } from "../kit/button.tsx"
import { Screen } from "../kit/layout.tsx"
import { Notice } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import { awaitsApproval, type OfServer } from "../project.ts"
import { api, refOf } from "../state/api.ts"
import { EntryForm } from "./entry-form.tsx"

export function EditScreen({ project, server, onBack }: OfServer & { readonly onBack: () => void }): VNode {
  // The save names the revision that the form began with, so the host refuses it if the file has moved on.
  const [base, setBase] = useState(server)
  const current = project.servers.find(({ id }) => id === base.id)
  const ref = refOf(project.cwd, base)
  return (
    <Screen title={t(`Edit ${base.name}`, `编辑 ${base.name}`)} onBack={onBack}>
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
        config={base.config}
        unfolded={awaitsApproval(base)}
        save={(config) => api.editing.update({ payload: { ...ref, config, revision: base.revision } })}
        onClose={onBack}
      />
    </Screen>
  )
}
