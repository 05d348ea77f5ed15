import { distance } from "fastest-levenshtein"
import { OAuthSettings, Options, Reconnect, RemoteConfig, StdioConfig, ToolRules } from "../../../domain/entry.ts"
import type { Reason } from "../../../domain/reason.ts"
import { fieldReason } from "../../../domain/reasons/field.ts"
import {
  type Fields,
  fieldsOf,
  isFilled,
  isMapping,
  type Mapping,
  plainKey,
  type Property,
  SYNONYMS,
} from "./fields.ts"
import { saysNo, saysYes } from "./values.ts"

/** A key that was probably meant to be another. */
export interface Slip extends Property {
  readonly meant: string | undefined
  readonly reason: Reason
  /** Ignoring it would leave open what the user meant to restrict, so the entry must not run. */
  readonly stops: boolean
}

interface Vocabulary {
  /** The keys that are read, by their plain spelling. */
  readonly words: ReadonlyMap<string, string>
  /** Words that people reach for instead, however far their spelling is. */
  readonly guesses: ReadonlyMap<string, string>
  /** Other clients' keys that are close to one of `words`. */
  readonly foreign: ReadonlySet<string>
}

const split = (text: string): ReadonlyArray<string> => text.trim().split(/\s+/)

export const vocabulary = (
  words: ReadonlyArray<string>,
  guesses: Record<string, string> = {},
  foreign: string = "",
): Vocabulary => ({
  words: new Map(words.map((word) => [plainKey(word), word])),
  guesses: new Map(Object.entries(guesses).flatMap(([meant, typed]) => split(typed).map((each) => [each, meant]))),
  foreign: new Set(split(foreign)),
})

const ENTRY = vocabulary(
  [
    ...Object.keys({ ...StdioConfig.fields, ...RemoteConfig.fields, ...Options.fields }),
    ...split(`docs config serverName timeout includeTools excludeTools scopes env_vars env_http_headers
      bearer_token_env_var bearer_token oauth_resource tool_timeout_sec startup_timeout_sec default_tools_approval_mode`),
    ...SYNONYMS.keys(),
  ],
  {
    command: "cmd",
    args: "arguments argv",
    env: "environmentvariables",
    toolCallTimeoutMs: "timeoutms tooltimeout tooltimeoutms calltimeout calltimeoutms",
    "tools.allow": "allowtools toolsallow tools.allow",
    "tools.deny": "denytools deniedtools disallowedtools toolsdeny tools.deny",
    "tools.ask": "asktools toolsask tools.ask",
    "tools.approve": "approve tools.approve",
    "tools.pin": "pin tools.pin",
  },
  "auth code comment model node requires shell",
)
const RULE_NAMES = Object.keys(ToolRules.fields)
const RULES = vocabulary(RULE_NAMES, { allow: "allowed include", deny: "denied exclude block blocked" })
const ONE_TOOL = vocabulary(["approval_mode", "enabled"])
const OAUTH = vocabulary(
  [...Object.keys(OAuthSettings.fields), "scope", "enabled", "callbackPort"],
  {
    grant: "granttype",
  },
  "callbackurl",
)
const RECONNECT = vocabulary(Object.keys(Reconnect.fields), { maxAttempts: "attempts maxretries retries" })

function isSwapped(typed: string, word: string): boolean {
  const at = Array.from(word).findIndex((letter, index) => letter !== typed[index])
  return typed === word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2)
}

/** The word that an unknown key is one slip away from, or two if the word is long. */
function meantBy(key: string, { words, guesses, foreign }: Vocabulary): string | undefined {
  const typed = plainKey(key)
  // `//env` and `#env` are how people switch a key off where comments are not allowed.
  if (words.has(typed) || foreign.has(typed) || /^[/#$]/.test(typed)) return undefined
  const within = (edits: number, shortest: number) =>
    [...words].find(
      ([word]) =>
        word.length >= shortest &&
        Math.abs(word.length - typed.length) <= edits &&
        (distance(typed, word) <= edits || isSwapped(typed, word)),
    )?.[1]
  return guesses.get(typed) ?? within(1, 0) ?? within(2, 7)
}

/** Whether this value of this field holds anything back. */
function restricts(field: string, value: unknown): boolean {
  const plain = plainKey(field)
  if (/^(?:disabled|required)$/.test(plain)) return !saysNo(value)
  if (/^(?:enabled|isactive|subagents)$/.test(plain)) return !saysYes(value)
  if (plain === "share") return value === "conversation"
  // A row's `config` holds all of its fields.
  return /tools$|^tools\.(?:allow|deny|ask)$|approvalmode$|^scopes?$|^config$/.test(plain)
}

export const propertiesOf = (parent: Mapping): ReadonlyArray<Property> =>
  Object.entries(parent).map(([key, value]) => ({ parent, key, value }))

export function nearMisses(properties: ReadonlyArray<Property>, known: Vocabulary, under = ""): ReadonlyArray<Slip> {
  return properties.flatMap((property) => {
    const meant = meantBy(property.key, known)
    if (meant === undefined) return []
    const stops = isFilled(property) && restricts(meant, property.value)
    return {
      ...property,
      meant,
      stops,
      reason: fieldReason(stops ? "unsafeNearMiss" : "nearMiss", under + property.key, meant),
    }
  })
}

/** Under `tools`, every key is a rule, or a table of Codex's for one tool. */
function ruleSlips(rules: Mapping, under: string): ReadonlyArray<Slip> {
  return propertiesOf(rules).flatMap((property) => {
    const { key, value } = property
    if (isMapping(value)) return nearMisses(propertiesOf(value), ONE_TOOL, `${under}${key}.`)
    if (RULES.words.has(plainKey(key))) return []
    const meant = meantBy(key, RULES)
    return { ...property, meant, stops: true, reason: fieldReason("unknownRule", under + key, RULE_NAMES, meant) }
  })
}

const listsTools = ({ value }: Property): boolean =>
  (typeof value === "string" || Array.isArray(value)) && value.length > 0

const misplacedRules = (fields: Fields): ReadonlyArray<Slip> =>
  ["allow", "deny", "ask"].flatMap((rule) =>
    (fields.get(rule) ?? []).filter(listsTools).map((property) => ({
      ...property,
      meant: `tools.${rule}`,
      stops: true,
      reason: fieldReason("misplacedRule", rule),
    })),
  )

/** The slips in one entry, at any depth. Those that stop it come first. */
export function slipsOf(raw: unknown): ReadonlyArray<Slip> {
  if (!isMapping(raw)) return []
  const fields = fieldsOf(raw)
  const inside = (field: string, find: (parent: Mapping, under: string) => ReadonlyArray<Slip>) =>
    (fields.get(field) ?? []).flatMap(({ key, value }) => (isMapping(value) ? find(value, `${key}.`) : []))
  const against = (known: Vocabulary) => (parent: Mapping, under: string) =>
    nearMisses(propertiesOf(parent), known, under)
  const unknown = [...fields].flatMap(([field, properties]) => (ENTRY.words.has(field) ? [] : properties))
  return [
    ...nearMisses(unknown, ENTRY),
    ...misplacedRules(fields),
    ...inside("tools", ruleSlips),
    ...inside("oauth", against(OAUTH)),
    ...inside("auth", against(OAUTH)),
    ...inside("reconnect", against(RECONNECT)),
  ].sort((a, b) => Number(b.stops) - Number(a.stops))
}
