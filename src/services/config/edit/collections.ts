import type { Member, Tree } from "../syntax/tree.ts"
import { block, flowMember, type Item, type Source } from "./render.ts"
import {
  afterSpaces,
  beforeSpaces,
  deletion,
  endOfLine,
  indentAt,
  insertion,
  isEndOfLine,
  lineDeletion,
  linesAbove,
  skip,
  type Splice,
  startOfLine,
} from "./text.ts"

/** Which members of a collection go, and what comes. */
export interface Plan {
  readonly removed: ReadonlySet<Member>
  /** New members by the kept one that they follow; under undefined, those that come first. */
  readonly added: ReadonlyMap<Member | undefined, ReadonlyArray<Item>>
}

const TRIVIA = /(?:\s|(?:\/\/|#).*|\/\*[^]*?\*\/)*/y
const TRIVIA_IN_LINE = /(?:[^\S\r\n]|(?:\/\/|#).*|\/\*[^]*?\*\/)*/y

export const columnOf = (text: string, at: number): string => " ".repeat(at - startOfLine(text, at))

function commaAfter(text: string, { value }: Member): number | undefined {
  const at = skip(text, value.end, TRIVIA)
  return text[at] === "," ? at : undefined
}

/** A comment beside the member stays. */
function removeFromFlow(text: string, member: Member, isFirst: boolean): ReadonlyArray<Splice> {
  const comma = commaAfter(text, member)
  const adjoins = comma === afterSpaces(text, member.value.end)
  const end = adjoins ? comma + 1 : member.value.end
  const farComma = comma === undefined || adjoins ? [] : [deletion(comma, comma + 1)]
  const leadsLine = indentAt(text, member.start) !== undefined
  if (leadsLine && isEndOfLine(text, afterSpaces(text, end)))
    return [lineDeletion(text, member.start, end), ...farComma]
  if (leadsLine || isFirst)
    return [deletion(member.start, adjoins || leadsLine ? afterSpaces(text, end) : end), ...farComma]
  return [deletion(beforeSpaces(text, member.start), end), ...farComma]
}

function addToFlow(
  source: Source,
  beside: Member,
  items: ReadonlyArray<Item>,
  lastComma: string,
  before = false,
): Splice {
  const { text } = source
  const indent = indentAt(text, beside.start)
  const rendered = items.map((item) => (indent ?? "") + flowMember(source, item, indent))
  const joined = rendered.join(indent === undefined ? ", " : ",\n") + lastComma
  if (before) {
    if (indent !== undefined) return linesAbove(text, beside.start, joined)
    return insertion(beside.start, lastComma ? `${joined} ` : joined)
  }
  const comma = commaAfter(text, beside)
  const end = comma === undefined ? beside.value.end : comma + 1
  if (indent === undefined) return insertion(end, ` ${joined}`)
  const afterComment = skip(text, end, TRIVIA_IN_LINE)
  return insertion(isEndOfLine(text, afterComment) ? afterComment : end, `\n${joined}`)
}

/** Brackets that hold no member, and perhaps comments. */
function fillFlow(source: Source, tree: Tree, items: ReadonlyArray<Item>, indent: string | undefined): Splice {
  const inside = source.text.slice(tree.start + 1, tree.end - 1)
  const from = tree.start + 1 + inside.trimEnd().length
  const closesOwnLine = indentAt(source.text, tree.end - 1) !== undefined
  const areScalars = items.every(({ key, value }) => key === undefined && typeof value !== "object")
  if (!closesOwnLine && (indent === undefined || areScalars)) {
    return insertion(from, items.map((item) => flowMember(source, item)).join(", "))
  }
  const outer = indentAt(source.text, tree.end - 1) ?? indent ?? ""
  const lines = items
    .map((item) => `\n${outer}${source.unit}${flowMember(source, item, outer + source.unit)}`)
    .join(",")
  return insertion(from, closesOwnLine ? lines : `${lines}\n${outer}`)
}

/** Edits a collection in brackets. It ends in a comma afterwards only if it did before. */
export function editFlow(source: Source, tree: Tree, plan: Plan, indent: string | undefined): ReadonlyArray<Splice> {
  const { text } = source
  const { members = [] } = tree
  const [first, last] = [members[0], members.at(-1)]
  const leading = plan.added.get(undefined)
  if (!first || !last) return leading ? [fillFlow(source, tree, leading, indent)] : []

  const lastKept = members.findLast((member) => !plan.removed.has(member))
  const finalComma = commaAfter(text, last) === undefined ? "" : ","
  const isBlank = (member: Member, index: number): boolean =>
    /^[\s,]*$/.test(text.slice(members[index - 1]?.value.end ?? tree.start + 1, member.start))
  if (!lastKept && !leading && members.every(isBlank) && /^[\s,]*$/.test(text.slice(last.value.end, tree.end - 1))) {
    return [deletion(tree.start + 1, tree.end - 1)]
  }

  const splices = leading ? [addToFlow(source, first, leading, lastKept ? "," : finalComma, true)] : []
  let isFirst = true
  for (const member of members) {
    if (plan.removed.has(member)) {
      splices.push(...removeFromFlow(text, member, isFirst))
      continue
    }
    isFirst = false
    const following = plan.added.get(member)
    const closing = member === lastKept ? finalComma : ","
    const comma = commaAfter(text, member)
    if (comma === undefined && following) splices.push(insertion(member.value.end, ","))
    if (comma !== undefined && !following && !closing) splices.push(deletion(comma, comma + 1))
    if (following) splices.push(addToFlow(source, member, following, closing))
  }
  return splices
}

function removeFromBlock(text: string, member: Member, nextKept: Member | undefined): Splice {
  const { start, value } = member
  const rest = afterSpaces(text, value.end)
  const keepsComment = !isEndOfLine(text, rest) && endOfLine(text, start) >= value.end
  if (keepsComment) return deletion(start, rest)
  if (indentAt(text, start) !== undefined) return lineDeletion(text, start, value.end)
  // It shares its line with a dash, which the next member moves up to.
  return deletion(start, nextKept && !text.slice(value.end, nextKept.start).trim() ? nextKept.start : value.end)
}

/** Edits a YAML collection that is laid out by indentation. */
export function editBlock(source: Source, { members = [], start }: Tree, plan: Plan): ReadonlyArray<Splice> {
  const { text } = source
  const top = members[0]?.start ?? start
  const indent = columnOf(text, top)
  const added = [...plan.added].map(([after, items]) => {
    const lines = block(source, items, indent)
    if (after) return insertion(endOfLine(text, after.value.end), `\n${lines}`)
    if (indentAt(text, top) !== undefined) return linesAbove(text, top, lines)
    return insertion(top, `${lines.trimStart()}\n${indent}`)
  })
  const removed = members.flatMap((member, index) => {
    const next = members[index + 1]
    return plan.removed.has(member)
      ? removeFromBlock(text, member, next && !plan.removed.has(next) ? next : undefined)
      : []
  })
  return [...added, ...removed]
}
