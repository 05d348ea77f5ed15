import { useSignal } from "@preact/signals"
import type { VNode } from "preact"
import { Button, IconButton } from "../kit/button.tsx"
import { Form, TextField } from "../kit/fields.tsx"
import { List, Section } from "../kit/layout.tsx"
import { Answer } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import { api } from "../state/api.ts"
import { bindKey, useQuery } from "../state/hooks.ts"

function SecretForm({
  name,
  cwd,
  close,
  onSaved,
}: {
  name: string
  cwd: string | undefined
  close: () => void
  onSaved?: () => void
}): VNode {
  const { toast } = useOverlays()
  const fields = useSignal({ name, value: "" })
  const payload = { ...fields.value, cwd, name: fields.value.name.trim() }
  function onDone(): void {
    toast(t(`Saved ${payload.name}.`, `已保存 ${payload.name}。`))
    onSaved?.()
  }
  return (
    <Form
      submit={() => api.secrets.setSecret({ payload })}
      submitLabel={t("Save", "保存")}
      onDone={onDone}
      onClose={close}
    >
      <TextField
        required
        kind="code"
        label={t("Name", "名称")}
        placeholder="GITHUB_TOKEN"
        {...bindKey(fields, "name")}
      />
      <TextField required kind="secret" label={t("Value", "值")} {...bindKey(fields, "value")} />
    </Form>
  )
}

export function useSecretDialog(onSaved?: () => void): (name?: string, cwd?: string) => void {
  const { openDialog } = useOverlays()
  return (name = "", cwd) =>
    openDialog(t("Set secret", "设置密钥"), (close) => (
      <SecretForm name={name} cwd={cwd} close={close} onSaved={onSaved} />
    ))
}

export function Secrets(): VNode {
  const { confirm } = useOverlays()
  const secrets = useQuery(() => api.secrets.secrets({ query: {} }), [], 2000)
  const askForSecret = useSecretDialog(secrets.reload)
  const remove = (name: string): void =>
    confirm({
      title: t(`Delete ${name}?`, `删除 ${name}？`),
      consequence: t(
        "Its value cannot be recovered, and servers that read it may stop working.",
        "它的值无法恢复，引用它的服务可能无法继续使用。",
      ),
      label: t("Delete", "删除"),
      call: api.secrets.removeSecret({ payload: { name } }),
      onDone: secrets.reload,
    })
  const row = (name: string): VNode => (
    <li key={name} class="line">
      <span class="mono grow">{name}</span>
      <div class="controls">
        <IconButton icon="edit" label={t(`Replace ${name}`, `更换 ${name}`)} onPress={() => askForSecret(name)} />
        <IconButton icon="remove" label={t(`Delete ${name}`, `删除 ${name}`)} onPress={() => remove(name)} />
      </div>
    </li>
  )
  return (
    <Section
      title={t("Secrets", "密钥")}
      about={t(
        "An entry reads one as ${NAME}. A saved value is never shown.",
        "在配置中用 ${NAME} 引用。保存后的值不会再显示。",
      )}
      actions={
        <Button icon="plus" onPress={() => askForSecret()}>
          {t("Add secret", "添加密钥")}
        </Button>
      }
    >
      <Answer to={secrets} empty={t("The vault is empty.", "密钥库为空。")}>
        {(names) => (
          <List ruled items={names}>
            {row}
          </List>
        )}
      </Answer>
    </Section>
  )
}
