import { isCredentialName, isHarmless } from "./credential-signs.ts"
import { mapLiterals } from "./variables.ts"

// Credentials in free text, where only their form gives them away.

export const MASK = "***"

/** `hint` is the name that the secret stood under, if any. */
export type ReplaceSecret = (secret: string, hint: string) => string

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=\\]+-----END [A-Z ]{0,20}PRIVATE KEY-----/g
/** A port ends the host, whatever `@` follows it. */
const URL_PASSWORD =
  /(?<=:\/\/[^\s/:@[]{0,128}:)(?!\d*\/|(?<=https?:\/\/[^:]*:)\d*[?#\\])(?:[^\s/]+|[^\s@"',]{1,128})(?=@)/gi
const URL_TOKEN = /(?<=:\/\/)[\w-]{20,}(?=@)/g
/** As Go's MySQL driver and Oracle's JDBC driver spell it. */
const DSN_PASSWORD = /(?<=\w:)[^\s:]{1,128}(?=@(?:tcp|unix)\()|(?<=:thin:\w{1,128}\/)[^\s@]+(?=@)/g
/** In `Server=db;Password=two words;`, only a semicolon ends it. */
const FIELD_PASSWORD =
  /(?<==[^;=\n]{0,256}; ?(?:password|pwd)=)[^;"'\n]{0,255}[^;"'\s\\]|(?<=^(?:password|pwd)=)[^;"'\n]+(?=; ?[\w ]+=)/gi
export const SCHEME = /^(?:Bearer|Basic|Token|Bot|ApiKey) +/i
const BEARER = /(?<=\bBearer )[\w.~+/=-]{8,}/g
const WELL_KNOWN =
  /\b(?:(?:sk|pk|rk)[-_](?=[\w-]{0,64}\d)[\w-]{16,}|(?:gh[pousr]|github_pat|hf|ntn)_\w{16,}|(?:xox[a-z]|glpat|tvly)-[\w-]{10,}|AKIA[A-Z\d]{16}|(?:AIza|\d{8,10}:AA)[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+)/g

/** JSON inside JSON has its quotes escaped. */
const QUOTE = String.raw`(?:\\{0,3}["'])?`
/** The colon in `http://auth:8080`, `acme/auth:edge` or `auth:1.2` assigns nothing. */
const COLON = String.raw`(?<!\S\/[\w.-]{1,128}):(?!latest\b|v?\d+\.\d+\b)|:(?=[\s"'])`

/** Captures a name, and ends where its value begins. */
const named = (name: string, separator: string): RegExp =>
  new RegExp(String.raw`(?<![\w-])(${name})${separator}${QUOTE}(?:(?:Bearer|Basic|Token) +)?`, "giu")
const ASSIGNED = named(String.raw`[\w-]{2,64}|\p{sc=Han}{2}`, String.raw`${QUOTE}\s{0,3}(?:=(?!=)|${COLON})\s{0,3}`)
const AFTER_FLAG = named(String.raw`--[\w-]{2,64}`, " +(?![ -])")
/** Up to the closing quote, or else to the end of the word. */
const VALUE = /(?<=")[^"\n]{0,255}[^"\n\\](?=\\*")|(?<=')[^'\n]{1,256}(?=')|[^\s&"',;]*[^\s&"',;\\]/y

function replaceNamed(text: string, pattern: RegExp, replace: ReplaceSecret): string {
  let result = ""
  let from = 0
  for (const { 0: head, 1: name = "", index } of text.matchAll(pattern)) {
    if (index < from || !isCredentialName(name)) continue
    VALUE.lastIndex = index + head.length
    const [value = ""] = VALUE.exec(text) ?? []
    if (isHarmless(value) || SCHEME.test(`${value} `)) continue
    result += text.slice(from, index) + head + replace(value, name)
    from = index + head.length + value.length
  }
  return result + text.slice(from)
}

/** Finds credentials in free text by their form: in a URL, after a telling name, or with a known prefix. */
export function replaceInText(text: string, replace: ReplaceSecret): string {
  const by = (pattern: RegExp, hint: string) => (part: string) =>
    part.replace(pattern, (secret) => (isHarmless(secret) ? secret : replace(secret, hint)))
  const passes = [
    by(PRIVATE_KEY, "key"),
    by(URL_PASSWORD, "password"),
    by(URL_TOKEN, "token"),
    by(DSN_PASSWORD, "password"),
    by(FIELD_PASSWORD, "password"),
    (part: string) => replaceNamed(part, ASSIGNED, replace),
    by(BEARER, "token"),
    by(WELL_KNOWN, "token"),
  ]
  return passes.reduce((current, pass) => mapLiterals(current, pass), text)
}

/** In a command line that is one argument, as after `sh -c`. */
export const replaceAfterFlags = (text: string, replace: ReplaceSecret): string =>
  mapLiterals(text, (part) => replaceNamed(part, AFTER_FLAG, replace))
