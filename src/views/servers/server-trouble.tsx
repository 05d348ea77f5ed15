import type { VNode } from "preact"
import type { SkippedDocument } from "../../domain/catalog.ts"
import type { SwitchboardError } from "../../domain/errors.ts"
import { say } from "../../domain/localized.ts"
import { statusReason } from "../../domain/reasons/status.ts"
import { moment, pathTail } from "../format.ts"
import { ChangedTools } from "../history/review.tsx"
import { Button } from "../kit/button.tsx"
import { Paged } from "../kit/layout.tsx"
import { FailureNotice, Notice } from "../kit/notice.tsx"
import { pick, t } from "../locale.ts"
import { isMasked, mayRun, type OfServer } from "../project.ts"
import { useSecretDialog } from "../upkeep/secret-dialog.tsx"
import { LoginButton } from "./login.tsx"
import { UpdateNote } from "./package.tsx"

/** With a button for its next step, where the page can take that. */
function Fault({ project, server, error }: OfServer & { readonly error: SwitchboardError }): VNode {
  const askForSecret = useSecretDialog()
  if (error._tag === "Unauthorized" && error.canLogIn) {
    const next = say("Log in to use its tools.", "登录后即可使用它的工具。")
    return <FailureNotice standing of={error} next={next} actions={<LoginButton project={project} server={server} />} />
  }
  const [name] = error._tag === "MissingVariable" ? error.names : []
  const setSecret = name && (
    <Button key={name} onPress={() => askForSecret({ cwd: project.cwd, name })}>
      {t("Set secret", "设置密钥")}
    </Button>
  )
  return <FailureNotice standing of={error} actions={setSecret} />
}

const Skipped = ({ documents }: { readonly documents: ReadonlyArray<SkippedDocument> }): VNode => (
  <Paged items={documents} size={3}>
    {(shown) => (
      <Notice tone="attention">
        {shown.map((document) => (
          <p key={document.name}>{pick(statusReason("documentSkipped", document))}</p>
        ))}
      </Notice>
    )}
  </Paged>
)

/** Why a server is not in use, with a button for the next step where the page can take it. */
export function ServerTrouble({ project, server }: OfServer): VNode | null {
  const { shadowedBy, error, nextRetryAt, checkedAt, live } = server
  if (shadowedBy) {
    const [name, file] = [shadowedBy.name, pathTail(shadowedBy.file)]
    return (
      <p class="muted" title={shadowedBy.file}>
        {isMasked(project, server)
          ? t(`Switched off in ${file}.`, `已在 ${file} 中停用。`)
          : t(`Not used: ${name} in ${file} wins over it.`, `未生效：${file} 中的 ${name} 优先。`)}
      </p>
    )
  }
  if (project.stale || !mayRun(server)) return null
  if (!error) {
    return (
      <>
        <ChangedTools project={project} server={server} />
        {server.skipped ? <Skipped documents={server.skipped} /> : <UpdateNote of={server.package} />}
      </>
    )
  }
  return (
    <>
      <Fault project={project} server={server} error={error} />
      {nextRetryAt && (
        <p class="muted">{t(`Next try at ${moment(nextRetryAt)}`, `将于 ${moment(nextRetryAt)} 重试`)}</p>
      )}
      {!live && checkedAt && <p class="muted">{t(`As of ${moment(checkedAt)}`, `截至 ${moment(checkedAt)}`)}</p>}
    </>
  )
}
