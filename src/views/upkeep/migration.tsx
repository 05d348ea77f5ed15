import type { VNode } from "preact"
import { useState } from "preact/hooks"
import type { MigrationReport } from "../../domain/overview.ts"
import { Button } from "../kit/button.tsx"
import { Output, Section, Tag } from "../kit/layout.tsx"
import { Answer, Notice, WithCode } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { pick, t } from "../locale.ts"
import { api } from "../state/api.ts"
import { useQuery } from "../state/hooks.ts"

type Profile = MigrationReport["profiles"][number]

const Plan = ({ profile, onMigrate }: { readonly profile: Profile; readonly onMigrate: () => void }): VNode => (
  <div class="card">
    <div class="line">
      <span class="mono muted grow">{profile.patchFile}</span>
      <Button kind="primary" onPress={onMigrate}>
        {t("Migrate", "迁移")}
      </Button>
    </div>
    <ul class="rows">
      {profile.servers.map(({ name, target, becomes }) => (
        <li class="line">
          <b class="word">{name}</b>
          {becomes === "connection" && <Tag tone="info">{t("Becomes a connection", "将成为连接")}</Tag>}
          <span class="mono muted clip">{target}</span>
        </li>
      ))}
    </ul>
  </div>
)

const Outcome = ({ profile: { backup, removeCommand } }: { readonly profile: Profile }): VNode => (
  <Notice tone="good" role="status">
    <div class="stack tight">
      <p>
        {removeCommand
          ? t("Migrated. Now remove the old plugin:", "迁移完成。接下来请卸载旧插件：")
          : t("Migrated.", "迁移完成。")}
      </p>
      {removeCommand && <Output text={removeCommand} />}
      {backup && <p class="muted">{t(`The backup is ${backup}`, `备份位于 ${backup}`)}</p>}
    </div>
  </Notice>
)

export function Migration(): VNode {
  const { confirm } = useOverlays()
  const preview = useQuery(() => api.transfer.migrate({ payload: { dryRun: true } }), [])
  const [done, setDone] = useState<ReadonlyArray<MigrationReport>>([])
  const migrate = ({ profile, patchFile }: Profile): void =>
    confirm({
      title: profile
        ? t(`Migrate the ${profile} profile?`, `迁移 profile ${profile}？`)
        : t("Migrate these servers?", "迁移这些服务？"),
      consequence: t(
        `Its servers move here, and their rows are removed from ${patchFile}. A backup is kept.`,
        `其中的服务会迁入本插件，并从 ${patchFile} 中移除对应的行。原文件会保留备份。`,
      ),
      label: t("Migrate", "迁移"),
      call: api.transfer.migrate({ payload: { file: patchFile } }),
      onDone: (report) => {
        setDone([...done, report])
        preview.reload()
      },
    })
  return (
    <Section
      title={t("Migration", "迁移")}
      about={t(
        "Takes over the servers in the host's patch files, also those of dsh-skill-mcp-panel.",
        "接管宿主 patch 文件中的服务，包括由 dsh-skill-mcp-panel 管理的服务。",
      )}
    >
      {done.flatMap(({ profiles }) => profiles.map((profile) => <Outcome profile={profile} />))}
      <Answer to={preview}>
        {({ profiles, notes }) => (
          <>
            {profiles.length + done.length === 0 && (
              <p class="blank">{t("There is nothing to migrate.", "没有需要迁移的内容。")}</p>
            )}
            {profiles.map((profile) => (
              <Plan profile={profile} onMigrate={() => migrate(profile)} />
            ))}
            {(done.at(-1)?.notes ?? notes).map((note) => (
              <p class="muted">
                <WithCode text={pick(note)} />
              </p>
            ))}
          </>
        )}
      </Answer>
    </Section>
  )
}
