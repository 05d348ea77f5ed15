import type { VNode } from "preact"
import type { Revoke } from "../../domain/grants.ts"
import type { ToolList } from "../../domain/overview.ts"
import { moment, pathTail } from "../format.ts"
import { Button } from "../kit/button.tsx"
import { List, Section } from "../kit/layout.tsx"
import { FailureNotice } from "../kit/notice.tsx"
import { t } from "../locale.ts"
import { isOnlyAdjusted, type OfServer } from "../project.ts"
import { api, refOf } from "../state/api.ts"
import { useAction, useQuery } from "../state/hooks.ts"

interface GrantsProps extends OfServer {
  readonly list: ToolList
  readonly onChanged: () => void
}

interface Row {
  readonly name: string
  readonly holds: string
  readonly revokes: Pick<Revoke, "tools" | "conversations">
}

/** What the user has allowed to run unasked. */
export function GrantList({ project, server, list, onChanged }: GrantsProps): VNode | null {
  const ref = refOf(project.cwd, server)
  const { value: grants, failure } = useQuery(() => api.approvals.grants({ query: ref }), [list, server.revision])
  const action = useAction()
  if (!grants) return <FailureNotice of={failure} />
  const inFile = isOnlyAdjusted(server) ? server.config.tools?.approve : undefined
  const rows: ReadonlyArray<Row> = [
    ...grants.always.map((glob) => ({ name: glob, holds: t("Always", "始终"), revokes: { tools: [glob] } })),
    ...grants.conversations.map(({ id, since }) => ({
      name: t("All tools", "全部工具"),
      holds: t(`In one conversation, since ${moment(since)}`, `在一个对话中，自 ${moment(since)} 起`),
      revokes: { conversations: [id] },
    })),
  ]
  if (rows.length === 0) return null
  return (
    <Section
      title={t("Allowed without asking", "无需询问的许可")}
      about={t(
        "“Always” does not hold in Read only mode, for a tool that is set to ask, or on an endpoint marked confirm.",
        "在只读模式下、对设为询问的工具，以及在需确认的端点上，“始终”均不生效。",
      )}
    >
      <FailureNotice of={action.failure} />
      <List items={rows} size={5} ruled>
        {({ name, holds, revokes }) => (
          <li key={JSON.stringify(revokes)} class="line wrap" aria-label={`${name} · ${holds}`}>
            <span class="mono">{name}</span>
            <span class="muted grow">{holds}</span>
            {revokes.tools && inFile?.includes(name) ? (
              <span class="muted mono">{pathTail(server.file)}</span>
            ) : (
              <Button onPress={() => action.run(api.approvals.revoke({ payload: { ...ref, ...revokes } }), onChanged)}>
                {t("Revoke", "撤销")}
              </Button>
            )}
          </li>
        )}
      </List>
    </Section>
  )
}
