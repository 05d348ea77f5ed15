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

/** Windows puts quotes around a path that it copies. */
export const typedPath = (text: string): string => text.trim().replace(/^"(.*)"$/, "$1")

export const json = (value: unknown): string => JSON.stringify(value, null, 2)

const fold = (text: string): string => text.normalize("NFKC").toLowerCase().trim()

type Texts = ReadonlyArray<string | undefined>

/** The items that have every word of the query: one of exactly that name first, then those with it in a name. */
export function filtered<A>(
  items: ReadonlyArray<A>,
  query: string,
  wordsOf: (item: A) => { names: Texts; about: Texts },
): ReadonlyArray<A> {
  const wanted = fold(query)
  if (!wanted) return items
  const occursIn = (texts: Texts): boolean => wanted.split(/\s+/).every((word) => fold(texts.join("\n")).includes(word))
  const ranked = items.map((item) => {
    const { names, about } = wordsOf(item)
    const isExact = names.some((name) => fold(name ?? "") === wanted)
    return { item, rank: [isExact, occursIn(names), occursIn([...names, ...about])].indexOf(true) }
  })
  return ranked
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item)
}
