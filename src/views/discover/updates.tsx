import * as Effect from "effect/Effect"
import type { VNode } from "preact"
import { type Release, releaseSummary, type UpdatePlan } from "../../domain/install.ts"
import { Button } from "../kit/button.tsx"
import { Form } from "../kit/form.tsx"
import { Section } from "../kit/layout.tsx"
import { FailureNotice } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { pick, t } from "../locale.ts"
import type { InProject } from "../project.ts"
import { api, type Call } from "../state/api.ts"
import { useAction, useQuery } from "../state/hooks.ts"
import type { Discovery } from "./discovery.ts"
import { EntryPreview, InputFields, typedFor, Warnings } from "./inputs.tsx"

interface Props extends InProject {
  readonly discovery: Discovery
}

/** Asks about one server again, and puts the answer in its row. */
const recheck = ({ project: { cwd }, discovery: { releases } }: Props, name: string): Call<void> =>
  Effect.map(api.releases.releases({ payload: { cwd, names: [name], download: true } }), (fresh) => {
    const all = releases.value?.all.flatMap((each) => (each.name === name ? fresh : each)) ?? []
    releases.value = { cwd, all }
  })

function UpdateForm({ name, plan, ...props }: Props & { readonly name: string; readonly plan: UpdatePlan }): VNode {
  const { toast } = useOverlays()
  const { cwd } = props.project
  const texts = props.discovery.typedForUpdate(name)
  const apply = (): Call<void> =>
    api.releases
      .applyRelease({ payload: { cwd, name, revision: plan.revision, values: typedFor(plan.inputs, texts.value) } })
      .pipe(
        Effect.map(({ version }) => {
          texts.value = {}
          toast(t(`Updated ${name} to ${version}.`, `已将 ${name} 更新到 ${version}。`))
        }),
        // Also after a refusal, since the listing or the entry may have changed.
        Effect.tapError(() => Effect.ignore(recheck(props, name))),
        Effect.andThen(recheck(props, name)),
      )
  return (
    <Form submit={apply} submitLabel={t("Update", "更新")}>
      <InputFields inputs={plan.inputs} texts={texts} />
      <EntryPreview entry={plan.after} />
    </Form>
  )
}

function ReleaseRow({ release, ...props }: Props & { readonly release: Release }): VNode {
  const { name, newer, plan, warnings, error } = release
  const action = useAction()
  return (
    <li class="card" aria-label={name}>
      <div class="line">
        <b class="grow">{name}</b>
        {newer && !plan && !error && (
          <Button onPress={() => action.run(recheck(props, name))}>{t("Download", "下载")}</Button>
        )}
      </div>
      <p class="small">{pick(releaseSummary(release))}</p>
      <Warnings of={warnings} />
      <FailureNotice of={action.failure ?? error} />
      {plan && <UpdateForm name={name} plan={plan} {...props} />}
    </li>
  )
}

export function Updates(props: Props): VNode | null {
  const { cwd } = props.project
  const { releases } = props.discovery
  const action = useAction()
  const registry = useQuery(() => api.registry.registryInfo(), []).value
  if (registry && !registry.address) return null
  const all = releases.value?.cwd === cwd ? releases.value.all : undefined
  function check(): Promise<void> {
    releases.value = undefined
    return action.run(api.releases.releases({ payload: { cwd } }), (found) => (releases.value = { cwd, all: found }))
  }
  return (
    <Section
      title={t("Updates", "更新")}
      about={t(
        "An installed server keeps its version until you update it.",
        "已安装的服务会保持当前版本，直到你更新它。",
      )}
      actions={<Button onPress={check}>{t("Check for updates", "检查更新")}</Button>}
    >
      <FailureNotice of={action.failure} />
      {all?.length === 0 && (
        <p class="blank">{t("No server here came from a registry.", "还没有从服务目录安装的服务。")}</p>
      )}
      {all && all.length > 0 && (
        <ul class="stack tight">
          {all.map((release) => (
            <ReleaseRow key={release.name} release={release} {...props} />
          ))}
        </ul>
      )}
    </Section>
  )
}
