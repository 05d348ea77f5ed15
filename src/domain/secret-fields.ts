import {
  isCredentialName,
  isHarmless,
  isIdentifierName,
  looksRandom,
  mentionsCredential,
  suggestsCredential,
} from "./credential-signs.ts"
import type { EntryConfig } from "./entry.ts"
import { isInDoubt, isOpaque } from "./ordinary.ts"
import { MASK, replaceAfterFlags, replaceInText, type ReplaceSecret, SCHEME } from "./secret-forms.ts"
import { type Field, hasPlaceholder, mapDefaults, mapLiterals } from "./variables.ts"

// Where the secrets are in one field of an entry: an address, an argument, a variable or a header.

const URL_IN_TEXT = /\b(?!file:|sqlite:)[a-z][a-z\d+]{1,20}:\/\/[^\s"'`|<>]+/g
/** A user's name with no password, a segment of the path, or a parameter or fragment with any name. */
const URL_PART = /(?<=:\/\/)[^/:@]{1,256}(?=@)|(?<=[^/]\/)[^/?#]+|(?<=[?&#;])(?:([\w.-]{1,128})=)?[^&#;=]+=*/g

/** Hosted servers often carry their key in the address. The host is never hidden. */
function replaceInUrl(url: string, replace: ReplaceSecret): string {
  const isCommit = (word: string): boolean => /^(?:git\+)?https?:\/\/[^/]*git/.test(url) && /^[\da-f]{7,40}$/.test(word)
  const queryAt = url.search(/[?#]|$/)
  return url.replace(URL_PART, (part, name: string | undefined, at: number) => {
    const label = name === undefined ? "" : `${name}=`
    const value = part.slice(label.length)
    // An encoded comma or letter would otherwise read as digits in a word.
    const text = value.replace(/(?:%[\dA-F]{2})+/gi, (encoded) =>
      /%[89A-F]|%2[0C]|%3A/i.test(encoded) ? "," : decodeURIComponent(encoded),
    )
    if (at > queryAt)
      return label + (isInDoubt(text, name ?? "") && !isCommit(value) ? replace(value, name ?? "key") : value)
    return !isCommit(value) && (looksRandom(value) || isInDoubt(text, "")) ? replace(value, "key") : part
  })
}

/** Text with several values in it, such as a script, JSON or `a=1;b=2`. */
const SEVERAL = /[\s"'{};]|^[\w.-]+=[^=]|:\/\//
const WORD = /(?<![\w+./\\@#:-])(?:([\w-]+)(?:=|["']?: ?)["']?)?([\w+-]{10,}=*)(?![\w+./\\@:=-])/g

function replaceInDoubt(text: string, name: string, replace: ReplaceSecret): string {
  if (!SEVERAL.test(text) && !hasPlaceholder(text) && !text.includes(MASK))
    return isInDoubt(text, name) ? replace(text, name || "value") : text
  // An address that a variable begins or divides is judged piece by piece.
  const isAddress = /^[^\s"']*(?::\/\/|\}\/)[^\s"']*$/.test(text)
  const inWords = (part: string): string =>
    part.replace(WORD, (whole, label: string | undefined, word: string) =>
      isOpaque(word) && !isIdentifierName(label ?? name)
        ? whole.slice(0, -word.length) + replace(word, label ?? "value")
        : whole,
    )
  return mapLiterals(text, (part) => {
    if (isAddress && /^[/?&]/.test(part)) return replaceInUrl(`x://h${part}`, replace).slice(5)
    const urls = part.match(URL_IN_TEXT) ?? []
    return part
      .split(URL_IN_TEXT)
      .map((rest, at) => inWords(rest) + replaceInUrl(urls[at] ?? "", replace))
      .join("")
  })
}

/** `name` is the variable, header or flag that `text` is the value of. */
function replaceInValue(text: string, name: string, kind: Field["kind"], replace: ReplaceSecret): string {
  const scheme = SCHEME.exec(text)?.[0] ?? ""
  const value = text.slice(scheme.length)
  const isUrl = /^https?:\/\//i.test(text)
  const byName = isUrl ? /webhook(?:.?url)?$/i.test(name) : isCredentialName(name)
  const byScheme = scheme !== "" && (kind === "header" || mentionsCredential(name))
  const byForm = looksRandom(value) && kind !== "oauth" && !isIdentifierName(name)
  const isPhrase = /\s/.test(value) && suggestsCredential(name)
  if ((byName || byScheme || byForm || isPhrase) && !hasPlaceholder(value) && !isHarmless(value))
    return scheme + replace(value, byName || isPhrase ? name : "token")
  const rest = mapDefaults(replaceInText(text, replace), (fallback, variable) =>
    replaceInValue(fallback, byName ? name : variable, kind, replace),
  )
  return kind === "oauth" ? rest : replaceInDoubt(rest, name, replace)
}

const BEFORE_A_SCRIPT = /^(?:-[a-z]?[ce]|--eval|--call|-command|\/[ck])$/i
const CODE = /[`|<>()\s]|\$[A-Z_]{2}/
const SHELL_SYNTAX = /`|\$\(|\s[|&;]|[|&]\s/

/** Whoever approves an entry has to see what it would run, so code is never taken for a secret. */
const sparing =
  (code: RegExp, replace: ReplaceSecret): ReplaceSecret =>
  (secret, hint) =>
    code.test(secret) ? secret : replace(secret, hint)

/** Not a version such as `==2`, a list of fields, or a variable with the command that it is set for. */
const ONE_VARIABLE = /^([A-Z][A-Z\d_]*)=(?!=|.*[;&]\w+=)(?=\S+$)/

const isFlag = (word: string): boolean => /^-[\w-]+$/.test(word)

/** The start of an argument that names its own value: `--name=`, or a header or a variable after its flag. */
function labelOf(text: string, previous: string): RegExpExecArray | null {
  if (/^(?:-H|--headers?)$/.test(previous)) return /^([\w-]+): */.exec(text)
  // `-e` sets a variable for docker, and runs code for node.
  if (/^(?:-e|--env)$/.test(previous)) return /^(\w+)=(?!.*\w\(.*\))/s.exec(text)
  const variable = /^(?:--env=|-e=?)(\w+)=/.exec(text) ?? (hasPlaceholder(text) ? null : ONE_VARIABLE.exec(text))
  const isOwnName = !BEFORE_A_SCRIPT.test(previous) && !(isFlag(previous) && isCredentialName(previous))
  return isOwnName && isCredentialName(variable?.[1] ?? "") ? variable : /^(-[\w.-]+)=/.exec(text)
}

/** What follows these is an operand, and not their value. */
const TAKES_NO_VALUE = /^-(?:[yitm]|it|-(?:yes|rm|init|stdio|quiet))$/

/** The name that a field's value stands under, and the part of the text that gives it. */
export function labelled(text: string, { kind, key }: Field): { readonly label: string; readonly name: string } {
  if (kind !== "arg") return { label: "", name: kind === "url" ? "" : key }
  const isValue = isFlag(key) && !TAKES_NO_VALUE.test(key) && !/^-(?:-|\D*$|[a-z]\d+$|.*=)/.test(text)
  const [label = "", name = isValue ? key : ""] = labelOf(text, key) ?? []
  return { label, name }
}

/** `-pSecret1`, as MySQL takes it, and `user:secret` after `-u` or before a host. */
const JOINED_PASSWORD =
  /(?<=^-p)(?=.*[A-Z\d])(?![\d:]+$)[^\s=]{5,}$|(?<=^[\w.-]+:)(?!\/\/)[^\s@/]+(?=@(?!sha256:)[\w.-]+(?:[:/]|$))/
const AFTER_USER = /(?<=^[\w.@-]+:)(?!\d+$|\/\/)\S+$/

function replaceInArgument(text: string, field: Field, replace: ReplaceSecret): string {
  const { label, name } = labelled(text, field)
  const unlessCode = sparing(!label && BEFORE_A_SCRIPT.test(field.key) ? CODE : SHELL_SYNTAX, replace)
  const joined = (/^(?:-u|--user|--auth)$/.test(name) && !isCredentialName(name) ? AFTER_USER : JOINED_PASSWORD).exec(
    text,
  )
  if (
    joined &&
    !label &&
    !isCredentialName(name) &&
    !hasPlaceholder(text) &&
    !isHarmless(joined[0]) &&
    !/^(?:npm|jsr):/.test(text)
  )
    return text.slice(0, joined.index) + unlessCode(joined[0], "password") + text.slice(joined.index + joined[0].length)
  if (!label && !name && isFlag(text)) return text
  const value = replaceInValue(text.slice(label.length), name, label.includes(":") ? "header" : "arg", unlessCode)
  return label + replaceAfterFlags(value, unlessCode)
}

const LAUNCHER = /(?:^|[\\/])(?:npx|pnpx|bunx|uvx|pipx|npm|pnpm|yarn|uv|cargo)(?:\.\w+)?$/i
const BEFORE_A_PACKAGE = /^(?:-p|--package|--from|--with|--spec|--python)$/
const PACKAGE = /^(?:@[\w.-]+\/)?[A-Za-z\d][\w.-]*(?:\[[\w,-]+\])?(?:(?:@|[=<>~]=)[\w.^~*-]+)?$/

/** The arguments that name what a launcher such as npx is to run. Whoever approves the entry has to see them. */
export function packagesOf(config: EntryConfig): ReadonlySet<number> {
  const found = new Set<number>()
  const words = "command" in config ? [config.command, ...(config.args ?? [])] : []
  const launcher = words.slice(0, 3).findIndex((word) => LAUNCHER.test(word))
  for (let at = launcher + 1; launcher >= 0 && at < words.length; at++) {
    const [previous = "", word = ""] = words.slice(at - 1, at + 1)
    if (word.startsWith("-") || /^(?:run|tool|exec|dlx|x)$/.test(word)) continue
    const isOperand = !previous.startsWith("-") || TAKES_NO_VALUE.test(previous)
    if ((isOperand || BEFORE_A_PACKAGE.test(previous)) && PACKAGE.test(word)) found.add(at - 1)
    if (isOperand) break
  }
  return found
}

export function replaceInField(text: string, field: Field, replace: ReplaceSecret): string {
  const { kind, key } = field
  if (kind === "path") return text
  if (kind === "command") return replaceInText(text, sparing(CODE, replace))
  return kind === "arg" ? replaceInArgument(text, field, replace) : replaceInValue(text, key, kind, replace)
}
