import type { VNode } from "preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import { reviewReason } from "../../domain/reasons/review.ts"
import { revealed } from "../../domain/revealed.ts"
import { DIFF_SIGNS, type DiffLine, KIND_NAMES, type Review, type ToolDiff } from "../../domain/review.ts"
import { plural } from "../format.ts"
import { asLabel } from "../health.ts"
import { Button, IconButton } from "../kit/button.tsx"
import { Form } from "../kit/form.tsx"
import { Tag } from "../kit/layout.tsx"
import { Answer, Notice } from "../kit/notice.tsx"
import { useOverlays } from "../kit/surface.tsx"
import { pick, t } from "../locale.ts"
import type { OfServer } from "../project.ts"
import { titleOf } from "../servers/wording.ts"
import { api, refOf } from "../state/api.ts"
import { useQuery } from "../state/hooks.ts"

function Line({ kind, text }: DiffLine): VNode {
  const shown = `${DIFF_SIGNS[kind]} ${revealed(text)}`
  if (kind === "added") return <ins data-tone="good">{shown}</ins>
  return kind === "removed" ? <del data-tone="bad">{shown}</del> : <span>{shown}</span>
}

const ToolCard = ({ name, kind, heldBack, fields }: ToolDiff): VNode => (
  <li class="card diff" aria-label={name}>
    <div class="line wrap">
      <b class="mono">{revealed(name)}</b>
      <Tag tone={heldBack && "attention"}>{asLabel(KIND_NAMES[kind])}</Tag>
    </div>
    {heldBack && <Notice tone="attention">{pick(reviewReason("heldBack", heldBack))}</Notice>}
    {fields.map(({ field, lines }) => [
      <p class="label">{field}</p>,
      <div class="changes mono">
        {lines.map((line) => (
          <Line {...line} />
        ))}
      </div>,
    ])}
  </li>
)

interface ReviewProps extends OfServer {
  readonly onClose: () => void
}

interface ChangesProps extends ReviewProps {
  readonly review: Review
  readonly onReload: () => void
}

/** Nothing is paged or folded, and the button comes last: the user accepts all of it. */
function Changes({ project, server, review, onClose, onReload }: ChangesProps): VNode {
  const { toast } = useOverlays()
  const { summary, changes, revision, endpoint } = review
  const top = useRef<HTMLParagraphElement>(null)
  // Reading begins at the top, also after a reload, and a key that is still held down presses nothing.
  useLayoutEffect(() => top.current?.focus(), [])
  const heading = (
    <p ref={top} tabIndex={-1} class="review">
      {endpoint && <Tag>{endpoint}</Tag>}{" "}
      {summary
        ? pick(reviewReason("changed", server.name, summary))
        : t("Its tools are as you accepted them.", "它的工具没有待审核的变更。")}
    </p>
  )
  if (!summary) {
    return (
      <>
        {heading}
        <Button onPress={onClose}>{t("Close", "关闭")}</Button>
      </>
    )
  }
  return (
    <Form
      submit={() => api.review.accept({ payload: { ...refOf(project.cwd, server), endpoint, revision } })}
      submitLabel={t(`Accept ${plural(changes.length, "change")}`, `接受这 ${changes.length} 项变更`)}
      onClose={onClose}
      extra={<IconButton icon="restart" label={t("Load the changes again", "重新加载变更")} onPress={onReload} />}
      onDone={() => toast(t("Accepted.", "已接受。"))}
    >
      {heading}
      <ul class="stack tight" aria-label={t("Changed tools", "有变更的工具")}>
        {changes.map((change) => (
          <ToolCard key={change.name} {...change} />
        ))}
      </ul>
    </Form>
  )
}

/** What is shown stays as it is while the user reads. If the server changes again, the host refuses to accept it. */
function ReviewDialog(props: ReviewProps): VNode {
  const { project, server } = props
  const query = useQuery(() => api.review.review({ query: refOf(project.cwd, server) }), [])
  return (
    <Answer to={query}>
      {(review) => <Changes key={review.revision} {...props} review={review} onReload={query.reload} />}
    </Answer>
  )
}

/** A server's one notice, however many of its tools have changed. */
export function ChangedTools({ project, server }: OfServer): VNode | null {
  const { openDialog } = useOverlays()
  if (!server.toolChanges) return null
  const open = (): void =>
    openDialog(t(`Changed tools of ${titleOf(server)}`, `${titleOf(server)} 的工具变更`), (close) => (
      <ReviewDialog project={project} server={server} onClose={close} />
    ))
  return (
    <Notice tone="attention" actions={<Button onPress={open}>{t("Review", "审核")}</Button>}>
      <p>{pick(reviewReason("changed", server.name, server.toolChanges))}</p>
    </Notice>
  )
}
