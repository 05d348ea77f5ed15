import type { VNode } from "preact"
import { useState } from "preact/hooks"
import type { MigrationReport } from "../../domain/overview.ts"
import { listed } from "../format.ts"
import { Button } from "../kit/button.tsx"
import { CheckField } from "../kit/fields.tsx"
import { keeper } from "../kit/kept.ts"
import { Output, Section, Tag } from "../kit/layout.tsx"
import { Answer, FailureNotice, Notice, WithCode } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { pick, t } from "../locale.ts"
import { api } from "../state/api.ts"
import { useAction, useQuery } from "../state/hooks.ts"

type Profile = MigrationReport["profiles"][number]

const unticked = keeper<ReadonlyArray<string>>()

function Plan({
  profile: { profile, patchFile, servers },
  onMigrated,
}: {
  readonly profile: Profile
  readonly onMigrated: (report: MigrationReport) => void
}): VNode {
  const { confirm } = useOverlays()
  const action = useAction()
  const left = unticked([patchFile], () => [])
  const names = servers.map(({ name }) => name).filter((name) => !left.value.includes(name))
  const payload = { file: patchFile, names: names.length < servers.length ? names : undefined }
  /** Some rows go only together, so the question names what a trial run moves. */
  function ask({ profiles }: MigrationReport): void {
    const moved = listed(profiles.flatMap((each) => each.servers.map(({ name }) => name)))
    confirm({
      title: profile
        ? t(`Migrate the ${profile} profile?`, `迁移 profile ${profile}？`)
        : t("Migrate these servers?", "迁移这些服务？"),
      consequence: t(
        `These move here, and their rows are removed from ${patchFile}. A backup is kept.\n${moved}`,
        `以下服务会迁入本插件，并从 ${patchFile} 中移除对应的行。原文件会保留备份。\n${moved}`,
      ),
      label: t("Migrate", "迁移"),
      call: api.transfer.migrate({ payload }),
      onDone: onMigrated,
    })
  }
  const trial = api.transfer.migrate({ payload: { ...payload, dryRun: true } })
  function tick(name: string, isTicked: boolean): void {
    left.value = isTicked ? left.value.filter((other) => other !== name) : [...left.value, name]
  }
  return (
    <div class="card">
      <div class="line wrap">
        <span class="mono muted grow">{patchFile}</span>
        <Button
          kind="primary"
          disabled={names.length === 0 && servers.length > 0}
          onPress={() => action.run(trial, ask)}
        >
          {t("Migrate", "迁移")}
        </Button>
      </div>
      <ul class="rows">
        {servers.map(({ name, target, becomes }) => (
          <li key={name} class="line wrap">
            <CheckField label={name} value={names.includes(name)} onChange={(isTicked) => tick(name, isTicked)} />
            {becomes === "connection" && <Tag tone="info">{t("Becomes a connection", "将成为连接")}</Tag>}
            <span class="mono muted clip">{target}</span>
          </li>
        ))}
      </ul>
      <FailureNotice of={action.failure} />
    </div>
  )
}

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
  const preview = useQuery(() => api.transfer.migrate({ payload: { dryRun: true } }), [])
  const [done, setDone] = useState<ReadonlyArray<MigrationReport>>([])
  function onMigrated(report: MigrationReport): void {
    setDone([...done, report])
    preview.reload()
  }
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
              <Plan key={profile.patchFile} profile={profile} onMigrated={onMigrated} />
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
