import { type Localized, say } from "../localized.ts"
import { catalogue } from "../reason.ts"
import { ChangeKind, type HeldMarks, KIND_NAMES, MARKS_NAMES, type ToolChanges } from "../review.ts"

function summaryOf(changes: ToolChanges): Localized {
  const { fault, heldBack } = changes
  if (fault) return fault
  const kinds = ChangeKind.literals.filter((kind) => changes[kind] > 0)
  const en = kinds.map((kind) => `${changes[kind]} ${KIND_NAMES[kind].en}`).join(", ")
  const zh = kinds.map((kind) => `${KIND_NAMES[kind].zh} ${changes[kind]} 个`).join("，")
  return say(
    `Its tools have changed: ${en}.${heldBack ? ` The laxer marks of ${heldBack} of them count only once you accept them.` : ""}`,
    `它的工具有变更：${zh}。${heldBack ? `其中 ${heldBack} 个的标记变得更宽松，你接受后才会生效。` : ""}`,
  )
}

export const reviewReason = catalogue("review", {
  changed: (server: string, changes: ToolChanges, endpoint?: string) => {
    const command = `\`dsh-mcp review ${server}${endpoint ? ` --endpoint ${JSON.stringify(endpoint)}` : ""}\``
    return { ...summaryOf(changes), next: say(`Review them with ${command}.`, `请用 ${command} 审核。`) }
  },
  unreadable: (file: string, why: Localized) => ({
    en: `The tools that you accepted cannot be read from ${file}: ${why.en}. Until you accept them again, each counts as destructive.`,
    zh: `无法从 ${file} 读取你已接受的工具定义：${why.zh}。在你重新接受之前，每个工具都按破坏性工具对待。`,
  }),
  missing: () => ({ en: "it is gone", zh: "文件已丢失" }),
  heldBack: ({ claimed, inForce }: HeldMarks) => ({
    en: `It now presents itself as ${MARKS_NAMES[claimed].en}, and counts as ${MARKS_NAMES[inForce].en} until you accept.`,
    zh: `它现在自称“${MARKS_NAMES[claimed].zh}”；在你接受之前，仍按“${MARKS_NAMES[inForce].zh}”对待。`,
  }),
  changedAgain: (server: string) => ({
    en: `The tools of ${server} have changed again since you looked, so nothing was accepted.`,
    zh: `${server} 的工具在你查看之后又有变更，本次未接受任何内容。`,
    next: say("Review them again.", "请重新审核。"),
  }),
  notSaved: (why: Localized) => ({
    en: `It cannot be written (${why.en}), so later changes of a server's tools may go unnoticed.`,
    zh: `无法写入（${why.zh}），之后服务的工具再有变更时可能无法发现。`,
    next: say("Check the folder's permissions and the free space.", "请检查该文件夹的权限和磁盘剩余空间。"),
  }),
})
