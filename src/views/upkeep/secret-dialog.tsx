import type { VNode } from "preact"
import type { SecretRef } from "../../domain/requests.ts"
import type { StoredSecret } from "../../domain/secret-views.ts"
import { pathTail } from "../format.ts"
import { SelectField, TextField } from "../kit/fields.tsx"
import { Form, type Override } from "../kit/form.tsx"
import { keeper } from "../kit/kept.ts"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import { api, type Failure } from "../state/api.ts"
import { bindKey } from "../state/hooks.ts"

export const ownerLabel = ({ project }: Pick<StoredSecret, "project">): string =>
  project ? t(`Only ${pathTail(project, 1)}`, `仅 ${pathTail(project, 1)}`) : t("All my projects", "我的所有项目")

const drafts = keeper<Pick<SecretRef, "name" | "scope"> & { readonly value: string }>()

const overExisting = (refusal: Failure): Override | undefined =>
  refusal._tag === "AlreadyExists"
    ? {
        consequence: t(
          "You can replace its value. The old one cannot be recovered.",
          "也可以替换它的值，原来的值将无法恢复。",
        ),
        label: t("Replace it", "替换"),
      }
    : undefined

interface SecretFormProps {
  /** With a scope, it is a stored secret that is to be replaced. */
  readonly secret: SecretRef
  readonly close: () => void
  readonly onSaved: (() => void) | undefined
}

function SecretForm({ secret, close, onSaved }: SecretFormProps): VNode {
  const { toast } = useOverlays()
  const fields = drafts([secret], () => ({ name: secret.name, scope: secret.scope, value: "" }))
  const isStored = secret.scope !== undefined
  function onDone(saved: StoredSecret): void {
    toast(t(`Saved ${saved.name}: ${ownerLabel(saved)}.`, `已保存 ${saved.name}：${ownerLabel(saved)}。`))
    onSaved?.()
  }
  return (
    <Form
      typed={fields}
      submit={(insists) =>
        api.secrets.setSecret({ payload: { ...fields.value, cwd: secret.cwd, replace: isStored || insists } })
      }
      submitLabel={t("Save", "保存")}
      override={overExisting}
      onDone={onDone}
      onClose={close}
    >
      {!isStored && (
        <TextField
          required
          kind="code"
          name="name"
          label={t("Name", "名称")}
          placeholder="GITHUB_TOKEN"
          {...bindKey(fields, "name")}
        />
      )}
      <TextField required kind="secret" name="value" label={t("Value", "值")} {...bindKey(fields, "value")} />
      {!isStored && (
        <SelectField<SecretRef["scope"]>
          label={t("Available in", "适用范围")}
          hint={
            fields.value.scope
              ? undefined
              : t(
                  "This project, if one of its own entries reads it. Otherwise all.",
                  "如果本项目自己的配置引用了它，则仅限本项目，否则适用于所有项目。",
                )
          }
          choices={[
            [undefined, t("Automatic", "自动")],
            ["project", t("This project only", "仅本项目")],
            ["user", t("All my projects", "我的所有项目")],
          ]}
          {...bindKey(fields, "scope")}
        />
      )}
    </Form>
  )
}

export function useSecretDialog(onSaved?: () => void): (secret: SecretRef) => void {
  const { openDialog } = useOverlays()
  return (secret) => {
    const title = secret.scope ? t(`Replace ${secret.name}`, `更换 ${secret.name}`) : t("Set secret", "设置密钥")
    openDialog(title, (close) => <SecretForm secret={secret} close={close} onSaved={onSaved} />)
  }
}
