// What a name or a value gives away by itself. Where they stand in an entry is the concern of secrets.ts.

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`

/** These count at the end of a longer word too, as in PGPASSWORD. */
const ENDINGS = anyOf(`
  token secret passw(?:or)?d pass(?:phrase|code) (?:api|app|access|private|secret)_?keys? (?:api|access|auth)_tokens
  authorization authentication credentials? cookies? session_?id sessdata mnemonic
  密码 [密秘私]钥 令牌 口令 授权码`)
const WORDS = anyOf("key pwd (?:db)?pass pat auth bearer jwt sig signature ak sk")
/** Elsewhere in a name these mean other things, as in PW_BROWSER. */
const LAST_WORDS = anyOf("pw psw app_?code")
const CREDENTIAL = new RegExp(`(?:${ENDINGS}|(?:^|_)${WORDS})(?:_|$)|(?:^|_)${LAST_WORDS}$`)

const SWITCHING = anyOf("no skip disable enable require allow ignore max min")
const OTHER_KEYS = anyOf("project space issue sort primary partition routing cache idempotency public")
const SETTINGS = anyOf(`
  file path dir url uri endpoint host server domain port address type mode method provider name user username email
  header env environment prefix scopes? audience issuer client_id enabled required limit count ttl expiry timeout ms`)
const ABOUT_A_CREDENTIAL = new RegExp(`^${SWITCHING}_|(?:^|_)(?:${OTHER_KEYS}_key|${SETTINGS})$`)

/** These may be no credential, but often are. */
const SUGGESTIVE = new RegExp(
  `(?:^|_)${anyOf("pin otp totp salt nonce hmac creds? licen[cs]e sid ticket")}$|(?:^|(?:^|_)${anyOf("access invite invitation activation security verification login user api x")}_)code$|[验访]..?码$`,
)

const MORE_SETTINGS = anyOf(`
  level region zone location locale lang language tz timezone format encoding charset accept agent origin referer control
  transport protocol engine driver dialect browser platform os arch profile namespace context cluster database db schema
  table bucket index collection org organization owner repo repository branch tag tags image workspace project team tenant
  toolsets? tools? features? size bytes interval delay seconds date code symbols? theme title label root folder directory`)
const SETTING = new RegExp(`(?:^|_)${MORE_SETTINGS}$`)

const IDENTIFIER = new RegExp(`(?:^|_)${anyOf("ids? commit rev revision ref sha hash version model address")}$`)

/** `--apiKey`, `API_KEY` and `Api-Key` are all `api_key`. */
const snakeCase = (name: string): string =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .match(/[a-z]+|\p{sc=Han}+/gu)
    ?.join("_") ?? ""

export const mentionsCredential = (name: string): boolean => CREDENTIAL.test(snakeCase(name))

export function isCredentialName(name: string): boolean {
  const words = snakeCase(name)
  return CREDENTIAL.test(words) && !ABOUT_A_CREDENTIAL.test(words)
}

export const suggestsCredential = (name: string): boolean => SUGGESTIVE.test(snakeCase(name))

/** It says what its value is, and that is no credential. */
export const isSettingName = (name: string): boolean =>
  SETTING.test(snakeCase(name)) || ABOUT_A_CREDENTIAL.test(snakeCase(name))

/** Its value may look random, and is no secret. */
export const isIdentifierName = (name: string): boolean => IDENTIFIER.test(snakeCase(name))

const HARMLESS = [
  // A switch, or a way to log in.
  /^(?:true|false|on|off|yes|no|none|null|auto|enabled|disabled|oauth2?|basic|bearer|\d|\*+)?$/i,
  // A path.
  /^(?:~\/|\.\.?[\\/]|[A-Za-z]:[\\/]|\\\\\w|%\w+%[\\/]|\$[A-Z_]+\/|\/(?:Users|Library|Volumes|Applications)\/)/,
  /^\/[a-z.\p{sc=Han}][a-z\d._\p{sc=Han}-]*(?:\/|$)/u,
  /^[\p{L}\d./\\_-]+\.(?:json|pem|key|p12|txt|ya?ml|[cm]?js|py)$/u,
  // A variable of a shell or of another client.
  /^(?:\$[A-Z_]+\d?|\$env:\w+|%\w+%|\$?\{(?:file|command|config):.*\})$/,
  // A blank in a README's sample, which the user has yet to find and fill in.
  /^(?:<[\p{L} _-]+>|your(?:[ _-][a-z]+)+|[你您]的.*)$/iu,
]

/** A key in Base64 may begin with a slash, as a path does. */
const isBase64 = (value: string): boolean =>
  /^[A-Za-z\d+/]{20,}=*$/.test(value) &&
  (/\+.|=$/.test(value) ||
    value.split("/").some((part) => part.length >= 12 && /\d/.test(part) && /[a-z][A-Z].*[a-z][A-Z]/.test(part)))

/** Such a value is no secret, whatever it is called. */
export const isHarmless = (value: string): boolean => HARMLESS.some((form) => form.test(value)) && !isBase64(value)

/** More capitals than words in camel case have, and not all in one place. */
const hasScatteredCapitals = (text: string): boolean =>
  text.split(/[a-z][A-Z]/).length > 4 && 3 * text.replace(/[^A-Z]/g, "").length > text.length

export const looksRandom = (text: string): boolean =>
  /^[\w+=-]{24,}$/.test(text) &&
  /[A-Za-z\d]{16}/.test(text) &&
  /[A-Za-z]/.test(text) &&
  (/\d.*\d/.test(text) || hasScatteredCapitals(text))
