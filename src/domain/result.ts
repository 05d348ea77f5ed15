import * as Equal from "effect/Equal"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { JsonObject } from "./catalog.ts"

// A tool's result as the parts that there are to show, for the model, the command and the page alike.

export interface TextPart {
  readonly kind: "text"
  readonly text: string
}

export interface BinaryPart {
  /** An `image` is one that a browser and a model can show. */
  readonly kind: "image" | "audio" | "file"
  /** In canonical base64. */
  readonly data: string
  readonly mimeType: string
  readonly uri?: string | undefined
}

export type Part = TextPart | BinaryPart

const SHOWN_IMAGES = /^image\/(?:png|jpeg|webp|gif)$/
const BASE64 = /^[A-Za-z\d+/]*$/

const text = (value: unknown): TextPart => ({
  kind: "text",
  text: Predicate.isString(value) ? value : JSON.stringify(value),
})

const stringOf = (value: unknown): string | undefined => (Predicate.isString(value) && value ? value : undefined)

/** Servers send base64 in lines, unpadded, in the URL alphabet, or as a data URL. */
function canonicalBase64(given: unknown): string | undefined {
  if (!Predicate.isString(given)) return undefined
  const digits = given
    .replace(/^data:[^,]*,|[\s=]/g, "")
    .replaceAll("-", "+")
    .replaceAll("_", "/")
  return BASE64.test(digits) && digits.length % 4 !== 1
    ? digits.padEnd(Math.ceil(digits.length / 4) * 4, "=")
    : undefined
}

function binary(block: JsonObject, given: unknown, { mimeType, uri }: JsonObject): Part {
  const data = canonicalBase64(given)
  if (data === undefined) return text(block)
  const type = (stringOf(mimeType) ?? "application/octet-stream").toLowerCase().replace(/^image\/jpg$/, "image/jpeg")
  const kind = type.startsWith("audio/")
    ? "audio"
    : block["type"] === "image" && SHOWN_IMAGES.test(type)
      ? "image"
      : "file"
  return { kind, data, mimeType: type, uri: stringOf(uri) }
}

const facts = (...values: ReadonlyArray<unknown>): string => values.flatMap((value) => stringOf(value) ?? []).join(", ")

function partOf(block: unknown): Part {
  if (!Predicate.isObject(block)) return text(block)
  const { type, resource, name, uri, mimeType, description } = block
  if (type === "text" && "text" in block) return text(block["text"])
  if (type === "image" || type === "audio") return binary(block, block["data"], block)
  if (type === "resource_link") {
    const about = facts(mimeType, description)
    return text(`Resource link: ${facts(name ?? uri)} (${facts(uri)})${about && `: ${about}`}`)
  }
  if (type !== "resource" || !Predicate.isObject(resource)) return text(block)
  if (stringOf(resource["blob"])) return binary(block, resource["blob"], resource)
  return text(`Resource ${facts(resource["uri"], resource["mimeType"])}:\n${text(resource["text"] ?? "").text}`)
}

const parseJson = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Unknown))

/** Structured content must be an object, so servers wrap anything else in one with a single key, such as `result`. */
function withUnwrapped(structured: unknown): ReadonlyArray<unknown> {
  const values = Predicate.isObject(structured) ? Object.values(structured) : []
  return values.length === 1 ? [structured, ...values] : [structured]
}

function isHeldBy(blocks: ReadonlyArray<unknown>, texts: ReadonlyArray<string>, structured: unknown): boolean {
  const whole = texts.join("\n")
  if ([undefined, 2].some((indent) => whole.includes(JSON.stringify(structured, undefined, indent)))) return true
  const parsed = texts.map((each) => Option.getOrElse(parseJson(each), () => each))
  const shown = [whole, texts, parsed, blocks, ...texts, ...parsed, ...blocks]
  return withUnwrapped(structured).some((value) => shown.some((other) => Equal.equals(value, other)))
}

/** All that a result holds. A block that we do not know is given as its JSON. */
export function partsOf({ content, structuredContent, toolResult }: JsonObject): ReadonlyArray<Part> {
  // `toolResult` is from the protocol's first draft.
  const blocks: ReadonlyArray<unknown> = [content ?? (toolResult === undefined ? [] : [toolResult])].flat()
  const parts = blocks.map(partOf)
  const texts = parts.flatMap((part) => (part.kind === "text" ? [part.text] : []))
  const isNews = Predicate.isNotNullish(structuredContent) && !isHeldBy(blocks, texts, structuredContent)
  return isNews ? [...parts, text(structuredContent)] : parts
}
