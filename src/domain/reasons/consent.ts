import { say } from "../localized.ts"
import { catalogue } from "../reason.ts"

export const consentReason = catalogue("consent", {
  rejected: () => ({
    en: "The user did not approve this, so nothing was done.",
    zh: "用户未批准，未执行。",
    next: say("Do not try it again unasked.", "请勿擅自重试。"),
  }),
  nobodyToAsk: (remedy: string) => ({
    en: "This needs the user's approval and nobody can be asked here, so nothing was done.",
    zh: "此操作需要用户批准，但当前无法询问，因此未执行。",
    next: say(remedy, remedy),
  }),
  confirmEndpoint: (where: string) => ({ en: `Confirm on ${where}`, zh: `请确认在 ${where} 上执行` }),
  askRule: (name: string) => ({ en: `${name} is set to ask for this tool`, zh: `${name} 的这个工具已设为需要询问` }),
  destructive: (name: string) => ({
    en: `${name} marks this tool destructive`,
    zh: `${name} 将这个工具标记为破坏性操作`,
  }),
})
