import type { VNode } from "preact"
import type { PendingApproval, ServerView } from "../../domain/overview.ts"
import { revealed } from "../../domain/revealed.ts"
import { VALUE_SOURCES } from "../../domain/secret-views.ts"
import { isMasked, MASK_NOTE } from "../../domain/secrets.ts"
import { listed } from "../format.ts"
import { Button } from "../kit/button.tsx"
import { Paged, Section, Tag } from "../kit/layout.tsx"
import { Light } from "../kit/light.tsx"
import { FailureNotice } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { pick, t } from "../locale.ts"
import { awaitsApproval, type InProject, type OfServer } from "../project.ts"
import { api } from "../state/api.ts"
import type { Action } from "../state/action.ts"
import { useAction } from "../state/hooks.ts"
import { titleOf } from "./wording.ts"

/** Fields that the command line or address already shows, or that do not change what runs. */
const NOT_LISTED = new Set(["command", "args", "url", "docs", "plugin", "code", "description"])

function useApproval(cwd: string): [Action, (servers: ReadonlyArray<ServerView>) => Promise<void>] {
  const action = useAction()
  const { toast } = useOverlays()
  const approve = (servers: ReadonlyArray<ServerView>): Promise<void> =>
    action.run(api.trust.approve({ payload: { cwd, revisions: servers.map(({ revision }) => revision) } }), (names) =>
      toast(t(`Approved ${listed(names)}.`, `已批准 ${listed(names)}。`)),
    )
  return [action, approve]
}

const Changes = ({ changes }: { readonly changes: NonNullable<PendingApproval["changes"]> }): VNode => (
  <div class="changes" role="group" aria-label={t("What changed", "变更内容")}>
    <p class="label">{t("What changed since you approved it", "上次批准后的变更")}</p>
    {changes.map(({ field, before, after, masked }) =>
      masked ? (
        <p class="small">
          {masked === "changed"
            ? t(`A secret in ${field} has another value.`, `${field} 中的密钥值已变更。`)
            : t(`A secret in ${field} may have another value.`, `${field} 中的密钥值可能已变更。`)}
        </p>
      ) : (
        <div class="mono">
          {before !== undefined && <del data-tone="bad">{revealed(`− ${field}: ${before}`)}</del>}
          {after !== undefined && <ins data-tone="good">{revealed(`+ ${field}: ${after}`)}</ins>}
        </div>
      ),
    )}
  </div>
)

/** Nothing here is clipped or folded: the user approves all of it. */
export function ApprovalCard({ project, server }: OfServer): VNode {
  const [action, approve] = useApproval(project.cwd)
  const { variables = [], approval: { changes } = {} } = server
  const rest = Object.entries(server.config).filter(([key]) => !NOT_LISTED.has(key))
  const verb =
    "url" in server.config
      ? t("Connects to", "将连接")
      : "docs" in server.config
        ? t("Reads", "将读取")
        : t("Runs", "将运行")
  return (
    <div class="card approval" role="group" aria-label={t(`Approval of ${server.name}`, `批准 ${server.name}`)}>
      <div class="line wrap">
        <Light tone="attention" />
        <b>{revealed(titleOf(server))}</b>
        <Tag tone="attention">{changes ? t("Changed", "有变更") : t("New", "新增")}</Tag>
        <span class="grow" />
        <Button key={server.revision} kind="primary" onPress={() => approve([server])}>
          {t("Approve", "批准")}
        </Button>
      </div>
      <dl>
        <dt>{verb}</dt>
        <dd class="mono lines">{revealed(server.target)}</dd>
        {rest.flatMap(([key, value]) => [
          <dt class="mono">{key}</dt>,
          <dd class="mono lines">{revealed(JSON.stringify(value))}</dd>,
        ])}
        <dt>{t("Variables", "读取变量")}</dt>
        <dd>
          {variables.length === 0 && t("None", "无")}
          {variables.map(({ name, from }) => (
            <p>
              <span class="mono">{revealed(name)}</span> <span class="muted">{pick(VALUE_SOURCES[from])}</span>
            </p>
          ))}
        </dd>
        <dt>{t("From", "来源")}</dt>
        <dd>{server.file}</dd>
      </dl>
      {isMasked(server.config) && <p class="muted">{pick(MASK_NOTE)}</p>}
      {changes && changes.length > 0 && <Changes changes={changes} />}
      <FailureNotice of={action.failure} />
    </div>
  )
}

export function Approvals({ project }: InProject): VNode | null {
  const [action, approve] = useApproval(project.cwd)
  const pending = project.servers.filter(awaitsApproval)
  if (pending.length === 0) return null
  return (
    <Section
      title={t("Awaiting your approval", "等待你批准")}
      about={t(
        "This project declares these servers. None runs or connects until you approve it.",
        "这些服务由项目声明。在你批准之前，它们不会运行，也不会连接。",
      )}
    >
      <Paged items={pending} size={5}>
        {(page) => (
          <div class="stack tight">
            {page.map((server) => (
              <ApprovalCard key={server.id} project={project} server={server} />
            ))}
            {page.length > 1 && (
              <Button key={page.map(({ revision }) => revision).join()} onPress={() => approve(page)}>
                {t(`Approve these ${page.length}`, `批准以上 ${page.length} 项`)}
              </Button>
            )}
          </div>
        )}
      </Paged>
      <FailureNotice of={action.failure} />
    </Section>
  )
}
