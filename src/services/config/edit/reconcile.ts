import { isDeepStrictEqual } from "node:util"
import { isMapping, type Mapping } from "../entry/fields.ts"
import type { Member, Tree } from "../syntax/tree.ts"
import { columnOf, editBlock, editFlow, type Plan } from "./collections.ts"
import { block, flow, type Item, membersOf, type Source } from "./render.ts"
import { deletion, endOfLine, indentAt, insertion, linesAbove, skip, type Splice } from "./text.ts"

// An edit changes a copy of the parsed value. Comparing the two then gives the smallest changes to the text.

const originals = new WeakMap<object, unknown>()

/** A deep copy to change in place. Each part remembers its original, which is how a list's items are told apart. */
export function draftOf(value: unknown): unknown {
  if (!Array.isArray(value) && !isMapping(value)) return value
  const draft = Array.isArray(value)
    ? value.map(draftOf)
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, draftOf(item)]))
  originals.set(draft, value)
  return draft
}

const identityOf = (value: unknown): unknown => (typeof value === "object" && value && originals.get(value)) || value

interface Pairing extends Plan {
  readonly kept: ReadonlyArray<readonly [member: Member, before: unknown, after: unknown]>
  /** The new keys of kept members. */
  readonly renamed?: ReadonlyMap<Member, string>
}

function pairKeys(members: ReadonlyArray<Member>, before: Mapping, after: Mapping): Pairing {
  const written = new Map(members.map((member) => [member.key ?? "", member]))
  // A value that has left its key for a new one keeps its place and its text.
  const newKeys = Object.keys(after).filter((key) => !Object.hasOwn(before, key) && isMapping(after[key]))
  const renamed = new Map(
    [...written]
      .filter(([key]) => !Object.hasOwn(after, key))
      .flatMap(([key, member]) =>
        newKeys.filter((each) => identityOf(after[each]) === before[key]).map((each) => [member, each] as const),
      ),
  )
  const isGone = (member: Member): boolean =>
    Object.hasOwn(before, member.key ?? "") && !Object.hasOwn(after, member.key ?? "") && !renamed.has(member)
  const taken = new Set([...written.keys(), ...renamed.values()])
  // A key that only a YAML merge supplies is written out once it differs.
  const fresh = Object.keys(after)
    .filter((key) => !taken.has(key) && !(Object.hasOwn(before, key) && isDeepStrictEqual(before[key], after[key])))
    .map((key) => ({ key, value: after[key] }))
  return {
    kept: [...written]
      .filter(([, member]) => !isGone(member))
      .map(([key, member]) => [member, before[key], after[renamed.get(member) ?? key]]),
    renamed,
    removed: new Set(members.filter(isGone)),
    added: new Map(fresh.length > 0 ? [[members.findLast((member) => !isGone(member)), fresh]] : []),
  }
}

function pairItems(members: ReadonlyArray<Member>, before: Array<unknown>, after: Array<unknown>): Pairing {
  const toCome = new Map<unknown, number>()
  for (const item of after) toCome.set(identityOf(item), (toCome.get(identityOf(item)) ?? 0) + 1)
  const lastIndex = new Map(before.map((item, index) => [item, index]))
  const kept: Array<Pairing["kept"][number]> = []
  const added = new Map<Member | undefined, Array<Item>>()
  let next = 0
  for (const value of after) {
    const identity = identityOf(value)
    const isKnown = (lastIndex.get(identity) ?? -1) >= next
    // A new scalar replaces one that is going, and so keeps its comment.
    const takesOver = typeof value !== "object" && typeof before[next] !== "object" && !toCome.get(before[next])
    const index = takesOver && !isKnown ? next : isKnown ? before.indexOf(identity, next) : -1
    const member = members[index]
    toCome.set(identity, (toCome.get(identity) ?? 0) - 1)
    if (member) {
      kept.push([member, before[index], value])
      next = index + 1
    } else if (!added.get(kept.at(-1)?.[0])?.push({ value })) added.set(kept.at(-1)?.[0], [{ value }])
  }
  const staying = new Set(kept.map(([member]) => member))
  return { kept, added, removed: new Set(members.filter((member) => !staying.has(member))) }
}

function pair({ members }: Tree, before: unknown, after: unknown): Pairing | undefined {
  if (!members) return undefined
  if (Array.isArray(before) && Array.isArray(after)) return pairItems(members, before, after)
  return isMapping(before) && isMapping(after) ? pairKeys(members, before, after) : undefined
}

/** Where a value stands: under a member of a YAML block, or in brackets. `indent` is absent in mid-line. */
interface Position {
  readonly inBlock?: Member
  readonly indent: string | undefined
}

function overwrite(source: Source, tree: Tree, value: unknown, { inBlock, indent }: Position): ReadonlyArray<Splice> {
  const { text } = source
  const { start, end } = tree
  if (!inBlock) return [{ from: start, to: end, text: (start === end ? " " : "") + flow(source, value, indent) }]
  const gap = text.slice(inBlock.valueFrom, start)
  const erased = deletion(gap.includes("#") ? start : inBlock.valueFrom, end)
  const members = membersOf(value)
  if (members?.length) {
    const lines = block(source, members, columnOf(text, inBlock.start) + source.unit)
    return [erased, insertion(endOfLine(text, end), `\n${lines}`)]
  }
  if (/^[ \t]+$/.test(gap)) return [{ from: start, to: end, text: flow(source, value) }]
  return [insertion(inBlock.valueFrom, ` ${flow(source, value)}`), erased]
}

const KEY = /"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|.*?(?=\s*:(?:\s|$))/my

const newKey = (source: Source, { start }: Member, key: string): Splice => ({
  from: start,
  to: skip(source.text, start, KEY),
  text: flow(source, key),
})

/** The splices that make the text of `tree`, which reads as `before`, read as `after`. */
export function reconcile(
  source: Source,
  tree: Tree,
  before: unknown,
  after: unknown,
  position: Position = { indent: "" },
): ReadonlyArray<Splice> {
  if (isDeepStrictEqual(before, after)) return []
  const { text } = source
  const pairing = pair(tree, before, after)
  const isPlaceholder =
    position.inBlock && tree.members?.length === 0 && !text.slice(tree.start, tree.end).includes("#")
  if (!pairing || isPlaceholder) return overwrite(source, tree, after, position)

  const keys = Array.from(pairing.renamed ?? [], ([member, key]) => newKey(source, member, key))
  const values = pairing.kept.flatMap(([member, old, value]) =>
    reconcile(source, member.value, old, value, {
      inBlock: tree.block ? member : undefined,
      indent: tree.block ? undefined : indentAt(text, member.start),
    }),
  )
  const inner = [...keys, ...values]
  if (!tree.block) return [...inner, ...editFlow(source, tree, pairing, position.indent)]
  const splices = [...inner, ...editBlock(source, tree, pairing)]
  if (pairing.kept.length > 0 || pairing.added.size > 0) return splices
  // A block with no members would read as null.
  const empty = flow(source, after)
  return [
    ...splices,
    position.inBlock ? insertion(position.inBlock.valueFrom, ` ${empty}`) : linesAbove(text, tree.start, empty),
  ]
}
