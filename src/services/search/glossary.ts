import { readFileSync } from "node:fs"
import { libFile } from "../lib-file.ts"
import { isCjk, stemOf } from "./text.ts"

/** A line of a file in `glossary/`: `synonym, synonym > related, related`, in lower case and with no stop word. */
export interface Group {
  readonly synonyms: ReadonlyArray<string>
  readonly related: ReadonlyArray<string>
}

function read(subject: string): ReadonlyArray<Group> {
  const lines = readFileSync(libFile(`glossary/${subject}.txt`), "utf8").match(/.+/g) ?? []
  return lines.map((line) => {
    const [synonyms = [], related = []] = line.split(" > ").map((half) => half.split(", "))
    return { synonyms, related }
  })
}

const products = read("products")
export const PRODUCTS: ReadonlySet<string> = new Set(products.flatMap(({ synonyms }) => synonyms))
const actions = read("actions")
export const VERBS: ReadonlySet<string> = new Set(actions.flatMap(({ synonyms }) => synonyms))
export const GROUPS = [
  ...actions,
  ...["qualities", "software", "office", "finance", "everyday"].flatMap(read),
  ...products,
]

const groupsByKey = new Map<string, Array<Group>>()
for (const group of GROUPS) {
  for (const phrase of group.synonyms) {
    const key = isCjk(phrase) ? phrase : phrase.split(" ").map(stemOf).join(" ")
    groupsByKey.set(key, [...(groupsByKey.get(key) ?? []), group])
  }
}

/** The groups of a Chinese word, or of English stems joined by spaces. */
export const groupsOf = (key: string): ReadonlyArray<Group> => groupsByKey.get(key) ?? []
