import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { VNode } from "preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import type { Install, InstallPlan } from "../../domain/install.ts"
import { validName } from "../../domain/names.ts"
import type { Recipe } from "../../domain/recipe.ts"
import { preview, valuesOf } from "../../domain/fill-recipe.ts"
import { LISTING_WORDS } from "../../domain/reasons/registry.ts"
import { scopeChoices } from "../add/destination.tsx"
import { Button, IconButton } from "../kit/button.tsx"
import { SelectField, TextField } from "../kit/fields.tsx"
import { Form } from "../kit/form.tsx"
import { Answer, FailureNotice, Notice } from "../kit/notice.tsx"
import { pick, t } from "../locale.ts"
import type { InProject, Navigating } from "../project.ts"
import { reveal } from "../servers/reveal.ts"
import { ServerTrouble } from "../servers/server-trouble.tsx"
import { savedSummary, testSummary } from "../servers/wording.ts"
import { api } from "../state/api.ts"
import { bindKey, useQuery } from "../state/hooks.ts"
import type { Draft, Outcome } from "./discovery.ts"
import { EntryPreview, InputFields, typedFor, Warnings } from "./inputs.tsx"
import { kindLabel, ListingFacts } from "./listing.tsx"

interface Props extends InProject {
  readonly draft: Draft
}

const install = Effect.fnUntraced(function* ({ outcome, typed }: Draft, payload: Install) {
  const installed = yield* api.install.install({ payload })
  typed.value = {}
  outcome.value = { installed }
  reveal(installed)
  if (installed.shadowedBy) return
  outcome.value = yield* Effect.match(api.running.test({ payload: { cwd: payload.cwd, names: [installed.name] } }), {
    onSuccess: ([test]): Outcome => ({ installed, test }),
    onFailure: (failure): Outcome => ({ installed, failure }),
  })
})

function InstallForm({
  project,
  draft,
  plan,
  recipe,
}: Props & { readonly plan: InstallPlan; readonly recipe: Recipe }): VNode {
  const { fields, typed, action, from } = draft
  const { scope, name = plan.name } = fields.value
  const values = typedFor(recipe.inputs, typed.value)
  // A value that is still being typed leaves the others in the preview.
  const usable = Object.entries(values).flatMap(([input, given]) => [
    ...Result.getOrElse(valuesOf(recipe, { [input]: given }), () => []),
  ])
  const isTaken =
    !action.isRunning && !action.failure && project.servers.some((server) => server.name === validName(name.trim()))
  const { via, revision } = plan
  return (
    <Form
      action={action}
      submit={() => install(draft, { cwd: project.cwd, from, via, revision, scope, name: name.trim(), values })}
      submitLabel={t("Install", "安装")}
    >
      <div class="columns">
        <TextField
          required
          name="name"
          label={t("Name", "名称")}
          hint={isTaken ? t("A server of this name exists.", "已有同名的服务。") : undefined}
          {...bindKey(fields, "name")}
          value={name}
        />
        <SelectField
          label={t("Available in", "适用范围")}
          choices={scopeChoices(project)}
          {...bindKey(fields, "scope")}
        />
      </div>
      <InputFields inputs={recipe.inputs} texts={typed} />
      <EntryPreview entry={preview(recipe, new Map(usable))} sha256={plan.sha256} />
      <Warnings of={plan.warnings} />
      {"listing" in from && <p class="muted">{pick(LISTING_WORDS.noEndorsement)}</p>}
    </Form>
  )
}

function Planning({ project, draft }: Props): VNode {
  const { from, fields, action } = draft
  const { via, download } = fields.value
  const { failure } = action
  // After a refusal for that reason, the listing is read again, so that the user sees what it says now.
  const isOutdated = failure?._tag === "InvalidInput" && failure.reason.code === "install.changed"
  const asked = useQuery(
    () => api.install.plan({ payload: { cwd: project.cwd, from, via, download } }),
    [from, via, download],
  )
  useLayoutEffect(() => (isOutdated ? asked.reload() : undefined), [isOutdated])
  const startOver = (): void => void (fields.value = { ...fields.value, via: undefined, download: false })

  if (asked.failure && (via || download))
    return (
      <FailureNotice of={asked.failure} actions={<Button onPress={startOver}>{t("Start over", "重新选择")}</Button>} />
    )
  return (
    <Answer to={asked}>
      {(plan) => {
        const { listing, recipe } = plan
        const ways = listing.ways.filter(({ obstacle }) => !obstacle)
        return (
          <>
            <ListingFacts listing={listing} />
            {ways.length > 1 && (
              <SelectField
                label={t("How to run it", "运行方式")}
                choices={ways.map(({ id, kind, runs }) => [id, `${kindLabel(kind)} · ${runs}`] as const)}
                value={via ?? plan.via}
                onChange={(id) => (fields.value = { ...fields.value, via: id, download: false })}
              />
            )}
            {recipe ? (
              <InstallForm project={project} draft={draft} plan={plan} recipe={recipe} />
            ) : (
              <Notice
                tone={download ? "busy" : "ready"}
                role="status"
                actions={
                  <button
                    type="button"
                    class="button"
                    aria-busy={download}
                    onClick={() => (fields.value = { ...fields.value, download: true })}
                  >
                    {t("Download", "下载")}
                  </button>
                }
              >
                <p>
                  {t(
                    "Its settings are inside its bundle. Downloading that runs nothing.",
                    "它的设置项在安装包里。下载安装包不会运行任何内容。",
                  )}
                </p>
                <p class="mono">{ways.find(({ id }) => id === plan.via)?.runs}</p>
              </Notice>
            )}
          </>
        )
      }}
    </Answer>
  )
}

function OutcomeView({ project, go, installed, test, failure }: InProject & Navigating & Outcome): VNode {
  const server = project.servers.find(({ name, file }) => name === installed.name && file === installed.file)
  const isTesting = !test && !failure && !installed.shadowedBy
  const top = useRef<HTMLDivElement>(null)
  // The button that had the focus has gone.
  useLayoutEffect(() => (document.activeElement === document.body ? top.current?.focus() : undefined), [])
  return (
    <div class="stack" ref={top} tabIndex={-1}>
      <Notice tone={isTesting ? "busy" : "good"} role="status">
        <p>{savedSummary(installed)}</p>
        {isTesting && (
          <p>{t("Testing it. A first start may download its package.", "正在测试。首次启动可能需要下载软件包。")}</p>
        )}
        {test?.ok && <p>{testSummary(test)}</p>}
      </Notice>
      <FailureNotice of={failure} />
      {server && test && <ServerTrouble project={project} server={server} />}
      {server && (
        <div class="line actions">
          <span class="grow" />
          <Button onPress={() => go({ to: "detail", id: server.id })}>{t("Open the server", "查看服务")}</Button>
        </div>
      )}
    </div>
  )
}

export function InstallView({
  project,
  go,
  draft,
  onBack,
}: Props & Navigating & { readonly onBack: () => void }): VNode {
  const outcome = draft.outcome.value
  return (
    <>
      <div class="line">
        <IconButton icon="back" label={t("Back to the search", "返回搜索")} onPress={onBack} />
        <h3 class="grow" tabIndex={-1} data-place="heading">
          {draft.title}
        </h3>
      </div>
      {outcome ? <OutcomeView project={project} go={go} {...outcome} /> : <Planning project={project} draft={draft} />}
    </>
  )
}
