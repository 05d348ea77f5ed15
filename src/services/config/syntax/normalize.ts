/** No-break, ideographic and zero-width spaces, which come with text copied from a page. */
export const ODD_SPACE = /[^\S \t\r\n]|\u200b/g

const GAP = String.raw`(?:[^\S\r\n]|\u200b)`
const LINE_OPENING = new RegExp(String.raw`^${GAP}*(?:-${GAP}+)*(?:[\w."'-]+${GAP}*[:=]${GAP}+)?`, "gm")
const FENCE = /^```\w*/gm

/** Blanks what copying and saving add around the syntax. Every offset stays where it was. */
export function normalize(source: string): string {
  const text = source.replace(/\r(?!\n)/g, "\n")
  const bare = text.trimStart().startsWith("```") ? text.replace(FENCE, (fence) => " ".repeat(fence.length)) : text
  // YAML would take an indentation of odd spaces for the start of a key.
  return bare.search(ODD_SPACE) < 0 ? bare : bare.replace(LINE_OPENING, (opening) => opening.replace(ODD_SPACE, " "))
}
