import type { ComponentChildren, VNode } from "preact"
import type { Problem } from "../../domain/entry.ts"
import { type Explanation, placeOf } from "../../domain/explain.ts"
import type { Localized } from "../../domain/localized.ts"
import type { Incident } from "../../domain/status.ts"
import { explainFailure } from "../failures.ts"
import type { Tone } from "../health.ts"
import { pick, t } from "../locale.ts"
import type { Query } from "../state/hooks.ts"
import type { Outage } from "../state/live.ts"
import { Button } from "./button.tsx"
import { Paged } from "./layout.tsx"
import { Light } from "./light.tsx"

interface NoticeProps {
  readonly tone: Tone
  readonly role?: "alert" | "status"
  readonly actions?: ComponentChildren
  readonly children: ComponentChildren
}

export const Notice = ({ tone, role, actions, children }: NoticeProps): VNode => (
  <div class="notice" data-tone={tone} role={role}>
    <Light tone={tone} />
    <div class="grow">{children}</div>
    {actions}
  </div>
)

/** Sets the `commands` in a sentence of ours as code. */
export const WithCode = ({ text }: { readonly text: string }): VNode => (
  <>{text.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>
)

interface ExplainedProps extends Explanation {
  /** What it is about, such as a server or a folder. */
  readonly subject?: string
}

export const Explained = ({ subject, cause, next }: ExplainedProps): VNode => (
  <>
    <p class="lines">
      {subject && <b>{t(`${subject}: `, `${subject}：`)}</b>}
      {pick(cause)}
    </p>
    {next && (
      <p class="muted">
        <WithCode text={pick(next)} />
      </p>
    )}
  </>
)

interface FailureProps extends Pick<NoticeProps, "actions"> {
  readonly of: Outage | undefined
  /** A server's standing state, as opposed to the outcome of something that the user just did. */
  readonly standing?: boolean
  readonly subject?: string
  /** In place of the error's own next step. */
  readonly next?: Localized
}

/** An error's cause and its next step. */
export function FailureNotice({ of: failure, standing, subject, next, actions }: FailureProps): VNode | null {
  if (!failure) return null
  return (
    <Notice tone="bad" role={standing ? undefined : "alert"} actions={actions}>
      <Explained subject={subject} {...explainFailure(failure)} {...(next && { next })} />
    </Notice>
  )
}

/** Failures of the plugin itself, as opposed to a server's. */
export const Incidents = ({ of: incidents }: { readonly of: ReadonlyArray<Incident> }): ReadonlyArray<VNode> =>
  incidents.map(({ subject, reason }) => (
    <Notice key={subject} tone="bad" role="alert">
      <Explained subject={subject} cause={reason} next={reason.next} />
    </Notice>
  ))

interface ProblemsProps {
  readonly of: ReadonlyArray<Problem>
  readonly actions?: (problem: Problem) => ComponentChildren
}

export const ProblemList = ({ of: problems, actions }: ProblemsProps): VNode => (
  <Paged items={problems} size={3}>
    {(page) =>
      page.map((problem) => (
        <Notice tone="attention" actions={actions?.(problem)}>
          <Explained subject={problem.server} cause={problem.message} next={problem.message.next} />
          <p class="muted mono">{placeOf({ ...problem, server: undefined })}</p>
        </Notice>
      ))
    }
  </Paged>
)

export const Loading = (): VNode => (
  <p class="blank" role="status">
    {t("Loading…", "加载中…")}
  </p>
)

interface AnswerProps<A> {
  readonly to: Query<A>
  /** Shown in place of a list that has no items. */
  readonly empty?: string
  readonly children: (value: A) => ComponentChildren
}

/** A query's value, its failure or a sign of waiting. */
export function Answer<A>({ to: { value, failure, reload }, empty, children }: AnswerProps<A>): VNode {
  if (empty && Array.isArray(value) && value.length === 0) return <p class="blank">{empty}</p>
  if (value !== undefined) return <>{children(value)}</>
  if (!failure) return <Loading />
  return <FailureNotice of={failure} actions={<Button onPress={reload}>{t("Retry", "重试")}</Button>} />
}
