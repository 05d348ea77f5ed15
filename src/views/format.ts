import { locale, t } from "./locale.ts"

export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`

export const toolCount = (count: number): string => t(plural(count, "tool"), `${count} 个工具`)

export function bytes(count: number): string {
  if (count < 1000) return `${count} B`
  return count < 1e6 ? `${(count / 1000).toFixed(1)} kB` : `${(count / 1e6).toFixed(1)} MB`
}

export const duration = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`)

export function moment(iso: string): string {
  const date = new Date(iso)
  const today = date.toDateString() === new Date().toDateString()
  return date[today ? "toLocaleTimeString" : "toLocaleString"](locale.value, { hour12: false })
}

export const listed = (items: ReadonlyArray<string>): string => items.join(t(", ", "、"))

export const noted = (text: string, note: string | number): string => t(`${text} (${note})`, `${text}（${note}）`)

/** The end of a path, which is the part that tells files apart. */
export const pathTail = (path: string, parts = 2): string => path.split(/[\\/]/).filter(Boolean).slice(-parts).join("/")

export const json = (value: unknown): string => JSON.stringify(value, null, 2)

/** Whether every word of the query occurs in one of the texts. */
export function matches(query: string, ...texts: ReadonlyArray<string | undefined>): boolean {
  const fold = (text: string): string => text.normalize("NFKC").toLowerCase()
  const haystack = fold(texts.join("\n"))
  return fold(query)
    .split(/\s+/)
    .every((word) => haystack.includes(word))
}
