import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import type { VNode } from "preact"
import { adjusted } from "../../domain/adjustment.ts"
import type { JsonObject } from "../../domain/catalog.ts"
import { VALUE_SOURCES } from "../../domain/secret-views.ts"
import { LimitFields, RunningFields } from "../add/option-fields.tsx"
import { namedOptionsOf, type OptionsDraft, optionsDraftOf } from "../add/options.ts"
import { json } from "../format.ts"
import { Button } from "../kit/button.tsx"
import { Form } from "../kit/form.tsx"
import { keeper } from "../kit/kept.ts"
import { List, Output, Section } from "../kit/layout.tsx"
import { FailureNotice } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { pick, t } from "../locale.ts"
import { mayRun, type OfServer } from "../project.ts"
import { api, refOf } from "../state/api.ts"
import { bind, useAction } from "../state/hooks.ts"
import { useSecretDialog } from "../upkeep/secret-dialog.tsx"

function Variables({ project: { cwd }, server: { variables = [] } }: OfServer): VNode | null {
  const askForSecret = useSecretDialog()
  if (variables.length === 0) return null
  return (
    <Section title={t("Where its values come from", "变量的取值来源")}>
      <List ruled items={variables} size={10}>
        {({ name, from }) => (
          <li key={name} class="line wrap" aria-label={name}>
            <span class="mono grow">{name}</span>
            <span class="muted">{pick(VALUE_SOURCES[from])}</span>
            {from === "unset" && <Button onPress={() => askForSecret({ cwd, name })}>{t("Set…", "设置…")}</Button>}
          </li>
        )}
      </List>
    </Section>
  )
}

const drafts = keeper<OptionsDraft>()

function AdjustForm({ project: { cwd }, server, close }: OfServer & { readonly close: () => void }): VNode {
  const inForce = adjusted(server.config, server.adjustment?.options ?? {})
  const draft = drafts([cwd, server.id, inForce], () => optionsDraftOf(inForce))
  const before: JsonObject = inForce
  const save = Effect.gen(function* () {
    const named = yield* namedOptionsOf(draft.value)
    // An adjustment cannot take an option from the entry, so the default has to be spelt out.
    const typed: JsonObject = { ...named, share: named.share ?? (server.config.share && "project") }
    const changed = Record.filter(typed, (value, key) => value !== before[key])
    const set = Record.map(changed, (value) => value ?? null)
    if (!Record.isEmptyRecord(set))
      yield* api.editing.update({ payload: { ...refOf(cwd, server), scope: "local", set } })
  })
  return (
    <Form typed={draft} submit={() => save} submitLabel={t("Save", "保存")} onClose={close}>
      <div class="columns">
        {server.source !== "connection" && <RunningFields {...bind(draft)} />}
        <LimitFields {...bind(draft)} />
      </div>
    </Form>
  )
}

/** The user's own choices for an entry that other projects or other people have too. */
function ForThisProject({ project, server }: OfServer): VNode {
  const { openDialog, confirm } = useOverlays()
  const action = useAction()
  const { cwd } = project
  const { name, adjustment } = server
  const title = t("For you, in this project only", "仅限你在本项目中")
  const switchOff = api.editing.setEnabled({ payload: { cwd, name, scope: "local", enabled: false } })
  const adjust = (): void =>
    openDialog(title, (close) => <AdjustForm project={project} server={server} close={close} />)
  const undo = (file: string): void =>
    confirm({
      title: t(`Undo your changes to ${name}?`, `撤销你对 ${name} 的调整？`),
      consequence: t(
        "In this project it is then as its entry says, with that entry’s tool rules.",
        "此后它在本项目中将完全按原配置运行，包括工具规则。",
      ),
      label: t("Undo", "撤销"),
      call: api.editing.remove({ payload: { cwd, name, file } }),
    })
  return (
    <Section
      title={title}
      about={t(
        "This is kept outside the repository, and leaves the entry as it is.",
        "这些设置保存在仓库之外，不会改动原配置。",
      )}
    >
      {adjustment && <Output text={json(adjustment.options)} />}
      <div class="line wrap">
        {mayRun(server) && (
          <Button onPress={() => action.run(switchOff)}>
            {t("Switch off in this project only", "仅在本项目中停用")}
          </Button>
        )}
        {mayRun(server) && <Button onPress={adjust}>{t("Change options…", "调整选项…")}</Button>}
        {adjustment && <Button onPress={() => undo(adjustment.file)}>{t("Undo these changes", "撤销这些调整")}</Button>}
      </div>
      <FailureNotice of={action.failure} />
    </Section>
  )
}

export function Config(props: OfServer): VNode {
  const { server } = props
  const isAdjustable = server.scope !== "local" && server.source !== "sole-config" && mayRun(server)
  return (
    <>
      <p class="muted mono">{server.file}</p>
      <Output text={json(server.config)} />
      <Variables {...props} />
      {(isAdjustable || server.adjustment) && <ForThisProject {...props} />}
    </>
  )
}
