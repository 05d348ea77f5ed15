import type { VNode } from "preact"
import type { TestResult } from "../../domain/overview.ts"
import { IconButton, Switch } from "../kit/button.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import { isMasked, mayRun, type Navigating, type OfServer } from "../project.ts"
import { api, refOf } from "../state/api.ts"
import type { Action } from "../state/hooks.ts"
import { testSummary } from "./wording.ts"

interface DeleteProps {
  readonly cwd: string
  readonly name: string
  readonly file: string
  /** A malformed entry has none. */
  readonly revision?: string
  readonly onRemoved?: () => void
}

export function DeleteButton({ cwd, name, file, revision, onRemoved }: DeleteProps): VNode {
  const { toast, confirm } = useOverlays()
  const remove = (): void =>
    confirm({
      title: t(`Delete ${name}?`, `删除 ${name}？`),
      consequence: t(`Its entry is removed from ${file}.`, `将从 ${file} 中移除这项配置。`),
      label: t("Delete", "删除"),
      call: api.editing.remove({ payload: { cwd, name, file, revision } }),
      onDone: () => {
        toast(t(`Deleted ${name}.`, `已删除 ${name}。`))
        onRemoved?.()
      },
    })
  return <IconButton icon="remove" label={t(`Delete ${name}`, `删除 ${name}`)} onPress={remove} />
}

interface ControlsProps extends OfServer, Navigating {
  /** Its owner shows the failure. */
  readonly action: Action
  readonly onRemoved?: () => void
}

export function ServerControls({ project, server, action, go, onRemoved }: ControlsProps): VNode {
  const { toast } = useOverlays()
  const { cwd } = project
  const { name, file, revision, writable, source } = server
  const enabled = server.enabled && !server.shadowedBy
  const payload = refOf(cwd, server)
  const report = (...results: ReadonlyArray<TestResult>): void => toast(results.map(testSummary).join(" "))
  const test = (): Promise<void> =>
    action.run(api.running.test({ payload: { cwd, names: [name] } }), (results) => report(...results))
  const restart = (): Promise<void> => action.run(api.running.restart({ payload }), report)
  const edit = (): void => go(source === "connection" ? { to: "home", tab: "connections" } : { to: "edit", server })
  const editable = (writable && server.transport !== "none") || source === "connection"
  return (
    <div class="controls">
      {mayRun(server) && [
        <IconButton icon="test" label={t(`Test ${name}`, `测试 ${name}`)} onPress={test} />,
        <IconButton icon="restart" label={t(`Restart ${name}`, `重启 ${name}`)} onPress={restart} />,
      ]}
      {editable && <IconButton icon="edit" label={t(`Edit ${name}`, `编辑 ${name}`)} onPress={edit} />}
      {writable && <DeleteButton cwd={cwd} name={name} file={file} revision={revision} onRemoved={onRemoved} />}
      {(!server.shadowedBy || isMasked(project, server)) && (
        <Switch
          on={enabled}
          label={t(`Enable ${name}`, `启用 ${name}`)}
          onPress={() => action.run(api.editing.setEnabled({ payload: { ...payload, enabled: !enabled } }))}
        />
      )}
    </div>
  )
}
