import * as Predicate from "effect/Predicate"
import { isRawNumber } from "../../domain/arguments.ts"
import type { JsonObject } from "../../domain/catalog.ts"
import { isCredentialName, isIdentifierName, looksRandom } from "../../domain/credential-signs.ts"
import { replaceAfterFlags, replaceInText } from "../../domain/secret-forms.ts"
import { MASK, maskSecrets } from "../../domain/secrets.ts"

/** In characters: about so many for all of a call's arguments, and so many for one text. */
const ROOM = 8000
const LONGEST_TEXT = 1000
const LONGEST_NAME = 100
const MAX_DEPTH = 20

/** A text is redacted this far past its cut, so that a secret which the cut would split is still recognised. */
const OVERLAP = 4096

/** An object such as `{name: "Password", value: "…"}` names its value in another field. */
const LABELS = ["name", "key", "label", "field", "header", "element", "selector"]
const LABELLED = /^(?:value|text)$/i

/** It looks random, and says where a payment went. A wallet's key is longer. */
const WALLET_ADDRESS = /^0x[\da-f]{40}$/i

/** Its path may hold a key, as a webhook's does. */
const URL_ALONE = /^https?:\/\/\S+$/i

/** A number or a short word has none of the forms of a credential. Most values are such, and are spared the search. */
const PLAIN = /^(?:[^\s:=]{0,12}|[\d.e+-]+)$/

function redacted(text: string, secrets: ReadonlyArray<string>): string {
  const hide = (given: string): string => secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), given)
  if (PLAIN.test(text)) return hide(text)
  const known = hide(URL_ALONE.test(text) ? maskSecrets({ url: text }).url : text)
  return replaceAfterFlags(
    replaceInText(known, () => MASK),
    () => MASK,
  )
}

const isContainer = (value: unknown): boolean => Predicate.isObjectOrArray(value) && !isRawNumber(value)

/** The smallest are kept first, so that a long note does not push out a price. */
const weightOf = (value: unknown): number =>
  Predicate.isString(value) ? value.length : isContainer(value) ? Number.MAX_SAFE_INTEGER : 0

const isSecretBySchema = (schema: unknown): boolean =>
  Predicate.isObject(schema) && (schema["format"] === "password" || schema["writeOnly"] === true)

const partOf = (schema: unknown, key: string): unknown => (Predicate.hasProperty(schema, key) ? schema[key] : undefined)

/** A call's arguments as the history keeps them: JSON text with no secrets, of a bounded length. */
export function keptArguments(
  args: JsonObject,
  inputSchema: JsonObject,
  secrets: ReadonlyArray<string>,
): { readonly arguments: string; readonly shortened: true | undefined } {
  let left = ROOM
  let shortened: true | undefined
  // The items of a list repeat their names.
  const judged = new Map<string, boolean>()

  function isSecretName(name: string): boolean {
    const isSecret = judged.get(name) ?? isCredentialName(name)
    judged.set(name, isSecret)
    return isSecret
  }

  function omitted(note: string): string {
    shortened = true
    return `…[${note}]`
  }

  function keepText(text: string, name: string, longest: number): string {
    const head = text.slice(0, longest + OVERLAP)
    if (looksRandom(head) && !isIdentifierName(name) && !WALLET_ADDRESS.test(head)) return MASK
    const safe = redacted(head, secrets)
    const end = Math.min(longest, head === text ? safe.length : Math.max(0, safe.length - OVERLAP))
    const kept = end === safe.length ? safe : safe.slice(0, end).toWellFormed() + omitted(`${text.length} characters`)
    left -= JSON.stringify(kept).length
    return kept
  }

  function keepItems(items: ReadonlyArray<unknown>, name: string, schema: unknown, depth: number): unknown {
    const kept: Array<unknown> = []
    for (const [at, item] of items.entries()) {
      if (left <= 0) return [...kept, omitted(`${items.length - at} more`)]
      // As in ["--password", "…"] and ["Authorization", "…"].
      const before = items[at - 1]
      const isLabel = Predicate.isString(before) && /^[\w-]{2,64}$/.test(before)
      const isLabelled = isLabel && (before.startsWith("-") || items.length === 2) && isSecretName(before)
      kept.push(keep(item, isLabelled ? before : name, partOf(schema, "items"), depth))
    }
    return kept
  }

  function keepFields(object: JsonObject, schema: unknown, depth: number): JsonObject {
    const label = LABELS.map((field) => object[field])
      .filter(Predicate.isString)
      .find((text) => isCredentialName(text.slice(0, LONGEST_NAME)))
    const names = Object.keys(object)
    const kept = new Map<string, readonly [string, unknown]>()
    for (const name of names.toSorted((a, b) => weightOf(object[a]) - weightOf(object[b]))) {
      if (left <= 0) break
      const calledBy = (label && LABELLED.test(name) ? label : name).slice(0, LONGEST_NAME)
      const value = keep(object[name], calledBy, partOf(partOf(schema, "properties"), name), depth)
      kept.set(name, [keepText(name, "id", LONGEST_NAME), value])
    }
    const rest = names.length > kept.size ? [["…", omitted(`${names.length - kept.size} more`)]] : []
    return Object.fromEntries([...names.map((name) => kept.get(name)).filter(Predicate.isNotUndefined), ...rest])
  }

  function keep(value: unknown, name: string, schema: unknown, depth: number): unknown {
    left -= 5
    if (Predicate.isNullish(value) || Predicate.isBoolean(value)) return value
    if (isSecretName(name) || isSecretBySchema(schema)) return MASK
    if (Predicate.isString(value)) return keepText(value, name, LONGEST_TEXT)
    if (!isContainer(value)) {
      const digits = JSON.stringify(value)
      const kept = keepText(digits, name, LONGEST_TEXT)
      return kept === digits ? value : kept
    }
    if (depth > MAX_DEPTH) return omitted("nested too deeply")
    if (Array.isArray(value)) return keepItems(value, name, schema, depth + 1)
    return Predicate.isObject(value) ? keepFields(value, schema, depth + 1) : value
  }

  const text = JSON.stringify(keepFields(args, inputSchema, 0))
  return { arguments: text, shortened }
}
