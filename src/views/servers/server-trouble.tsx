import type { VNode } from "preact"
import type { SkippedDocument } from "../../domain/catalog.ts"
import type { SwitchboardError } from "../../domain/errors.ts"
import { type Localized, say } from "../../domain/localized.ts"
import { statusReason } from "../../domain/reasons/status.ts"
import { moment, pathTail } from "../format.ts"
import { ChangedTools } from "../history/review.tsx"
import { Button } from "../kit/button.tsx"
import { Paged } from "../kit/layout.tsx"
import { FailureNotice, Notice } from "../kit/notice.tsx"
import { pick, t } from "../locale.ts"
import { isMasked, mayRun, type OfServer } from "../project.ts"
import { useSecretDialog } from "../upkeep/secrets.tsx"
import { LoginButton } from "./login.tsx"
import { UpdateNote } from "./package.tsx"

/** The errors' own next steps name commands. Where the page can take the step, it says so instead. */
function Fault({ project, server, error }: OfServer & { readonly error: SwitchboardError }): VNode {
  const askForSecret = useSecretDialog()
  const notice = (next?: Localized, action?: VNode): VNode => (
    <FailureNotice standing of={error} next={next} actions={action} />
  )
  if (error._tag === "Unauthorized" && error.canLogIn) {
    return notice(
      say("Log in to use its tools.", "登录后即可使用它的工具。"),
      <LoginButton project={project} server={server} />,
    )
  }
  if (error._tag === "MissingVariable") {
    return notice(
      say("Save it as a secret, or set it in DSH’s environment.", "请把它保存为密钥，或在 DSH 的环境变量中设置。"),
      <Button onPress={() => askForSecret(error.names[0], project.cwd)}>{t("Set secret", "设置密钥")}</Button>,
    )
  }
  if (error._tag !== "Exited") return notice()
  return notice(say("Its full output is on its Log tab in Settings.", "完整输出见设置中该服务的“日志”页。"))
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
