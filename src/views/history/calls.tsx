import type { VNode } from "preact"
import {
  APPROVER_NAMES,
  type CallList,
  FAILURES,
  type Outcome,
  OUTCOME_NAMES,
  type RecordedCall,
  UNCERTAIN,
  VIA_NAMES,
} from "../../domain/history.ts"
import { historyReason } from "../../domain/reasons/history.ts"
import { revealed } from "../../domain/revealed.ts"
import { duration, moment, pathTail } from "../format.ts"
import { asLabel, type Health } from "../health.ts"
import { Disclosure, List, Output, Tag } from "../kit/layout.tsx"
import { Status } from "../kit/light.tsx"
import { Notice } from "../kit/notice.tsx"
import { pick, t } from "../locale.ts"
import type { InProject } from "../project.ts"
import { titleIn } from "../servers/wording.ts"

export function outcomeHealth(outcome: Outcome): Health {
  const label = asLabel(OUTCOME_NAMES[outcome])
  if (outcome === "ok" || outcome === "running") return { tone: outcome === "ok" ? "good" : "busy", label }
  return { tone: UNCERTAIN.includes(outcome) ? "attention" : FAILURES.includes(outcome) ? "bad" : "off", label }
}

function Details({ call }: { readonly call: RecordedCall }): VNode {
  const facts = [
    [t("Time", "时间"), call.at],
    [t("Sent to", "发往"), call.target],
    [t("Project", "项目"), call.project],
    [t("Made by", "发起方"), asLabel(VIA_NAMES[call.via])],
    [t("Conversation", "对话"), call.conversation],
    [t("Subagent", "子代理"), call.subagent],
    [t("Approval", "批准"), call.approvedBy && pick(APPROVER_NAMES[call.approvedBy])],
    [t("Cause", "原因"), call.cause && pick(call.cause)],
  ] as const
  return (
    <>
      <Output text={revealed(call.argumentsText)} />
      <dl>{facts.flatMap(([name, value]) => (value ? [<dt>{name}</dt>, <dd>{revealed(value)}</dd>] : []))}</dl>
    </>
  )
}

interface CallsProps extends InProject {
  readonly list: CallList
  readonly showsProjects?: boolean
}

export const CallRows = ({ project, list: { calls, unreadable }, showsProjects }: CallsProps): VNode => (
  <>
    {unreadable > 0 && <Notice tone="attention">{pick(historyReason("unreadable", unreadable))}</Notice>}
    <List items={calls} label={t("Calls", "调用")} ruled>
      {(call) => (
        <li key={call.id} class="call">
          <div class="line wrap">
            <b class="mono">{revealed(call.tool)}</b>
            <Tag>{call.endpoint ? `${call.server} → ${call.endpoint}` : titleIn(project, call.server)}</Tag>
            <span class="grow" />
            <Status health={outcomeHealth(call.outcome)} />
          </div>
          <p class="facts">
            <time dateTime={call.at}>{moment(call.at)}</time>
            {call.ms !== undefined && <span>{duration(call.ms)}</span>}
            <span>{pick(VIA_NAMES[call.via])}</span>
            {showsProjects && <span title={call.project}>{pathTail(call.project, 1)}</span>}
          </p>
          <Disclosure summary={<span class="mono clip">{revealed(call.argumentsText.slice(0, 200))}</span>}>
            <Details call={call} />
          </Disclosure>
        </li>
      )}
    </List>
  </>
)
