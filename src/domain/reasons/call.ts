import { type Localized, say } from "../localized.ts"
import { catalogue } from "../reason.ts"

export const callReason = catalogue("call", {
  notForSubagents: (tool: string) => ({
    en: `${tool} is not for subagents.`,
    zh: `子代理不能使用 ${tool}。`,
    next: say("Leave it to the main agent.", "请交给主代理。"),
  }),
  switched: (name: string, label: string, isCertain: boolean) => ({
    en: `${name} ${isCertain ? "was" : "may have been"} switched to the endpoint ${label} after this step began, so the call was not sent.`,
    zh: `本步开始后，${name} ${isCertain ? "已" : "可能已"}切换到端点 ${label}，调用未发出。`,
    next: say("If it is still right there, call again.", "如果在该端点上仍应执行，请重新调用。"),
  }),
  retargeted: (name: string, file: string, isCertain: boolean) => ({
    en: `${name} ${isCertain ? "was" : "may have been"} pointed elsewhere after this call was planned, so the call was not sent. It is now the entry in ${file}.`,
    zh: `本次调用确定之后，${name} ${isCertain ? "已" : "可能已"}改指别处，调用未发出。它现在是 ${file} 中的条目。`,
    next: say("Call again only if the user wants it there.", "只有确实要在该目标上执行时，才应重新调用。"),
  }),
  toolOff: (name: string) => ({
    en: `${name} is switched off.`,
    zh: `${name} 已被关闭。`,
    next: say(
      "Only the user can allow it, in the entry's tools.allow and tools.deny.",
      "可在该服务的 tools.allow 和 tools.deny 中调整。",
    ),
  }),
  toolWithheld: (name: string, reason: Localized) => ({
    en: `${name} is withheld: ${reason.en}.`,
    zh: `${name} 未被采用：${reason.zh}。`,
    next: say("The server has to correct it.", "需要由该服务修正。"),
  }),
  keepsChanging: (server: string) => ({
    en: `${server} keeps changing, so the call was not sent.`,
    zh: `${server} 一直在变动，调用未发出。`,
    next: say("Call it again.", "请重试。"),
  }),
  wrongArguments: (name: string, message: string, keys: string) => ({
    en: `Wrong arguments for ${name}: ${message}`,
    zh: `${name} 的参数有误：${message}`,
    next: say(`Nothing was done. It takes only these keys: ${keys}.`, `未执行。它只接受这些键：${keys}。`),
  }),
  whichServer: (names: ReadonlyArray<string>) => ({
    en: `Name the server to read from: ${names.join(", ")}.`,
    zh: `请指定要读取的服务：${names.join("、")}。`,
  }),
  notAnObject: () => ({
    en: "The arguments are not a JSON object, so the call was not sent.",
    zh: "参数不是 JSON 对象，调用未发出。",
  }),
  tooManyDigits: (digits: string) => ({
    en: `${digits} has too many digits to be sent as a number.`,
    zh: `${digits} 位数太多，无法作为数字准确发送。`,
    next: say("If the tool takes it as text, put it in double quotes.", "如果工具接受文本，请给它加上双引号。"),
  }),
  roundedNumber: (place: string) => ({
    en: `${place} has too many digits to be sent exactly as a bare number, so the call was not sent.`,
    zh: `${place} 位数太多，直接写成数字无法准确发送，调用未发出。`,
    next: say(
      "Put its digits in double quotes. Where the tool wants a number, it is then sent as one.",
      "请给它加上双引号；如果工具要求的是数字，会原样作为数字发送。",
    ),
  }),
  needsNewerNode: (place: string) => ({
    en: `${place} has too many digits for this version of Node to send as a number, so the call was not sent.`,
    zh: `${place} 位数太多，当前版本的 Node 无法将它作为数字发送，调用未发出。`,
    next: say("Use Node 22 or later.", "请使用 Node 22 或更高版本。"),
  }),
  needsName: (action: string) => ({ en: `${action} needs a name.`, zh: `${action} 需要 name。` }),
  needsConfig: (action: string) => ({ en: `${action} needs a config.`, zh: `${action} 需要 config。` }),
})
