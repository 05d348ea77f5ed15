import type { VNode } from "preact"
import type { StoredSecret, Unused } from "../../domain/secret-views.ts"
import { Button, IconButton } from "../kit/button.tsx"
import { List, Section, Tag } from "../kit/layout.tsx"
import { Answer, FailureNotice } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import type { InProject } from "../project.ts"
import { LogoutButton } from "../servers/login.tsx"
import { titleOf } from "../servers/wording.ts"
import { api } from "../state/api.ts"
import { type Query, useQuery } from "../state/hooks.ts"
import { ownerLabel, useSecretDialog } from "./secret-dialog.tsx"

const POLL_MS = 2000

function Secrets({
  project: { cwd },
  stored,
}: InProject & { readonly stored: Query<ReadonlyArray<StoredSecret>> }): VNode {
  const { confirm } = useOverlays()
  const askForSecret = useSecretDialog(stored.reload)
  function row(secret: StoredSecret): VNode {
    const { name, scope, project } = secret
    const ref = { name, scope, cwd: project ?? cwd }
    const remove = (): void =>
      confirm({
        title: t(`Delete ${name}?`, `删除 ${name}？`),
        consequence: t(
          "Its value cannot be recovered, and servers that read it may stop working.",
          "它的值无法恢复，引用它的服务可能无法继续使用。",
        ),
        label: t("Delete", "删除"),
        call: api.secrets.removeSecret({ payload: ref }),
        onDone: stored.reload,
      })
    return (
      <li key={`${project} ${name}`} class="line wrap" aria-label={name}>
        <span class="mono grow">{name}</span>
        <span class="muted" title={project}>
          {ownerLabel(secret)}
        </span>
        <div class="controls">
          <IconButton icon="edit" label={t(`Replace ${name}`, `更换 ${name}`)} onPress={() => askForSecret(ref)} />
          <IconButton icon="remove" label={t(`Delete ${name}`, `删除 ${name}`)} onPress={remove} />
        </div>
      </li>
    )
  }
  return (
    <Section
      title={t("Secrets", "密钥")}
      about={t(
        "An entry reads one as ${NAME}. A saved value is never shown.",
        "在配置中用 ${NAME} 引用。保存后的值不会再显示。",
      )}
      actions={
        <Button icon="plus" onPress={() => askForSecret({ cwd, name: "" })}>
          {t("Add secret", "添加密钥")}
        </Button>
      }
    >
      <Answer to={stored} empty={t("No secret is saved.", "还没有保存任何密钥。")}>
        {(secrets) => (
          <List ruled items={secrets}>
            {row}
          </List>
        )}
      </Answer>
    </Section>
  )
}

function Logins({ project }: InProject): VNode | null {
  const servers = project.servers.filter(({ loggedIn }) => loggedIn)
  if (servers.length === 0) return null
  return (
    <Section title={t("Logins", "登录")} about={t("Of this project’s servers.", "本项目中已登录的服务。")}>
      <List ruled items={servers} size={10}>
        {(server) => (
          <li key={server.id} class="line wrap" aria-label={server.name}>
            <b>{titleOf(server)}</b>
            <span class="mono muted grow">{server.target}</span>
            <LogoutButton project={project} server={server} />
          </li>
        )}
      </List>
    </Section>
  )
}

function Leftovers({
  project: { cwd },
  unused,
  onRemoved,
}: InProject & { readonly unused: ReadonlyArray<Unused>; readonly onRemoved: () => void }): VNode {
  const { confirm } = useOverlays()
  const remove = (some: ReadonlyArray<Unused>): void =>
    confirm({
      title: t("Remove from the vault?", "从密钥库中移除？"),
      consequence: [
        t(
          "This cannot be undone. A login is forgotten here, and not revoked at its server.",
          "此操作无法撤销。登录只会从本机删除，不会在服务端吊销。",
        ),
        ...some.map(({ name }) => name),
      ].join("\n"),
      label: t("Remove", "移除"),
      call: api.secrets.removeUnused({ payload: { cwd, ids: some.map(({ id }) => id) } }),
      onDone: onRemoved,
    })
  return (
    <Section
      title={t("Unused secrets and logins", "未使用的密钥和登录")}
      about={t(
        "No known config uses these. Another branch of a project still may.",
        "没有任何已知配置使用它们，但项目的其他分支可能仍然需要。",
      )}
      actions={<Button onPress={() => remove(unused)}>{t("Remove all", "全部移除")}</Button>}
    >
      <List ruled items={unused} size={10}>
        {(item) => (
          <li key={item.id} class="line wrap">
            <Tag>{item.kind === "login" ? t("Login", "登录") : t("Secret", "密钥")}</Tag>
            <span class="mono grow">{item.name}</span>
            {item.project && <span class="muted">{ownerLabel(item)}</span>}
            <IconButton
              icon="close"
              label={t(`Remove ${item.name}`, `移除 ${item.name}`)}
              onPress={() => remove([item])}
            />
          </li>
        )}
      </List>
    </Section>
  )
}

export function Vault({ project }: InProject): VNode {
  const { cwd, servers } = project
  const stored = useQuery(() => api.secrets.storedSecrets(), [], POLL_MS)
  // It reads every config file, so it is asked only when something that it depends on has changed.
  const changes = JSON.stringify([stored.value, servers.map(({ revision }) => revision)])
  const unused = useQuery(() => api.secrets.unused({ query: { cwd } }), [cwd, changes])
  function onRemoved(): void {
    stored.reload()
    unused.reload()
  }
  return (
    <>
      <Secrets project={project} stored={stored} />
      <Logins project={project} />
      {!stored.failure && <FailureNotice of={unused.failure} />}
      {unused.value?.length ? <Leftovers project={project} unused={unused.value} onRemoved={onRemoved} /> : null}
    </>
  )
}
