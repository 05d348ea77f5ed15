import type { VNode } from "preact"
import { holderOf, type InstanceView, megabytes } from "../../domain/status.ts"
import { runningHealth, unlessStale } from "../health.ts"
import { Button } from "../kit/button.tsx"
import { List } from "../kit/layout.tsx"
import { Status } from "../kit/light.tsx"
import { FailureNotice } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { pick, t } from "../locale.ts"
import type { OfServer } from "../project.ts"
import { testSummary } from "../servers/wording.ts"
import { api, type Call, refOf } from "../state/api.ts"
import { useAction } from "../state/hooks.ts"

interface InstancesProps extends OfServer {
  readonly conversationTitle: (id: string) => string | undefined
  readonly onShowLog: (instance: string) => void
}

function Instance({
  project,
  server,
  instance,
  conversationTitle,
  onShowLog,
}: InstancesProps & { readonly instance: InstanceView }): VNode {
  const { toast, confirm } = useOverlays()
  const action = useAction()
  const { id, inTurn, memoryBytes, error } = instance
  const holder = pick(holderOf(instance, (conversation) => conversationTitle(conversation) ?? conversation))
  const payload = { ...refOf(project.cwd, server), instance: id }
  /** A conversation that is at work would lose its state in the server in the middle of a task. */
  function order<A>(label: string, call: Call<A>, onDone?: (value: A) => void): Promise<void> | void {
    if (!inTurn) return action.run(call, onDone)
    const consequence = t(
      `It is in use: ${holder}. A call under way fails, and what it holds for that conversation is lost.`,
      `它正在使用中：${holder}。进行中的调用会失败，它为该对话保存的状态也会丢失。`,
    )
    return confirm({ title: t(`${label} instance ${id}?`, `${label}实例 ${id}？`), consequence, label, call, onDone })
  }
  const [restart, stop] = [t("Restart", "重启"), t("Stop", "停止")]
  return (
    <li class="card" aria-label={id}>
      <div class="line wrap">
        <b class="grow">{holder}</b>
        <div class="line">
          <Button onPress={() => onShowLog(id)}>{t("Log", "日志")}</Button>
          <Button
            onPress={() => order(restart, api.running.restart({ payload }), (result) => toast(testSummary(result)))}
          >
            {restart}
          </Button>
          <Button onPress={() => order(stop, api.running.stop({ payload }))}>{stop}</Button>
        </div>
      </div>
      <p class="facts">
        <Status health={unlessStale(project, runningHealth(instance))} />
        {memoryBytes ? <span>{megabytes(memoryBytes)}</span> : null}
        <span class="mono">{id}</span>
      </p>
      <FailureNotice standing of={error} />
      <FailureNotice of={action.failure} />
    </li>
  )
}

export function Instances(props: InstancesProps): VNode {
  const { instances = [] } = props.server
  if (instances.length === 0)
    return (
      <p class="blank">{t("It is not running. The next call starts it.", "当前没有运行，下次调用时会自动启动。")}</p>
    )
  return <List items={instances}>{(instance) => <Instance key={instance.id} {...props} instance={instance} />}</List>
}
