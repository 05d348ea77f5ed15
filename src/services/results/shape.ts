import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { JsonObject, ResourceContent } from "../../domain/catalog.ts"
import { type BinaryPart, type Part, partsOf } from "../../domain/result.ts"
import { extensionOf, saveResult } from "./result-files.ts"

/** The host's `read` tool cuts a line at 2,000 characters. */
const LONG_LINE = /[^\n]{2001,}/g
const LINE_PIECE = /[^]{1,1000}/gu

/** Room for the note that says where the rest is. */
const NOTE_BYTES = 600

export interface Shaping {
  /** How much text the reader gets at once. */
  readonly maxBytes: number
  readonly showsImages: boolean
}

/** The longest beginning of a text that fits, with no character cut in two. */
export const clip = (text: string, maxBytes: number): string =>
  new TextDecoder().decode(Buffer.from(text).subarray(0, Math.max(0, maxBytes)), { stream: true })

const asFile = Effect.fnUntraced(function* (part: BinaryPart) {
  const bytes = Buffer.from(part.data, "base64")
  const what = [part.uri, part.mimeType, `${bytes.length} bytes`].filter(Boolean).join(", ")
  // The call has run, so a full disk must not make an error of its result.
  const text = yield* Effect.match(saveResult(bytes, yield* extensionOf(part)), {
    onSuccess: (file) => `[Saved to ${file} (${what})]`,
    onFailure: ({ reason }) => `[A file (${what}) could not be saved: ${reason.en}]`,
  })
  return { kind: "text", text } as const
})

/** The beginning of a long text, and where to read on. If the rest cannot be saved, the text stays whole. */
const firstPage = Effect.fnUntraced(function* (text: string, maxBytes: number) {
  const head = clip(text, Math.max(maxBytes - NOTE_BYTES, maxBytes / 2))
  const readable = (some: string): string =>
    some.replace(LONG_LINE, (line) => line.match(LINE_PIECE)?.join("\n") ?? line)
  const paged = readable(text)
  const file = yield* saveResult(paged, "txt")
  const exact =
    paged === text ? "" : ` Long lines are broken there; the exact text is in ${yield* saveResult(text, "txt")}`
  const line = head.split("\n").length + (readable(head).length - head.length)
  const left = Buffer.byteLength(text) - Buffer.byteLength(head)
  return `${head}\n[${left} more bytes are not shown. The whole result is in ${file} (read on from line ${line}).${exact}]`
})

const bounded = (text: string, maxBytes: number) =>
  Buffer.byteLength(text) <= maxBytes
    ? Effect.succeed(text)
    : Effect.orElseSucceed(firstPage(text, maxBytes), () => text)

/** A result as text and images alone: whatever else it holds is saved to a file, and named in the text. */
export const readableParts = Effect.fnUntraced(function* (result: JsonObject, { maxBytes, showsImages }: Shaping) {
  const parts: Array<Part> = []
  for (const part of partsOf(result)) {
    parts.push(part.kind === "text" || (part.kind === "image" && showsImages) ? part : yield* asFile(part))
  }
  const text = parts.flatMap((part) => (part.kind === "text" ? [part.text] : [])).join("\n")
  if (Buffer.byteLength(text) <= maxBytes) return parts
  const page: Part = { kind: "text", text: yield* bounded(text, maxBytes) }
  return [page, ...parts.filter(({ kind }) => kind === "image")]
})

/** The result to hand to the official client, which would drop all but text and images, and images in an error. */
export const resultForModel = Effect.fnUntraced(function* (result: JsonObject, maxBytes: number) {
  const { isError, structuredContent } = result
  const parts = yield* readableParts(result, { maxBytes, showsImages: isError !== true })
  const content = parts.map((part) =>
    part.kind === "text"
      ? { type: "text", text: part.text }
      : { type: "image", data: part.data, mimeType: part.mimeType },
  )
  return {
    content,
    ...(isError === true && { isError }),
    ...(Predicate.isObject(structuredContent) && { structuredContent }),
  }
})

/** A resource as the model gets it. It stands inside JSON, whose escapes take room too. */
export const readableContents = (contents: ReadonlyArray<ResourceContent>, maxBytes: number) =>
  Effect.forEach(contents, ({ blob, text = "", ...about }) => {
    const file = {
      kind: "file",
      data: blob ?? "",
      uri: about.uri,
      mimeType: about.mimeType ?? "application/octet-stream",
    } as const
    const readable = blob
      ? Effect.map(asFile(file), (part) => part.text)
      : bounded(text, maxBytes / 1.5 / contents.length)
    return Effect.map(readable, (shown) => ({ ...about, text: shown }))
  })
