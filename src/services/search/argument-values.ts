import { PRODUCTS } from "./glossary.ts"

const HOST = String.raw`localhost|\d{1,3}(?:\.\d{1,3}){3}(?=[:/]\d)|(?:[a-z\d-]+\.)+(?:com|org|net|io|dev|ai|gov|edu|cn)`

/** At each place in a text, the first of these that matches wins. */
const PATTERNS = {
  quoted: String.raw`"[^"\n]*"|“[^”\n]*”|‘[^’\n]*’|「[^」\n]*」|《[^》\n]*》|\x60[^\x60\n]+\x60|(?<!\w)'[^'\n]*'(?!\w)|\{[^{}\n]*\}`,
  email: String.raw`(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+`,
  url: String.raw`(?:https?://|(?<![\w./-])(?:${HOST})\b)[!#-&*-;=?-~]*(?<![.,;:?!])`,
  // `Next.js` is a product, not a file.
  file: String.raw`(?<![\w./-])(?:(?:~|\.{1,2}|[a-z]:)?(?:[\\/][\w.-]*\w){2,}|[\w./-]*\w\w\.(?!js\b)[a-z][a-z\d]{1,3}\b)`,
  id: String.raw`(?<![\w-])(?:0x\w+|[\da-f]{8}-[\da-f-]{27}|(?=[a-z]*\d\d)[a-z\d]{6,})\b|\b\d+\b`,
}
const VALUE = new RegExp(
  Object.entries(PATTERNS)
    .map(([kind, pattern]) => `(?<${kind}>${pattern})`)
    .join("|"),
  "gi",
)
const SITE = /^(?:https?:\/\/)?(?:www\.)?([\w-]*)/i
const EXTENSION = /(?<=\.)\w+$/

export interface Separated {
  /** The request, with each value replaced by its kind, such as `url`, `email` or `file pdf`, or else by a space. */
  readonly prose: string
  /** What may still hint at a tool: quoted text, an id, the site of an address. */
  readonly hints: string
}

function separate({ 0: value, groups = {} }: RegExpExecArray): Separated {
  if (groups.email) return { prose: "email", hints: "" }
  if (groups.file) return { prose: `file ${EXTENSION.exec(value)?.[0] ?? ""}`, hints: "" }
  if (groups.url) {
    const site = SITE.exec(value)?.[1]?.toLowerCase() ?? ""
    return { prose: PRODUCTS.has(site) ? `url ${site}` : "url", hints: site }
  }
  const [inner] = groups.quoted ? value.slice(1, -1).matchAll(VALUE) : []
  return inner?.[0].length === value.length - 2 ? separate(inner) : { prose: "", hints: value }
}

/** Ids, paths, addresses, numbers and quoted names are a tool's arguments, and say little about which tool it is. */
export function separateValues(request: string): Separated {
  let prose = ""
  let hints = ""
  let end = 0
  for (const match of request.matchAll(VALUE)) {
    const value = separate(match)
    prose += `${request.slice(end, match.index)} ${value.prose} `
    hints += `${value.hints} `
    end = match.index + match[0].length
  }
  return { prose: prose + request.slice(end), hints }
}
