import { useSignal } from "@preact/signals"
import * as Effect from "effect/Effect"
import type { VNode } from "preact"
import { bundleFolderOf } from "../../domain/install.ts"
import type { ServerView, TestResult } from "../../domain/overview.ts"
import { installReason } from "../../domain/reasons/install.ts"
import { IconButton, Switch } from "../kit/button.tsx"
import { CheckField } from "../kit/fields.tsx"
import { Form } from "../kit/form.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { pick, t } from "../locale.ts"
import { maskOf, mayRun, type Navigating, type OfServer } from "../project.ts"
import { api, type Call, refOf } from "../state/api.ts"
import type { Action } from "../state/action.ts"
import { bind } from "../state/hooks.ts"
import { testSummary } from "./wording.ts"

interface DeleteProps {
  readonly cwd: string
  /** A malformed entry has only a name and a file. */
  readonly entry: Pick<ServerView, "name" | "file"> & Partial<ServerView>
  readonly onRemoved?: () => void
}

function DeleteForm({ cwd, entry, onRemoved, close }: DeleteProps & { readonly close: () => void }): VNode {
  const { toast } = useOverlays()
  const { name, file, revision, scope, loggedIn } = entry
  const folder = entry.config && bundleFolderOf(entry.config)
  const logsOut = useSignal(loggedIn === true)
  // The login is found by its entry, so it goes first.
  const remove = (): Call<unknown> =>
    Effect.andThen(
      logsOut.value ? api.login.logout({ payload: { cwd, name, file } }) : Effect.void,
      api.editing.remove({ payload: { cwd, name, file, revision } }),
    )
  function onDone(): void {
    toast(t(`Deleted ${name}.`, `已删除 ${name}。`))
    onRemoved?.()
  }
  return (
    <Form danger submit={remove} submitLabel={t("Delete", "删除")} onClose={close} onDone={onDone}>
      <p>
        {t(`Its entry is removed from ${file}.`, `将从 ${file} 中移除这项配置。`)}
        {(scope === "user" || scope === "profile") && t(" It goes from all your projects.", "你的所有项目都将失去它。")}
      </p>
      {folder && <p class="muted">{pick(installReason("folderStays", folder))}</p>}
      {loggedIn && (
        <CheckField
          label={t("Log out of it too", "同时退出登录")}
          hint={t(
            "An entry elsewhere with this name and address shares the login.",
            "其他位置名称和地址都相同的配置共用这个登录。",
          )}
          {...bind(logsOut)}
        />
      )}
    </Form>
  )
}

export function DeleteButton(props: DeleteProps): VNode {
  const { openDialog } = useOverlays()
  const name = props.entry.declaredName ?? props.entry.name
  const ask = (): void =>
    openDialog(t(`Delete ${name}?`, `删除 ${name}？`), (close) => <DeleteForm {...props} close={close} />)
  return <IconButton icon="remove" label={t(`Delete ${name}`, `删除 ${name}`)} onPress={ask} />
}

interface ControlsProps extends OfServer, Navigating {
  /** Its owner shows the failure. */
  readonly action: Action
  readonly onRemoved?: () => void
}

export function ServerControls({ project, server, action, go, onRemoved }: ControlsProps): VNode {
  const { toast } = useOverlays()
  const { cwd } = project
  const { name, writable, source } = server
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
      {mayRun(server) && <IconButton icon="test" label={t(`Test ${name}`, `测试 ${name}`)} onPress={test} />}
      {mayRun(server) && server.state !== "invalid" && (
        <IconButton icon="restart" label={t(`Restart ${name}`, `重启 ${name}`)} onPress={restart} />
      )}
      {editable && <IconButton icon="edit" label={t(`Edit ${name}`, `编辑 ${name}`)} onPress={edit} />}
      {writable && <DeleteButton cwd={cwd} entry={server} onRemoved={onRemoved} />}
      {(!server.shadowedBy || maskOf(project, server)?.writable) && (
        <Switch
          on={enabled}
          label={t(`Enable ${name}`, `启用 ${name}`)}
          onPress={() => action.run(api.editing.setEnabled({ payload: { ...payload, enabled: !enabled } }))}
        />
      )}
    </div>
  )
}
