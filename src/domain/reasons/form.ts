import { catalogue } from "../reason.ts"

/** What a field of a server's form takes, and why an answer did not fit. */
export const formReason = catalogue("form", {
  between: (least: number, most: number) => ({ en: `From ${least} to ${most}.`, zh: `范围：${least} 至 ${most}。` }),
  atLeast: (least: number) => ({ en: `At least ${least}.`, zh: `不小于 ${least}。` }),
  atMost: (most: number) => ({ en: `At most ${most}.`, zh: `不大于 ${most}。` }),
  lengthBetween: (least: number, most: number) => ({
    en: `${least === most ? least : `${least} to ${most}`} characters.`,
    zh: `${least === most ? least : `${least} 至 ${most}`} 个字符。`,
  }),
  lengthAtLeast: (least: number) => ({ en: `At least ${least} characters.`, zh: `至少 ${least} 个字符。` }),
  lengthAtMost: (most: number) => ({ en: `At most ${most} characters.`, zh: `最多 ${most} 个字符。` }),
  countBetween: (least: number, most: number) => ({
    en: `Choose ${least} to ${most}.`,
    zh: `请选择 ${least} 至 ${most} 项。`,
  }),
  countAtLeast: (least: number) => ({ en: `Choose at least ${least}.`, zh: `至少选择 ${least} 项。` }),
  countAtMost: (most: number) => ({ en: `Choose at most ${most}.`, zh: `最多选择 ${most} 项。` }),
  integer: () => ({ en: "A whole number.", zh: "请填写整数。" }),
  number: () => ({ en: "A number, such as 1,000 or 2.5.", zh: "请填写数字，例如 1,000 或 2.5。" }),
  email: () => ({ en: "An email address, such as name@example.com.", zh: "请填写邮箱地址，例如 name@example.com。" }),
  uri: () => ({
    en: "A whole address, such as https://example.com.",
    zh: "请填写完整地址，例如 https://example.com。",
  }),
  date: () => ({ en: "A date, such as 2030-01-31.", zh: "请填写日期，例如 2030-01-31。" }),
  dateTime: () => ({
    en: "A date and a time with its zone, such as 2030-01-31 09:30+08:00.",
    zh: "请填写日期、时间和时区，例如 2030-01-31 09:30+08:00。",
  }),
  pattern: (pattern: string) => ({
    en: `The server expects the pattern ${pattern}`,
    zh: `服务要求符合模式 ${pattern}`,
  }),
  hasDefault: (value: string) => ({ en: `If you skip it: ${value}`, zh: `跳过则使用：${value}` }),
  optional: () => ({ en: "You may skip it.", zh: "可以跳过。" }),

  notAccepted: (given: string) => ({ en: `“${given}” was not accepted.`, zh: `“${given}”未被接受。` }),
  notAChoice: () => ({ en: "Choose from the options.", zh: "请从选项中选择。" }),
  tooManyDigits: () => ({ en: "It has too many digits to be sent exactly.", zh: "位数过多，无法准确发送。" }),
  needed: () => ({
    en: "The server needs this answer. Skip it again to decline the whole request.",
    zh: "服务需要这项回答。再次跳过将拒绝整个请求。",
  }),
  withdrawn: () => ({ en: "The server no longer waits for this answer.", zh: "服务已不再等待这项回答。" }),
  // The host is named apart, since a long address can hide it.
  openLink: (host: string, url: string) => ({
    en: `The server asks you to open a page on ${host}: ${url} If you trust it, open it in your browser. Have you finished there?`,
    zh: `该服务请你打开 ${host} 上的页面：${url} 如果你信任它，请在浏览器中打开。是否已在那里完成操作？`,
  }),
})
