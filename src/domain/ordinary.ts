import { isHarmless, isIdentifierName, isSettingName, suggestsCredential } from "./credential-signs.ts"

// In doubt, a value is a secret. It is ordinary if it is made of words, numbers and abbreviations, as the names of
// packages, regions, models and files are, and nothing in its name or its flag says otherwise.

/** Nobody makes up a longer password, and no file or package has a longer name. */
const LONGEST_NAME = 1024

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i

/** What pins a package, an image or a repository: a version, a digest or a commit. */
const PIN = /@(?:[v^~]?\d+\.|sha256:).*$|(?:[@#]|:sha-)[\da-f]{7,40}$/

const API_VERSION = /^v\d+(?:p\d+)?(?:alpha|beta)\d*$/

/** Words that are known to end in a number. */
const NUMBERED =
  /^(?:python|sqlite|postgres|mysql|oracle|mongo|node|java|php|dotnet|windows|ubuntu|debian|centos|oauth|https?|latin|base|aarch|float|llama|qwen|gemma|gemini|claude|context|manylinux)\d+$/i

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0

/** A run of letters and digits that is no word, number or abbreviation. */
function isScrambled(run: string): boolean {
  if (run.length < 6 || API_VERSION.test(run) || NUMBERED.test(run)) return false
  const switches = count(run, /[a-z](?=\d)|\d(?=[a-z])/gi)
  return (
    switches >= (run.length >= 16 ? 2 : run.length >= 8 ? 3 : 4) ||
    (switches > 0 && /^(?:[\da-f]{8,}|[\dA-F]{8,})$/.test(run)) ||
    (count(run, /[a-z][A-Z]/g) >= 3 && 3 * count(run, /[A-Z]/g) > run.length) ||
    /[b-df-hj-np-tv-xz]{8}/i.test(run)
  )
}

const runsOf = (text: string): ReadonlyArray<string> => text.match(/[A-Za-z\d]+/g) ?? []

/** Such text is no name that a person chose. */
export const isOpaque = (text: string): boolean => UUID.test(text) || runsOf(text).some(isScrambled)

/** As people make up passwords: capitals with small letters and digits, or a sign among them. */
const isMadeUp = (text: string): boolean =>
  runsOf(text).some(
    (run) => run.length >= 6 && !NUMBERED.test(run) && [/[A-Z]/, /[a-z]/, /\d/].every((kind) => kind.test(run)),
  ) ||
  (/\d/.test(text) && /[A-Za-z\d](?:!(?!=)|[#$^&]|%(?![\dA-F]{2})|\*(?![./*]|$))|^[A-Z].*@/.test(text))

/** Under a name that says nothing, even these may be a password: `hunter2`, a code of digits, a row of words. */
const isWeakPassword = (text: string): boolean =>
  (/^[A-Za-z]{4,}[_.-]?\d{2,}$|^[A-Za-z]{5,}\d$|^\d{3,}[A-Za-z]{4,}$/.test(text) &&
    !NUMBERED.test(text) &&
    !/^[a-z]+-\d{2,4}$/.test(text)) ||
  (/^\d{6,}$/.test(text) && !/000$|^(?:19|20)\d{6}$/.test(text)) ||
  /^(?:[a-z]{4,}-){3,}[a-z]{4,}$/.test(text)

const FILE_OR_HOST = /\.[a-z]{1,8}\d?(?::\d+)?$/

/** `-p` is a port, a package, a path or Python's version; or a password. */
const NO_PASSWORD =
  /^(?:(?:[\d.]+:)?\d{1,5}(?:-\d+)?(?::\d{1,5}(?:-\d+)?)?(?:\/\w+)?|@?[a-z][\w.-]*(?:\/[\w.-]+)+|\d+\.[\d.]+)$/

/** `name` is the variable, header, flag or parameter that `value` belongs to; empty for an operand. */
export function isInDoubt(value: string, name: string): boolean {
  if (isHarmless(value) || isIdentifierName(name)) return false
  if (suggestsCredential(name)) return value.length >= 4
  if (value.length > LONGEST_NAME) return isOpaque(value)
  const text = value.replace(PIN, "")
  if (/^-p$/i.test(name) && text === value && !NO_PASSWORD.test(text) && !FILE_OR_HOST.test(text)) return true
  if (FILE_OR_HOST.test(text)) return false
  if (/[\\/]/.test(text)) return runsOf(text).some((run) => run.length >= 12 && isScrambled(run))
  if (isOpaque(text)) return true
  return !isSettingName(name) && (isMadeUp(text) || (name !== "" && isWeakPassword(text)))
}
