import { readFileSync } from "node:fs"
import { libFile } from "../lib-file.ts"
import { isUnspaced, stemOf } from "./text.ts"

/** A line of a file in `glossary/`: `synonym, synonym > related, related`, in lower case and with no stop word. */
export interface Group {
  readonly same: ReadonlyArray<string>
  readonly near: ReadonlyArray<string>
}

function read(subject: string): ReadonlyArray<Group> {
  const lines = readFileSync(libFile(`glossary/${subject}.txt`), "utf8").match(/.+/g) ?? []
  return lines.map((line) => {
    const [same = [], near = []] = line.split(" > ").map((half) => half.split(", "))
    return { same, near }
  })
}

const products = read("products")
export const PRODUCTS: ReadonlySet<string> = new Set(products.flatMap(({ same }) => same))
export const GROUPS = [...["actions", "software", "office", "finance", "everyday"].flatMap(read), ...products]

const groupsByKey = new Map<string, Array<Group>>()
for (const group of GROUPS) {
  for (const phrase of group.same) {
    const key = isUnspaced(phrase) ? phrase : phrase.split(" ").map(stemOf).join(" ")
    groupsByKey.set(key, [...(groupsByKey.get(key) ?? []), group])
  }
}

/** The groups of a Chinese word, or of English stems joined by spaces. */
export const groupsOf = (key: string): ReadonlyArray<Group> => groupsByKey.get(key) ?? []
