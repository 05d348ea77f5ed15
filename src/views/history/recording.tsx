import type { VNode } from "preact"
import type { HistoryScope, HistoryStatus } from "../../domain/history.ts"
import { Button } from "../kit/button.tsx"
import { FailureNotice, Notice } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import { api } from "../state/api.ts"
import { type Query, useAction, useQuery } from "../state/hooks.ts"

const POLL_MS = 1500

/** Cheap to ask for. Its size changes with every call, which tells a view when to read the history again. */
export const useHistoryStatus = (scope: HistoryScope): Query<HistoryStatus> =>
  useQuery(() => api.history.historyStatus({ query: scope }), [scope.cwd, scope.all], POLL_MS)

/** Says so if calls are not being recorded. */
export function RecordingNotice({ status }: { readonly status: Query<HistoryStatus> }): VNode {
  const action = useAction()
  const switchOn = (): Promise<void> =>
    action.run(api.history.setRecording({ payload: { enabled: true } }), status.reload)
  return (
    <>
      {status.value?.enabled === false && (
        <Notice tone="attention" actions={<Button onPress={switchOn}>{t("Switch on", "开启")}</Button>}>
          {t("The history is off, so new calls are not recorded.", "调用记录已关闭，新的调用不会被记录。")}
        </Notice>
      )}
      <FailureNotice of={action.failure ?? status.failure} />
    </>
  )
}
