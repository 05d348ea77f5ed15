import { type Localized, say } from "../localized.ts"
import { catalogue } from "../reason.ts"

const REPAIR = say(
  "Check the permissions and the free space there, or switch the history off: `dsh-mcp history --off`.",
  "请检查该位置的权限和磁盘剩余空间，或用 `dsh-mcp history --off` 关闭调用记录。",
)

export const historyReason = catalogue("history", {
  notRecorded: (file: string, why: Localized) => ({
    en: `Calls are being sent without a record, because of ${file}: ${why.en}.`,
    zh: `调用照常发出，但未能记录。${file}：${why.zh}。`,
    next: REPAIR,
  }),
  needsRecord: (place: string, file: string, why: Localized) => ({
    en: `The call was not sent: ${place} is marked confirm, and the call cannot be recorded, because of ${file}: ${why.en}.`,
    zh: `调用未发出：${place} 标记为需确认，而本次调用无法记录。${file}：${why.zh}。`,
    next: REPAIR,
  }),
  incomplete: () => ({
    en: "Some calls, or their outcomes, could not be written and are missing from it.",
    zh: "部分调用或其结果未能写入，记录不完整。",
    next: REPAIR,
  }),
  notPruned: (file: string, why: Localized) => ({
    en: `Old calls are not being deleted, because of ${file}: ${why.en}.`,
    zh: `无法删除过期的调用记录。${file}：${why.zh}。`,
  }),
  badTime: (typed: string) => ({
    en: `${JSON.stringify(typed)} is no time.`,
    zh: `无法识别时间 ${JSON.stringify(typed)}。`,
    next: say(
      "Write it as 2026-01-31, as 2026-01-31T09:30, or as an age such as 30m, 2h or 7d.",
      "请写成 2026-01-31、2026-01-31T09:30，或 30m、2h、7d 这样的时长。",
    ),
  }),
  unreadable: (count: number) => ({
    en: `${count} ${count === 1 ? "line" : "lines"} of the history could not be read: cut short, damaged, or written by a newer release.`,
    zh: `调用记录中有 ${count} 行无法读取：内容不完整、已损坏，或由更新的版本写入。`,
  }),
})
