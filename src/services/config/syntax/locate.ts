import * as Predicate from "effect/Predicate"
import * as RegularExpression from "effect/RegExp"
import type { Parsed, Tree } from "./tree.ts"

/** Finds where the key of a parsed object stands. `after` is a word above it, such as its entry's name. */
export type Locate = (parent: object, key: string, after?: string) => number | undefined

function treesByValue({ documents, trees }: Parsed): ReadonlyMap<unknown, Tree> {
  const found = new Map<unknown, Tree>()
  function visit(value: unknown, tree: Tree | undefined): void {
    if (!tree?.members || !Predicate.isObjectOrArray(value)) return
    found.set(value, tree)
    tree.members.forEach((member, index) => visit(Reflect.get(value, member.key ?? index), member.value))
  }
  documents.forEach((document, index) => visit(document, trees[index]))
  return found
}

/** TOML's parser gives no positions, and a YAML merge brings keys from elsewhere, so those are found in the text. */
function search(text: string, key: string, from: number): number | undefined {
  const pattern = new RegExp(
    String.raw`(?<![\w-])["']?${RegularExpression.escape(key)}(?<!#.{0,200})["']?[ \t]*[:=.\]]`,
    "gm",
  )
  pattern.lastIndex = from
  return pattern.exec(text)?.index
}

/** `text` has no BOM. Nothing is indexed until a key is asked for. */
export function locator(text: string, parsed: Parsed): Locate {
  let trees: ReadonlyMap<unknown, Tree> | undefined
  return (parent, key, after) => {
    trees ??= treesByValue(parsed)
    const member = trees.get(parent)?.members?.findLast((each) => each.key === key)
    return member?.start ?? search(text, key, (after && search(text, after, 0)) || 0) ?? search(text, key, 0)
  }
}
