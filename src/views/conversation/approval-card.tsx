import * as Effect from "effect/Effect"
import type { VNode } from "preact"
import { useState } from "preact/hooks"
import type { Lasting } from "../../domain/consent.ts"
import type { PromptRef } from "../../domain/grants.ts"
import { messageOf } from "../../domain/message.ts"
import { revealed } from "../../domain/revealed.ts"
import { Button } from "../kit/button.tsx"
import { FailureNotice, Notice } from "../kit/notice.tsx"
import { Surface, type SurfaceProps } from "../kit/surface.tsx"
import { pick, t } from "../locale.ts"
import { api } from "../state/api.ts"
import { useAction, useQuery } from "../state/hooks.ts"

/** One of our approvals, as the host holds it. */
export interface HostApproval extends PromptRef {
  readonly reason: string
  answer(outcome: "allowed-once" | "rejected"): Promise<void>
}

const labelOf = (lasting: Lasting): string =>
  lasting === "always"
    ? t("Always allow this tool", "始终允许此工具")
    : t("Allow this server in this conversation", "在本对话中允许此服务")

/** A line that wraps goes on further in than its field, so that it cannot pass for another. */
function Line({ text }: { readonly text: string }): VNode {
  const depth = text.length - text.trimStart().length
  return <p style={{ marginLeft: `${depth}ch` }}>{text.trimStart()}</p>
}

function Card({ approval }: { readonly approval: HostApproval }): VNode {
  const { sessionId, callId, reason } = approval
  const { value: prompt, failure } = useQuery(() => api.approvals.prompt({ query: { sessionId, callId } }), [])
  const action = useAction()
  const [showsWhole, setShowsWhole] = useState(false)
  const [isAnswering, setAnswering] = useState(false)
  const [undelivered, setUndelivered] = useState<string>()
  const shown = showsWhole ? prompt?.whole : prompt?.text
  const [title, ...lines] = revealed(shown ? pick(shown) : reason).split("\n")

  /** A grant is saved first: if that fails, the call goes on waiting, and the user sees why. */
  async function answer(outcome: "allowed-once" | "rejected", lasting?: Lasting): Promise<void> {
    if (isAnswering) return
    setAnswering(true)
    const keep = lasting && prompt ? api.approvals.keepAnswer({ payload: { id: prompt.id, lasting } }) : Effect.void
    const deliver = Effect.promise(() =>
      approval.answer(outcome).catch((error: unknown) => setUndelivered(messageOf(error))),
    )
    await action.run(Effect.andThen(keep, deliver))
    setAnswering(false)
  }

  return (
    <section class="approval-card stack tight" aria-label={t("MCP approval", "MCP 审批")}>
      <p class="strip">{t("MCP · Waiting for approval", "MCP · 等待审批")}</p>
      <div class="subject stack tight" role="group" aria-label={t("What is being approved", "审批内容")} tabIndex={0}>
        <h2>{title}</h2>
        {lines.length > 0 && (
          <div class="arguments mono">
            {lines.map((line) => (
              <Line text={line} />
            ))}
          </div>
        )}
      </div>
      {prompt?.whole && !showsWhole && (
        <div class="line wrap">
          <span class="muted">{t("Long text is shortened.", "较长的文本已省略一部分。")}</span>
          <Button onPress={() => setShowsWhole(true)}>{t("Show all", "显示全部")}</Button>
        </div>
      )}
      <FailureNotice of={action.failure ?? failure} />
      {undelivered && (
        <Notice tone="bad" role="alert">
          {t("The answer did not reach DSH: ", "回答未能送达 DSH：") + undelivered}
        </Notice>
      )}
      <div class="stack tight">
        {prompt?.offers.map(({ lasting, means }) => (
          <div class="line wrap" key={lasting}>
            <Button onPress={() => answer("allowed-once", lasting)}>{labelOf(lasting)}</Button>
            <span class="muted">{pick(means)}</span>
          </div>
        ))}
        <div class="actions line">
          <Button onPress={() => answer("rejected")}>{t("Reject", "拒绝")}</Button>
          <Button kind="primary" onPress={() => answer("allowed-once")}>
            {t("Allow once", "允许一次")}
          </Button>
        </div>
      </div>
    </section>
  )
}

/** Stands in for the host's own card, which runs the arguments together and has no answer that lasts. */
export const ApprovalCard = ({ toast, approval }: SurfaceProps & { readonly approval: HostApproval }): VNode => (
  <Surface toast={toast}>
    <Card approval={approval} />
  </Surface>
)
