import type { VNode } from "preact"
import type { TrustedProject } from "../../domain/overview.ts"
import { Button, IconButton } from "../kit/button.tsx"
import { List, Section } from "../kit/layout.tsx"
import { Answer } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { t } from "../locale.ts"
import type { InProject } from "../project.ts"
import { api } from "../state/api.ts"
import { useQuery } from "../state/hooks.ts"

function Trusted({ root, servers, onRevoked }: TrustedProject & { readonly onRevoked: () => void }): VNode {
  const { confirm } = useOverlays()
  const revoke = (name?: string): void =>
    confirm({
      title: name
        ? t(`Revoke the approval of ${name}?`, `撤销对 ${name} 的批准？`)
        : t("Revoke this project’s approvals?", "撤销对该项目的全部批准？"),
      consequence: t(
        "What is revoked stops, and awaits your approval again.",
        "被撤销的服务会停止运行，并重新等待你的批准。",
      ),
      label: t("Revoke", "撤销"),
      call: api.trust.untrust({ payload: { root, ...(name && { names: [name] }) } }),
      onDone: onRevoked,
    })
  const row = (name: string): VNode => (
    <li key={name} class="line">
      <span class="grow">{name}</span>
      <IconButton icon="close" label={t(`Revoke ${name}`, `撤销 ${name}`)} onPress={() => revoke(name)} />
    </li>
  )
  return (
    <div class="card">
      <div class="line wrap">
        <b class="mono grow">{root}</b>
        <Button onPress={() => revoke()}>{t("Revoke all", "全部撤销")}</Button>
      </div>
      <List ruled items={servers} size={10}>
        {row}
      </List>
    </div>
  )
}

export function Trust({ project: { servers } }: InProject): VNode {
  const changes = servers.map(({ revision, approval }) => `${revision} ${approval === undefined}`).join()
  const trusted = useQuery(() => api.trust.trusted(), [changes])
  return (
    <Section
      title={t("Approved project servers", "已批准的项目服务")}
      about={t(
        "An approval holds for the exact entry. Any change asks again.",
        "批准只对当时的配置有效，配置一旦变更就需要重新批准。",
      )}
    >
      <Answer to={trusted} empty={t("Nothing is approved yet.", "还没有批准过任何服务。")}>
        {(projects) =>
          projects.map((project) => <Trusted key={project.root} {...project} onRevoked={trusted.reload} />)
        }
      </Answer>
    </Section>
  )
}
