/** Control characters, and those that reorder or hide the text around them. */
export const UNSHOWABLE = /[\p{Cc}\p{Bidi_Control}\u200b\u2028\u2029\u{e0000}-\u{e007f}]/gu

/** A publisher's prose as one line of bounded length, with nothing hidden in it. */
export function oneLine(text: string | null | undefined, length: number = 300): string {
  const line = (text ?? "")
    .slice(0, 4 * length)
    .replace(UNSHOWABLE, " ")
    .replace(/\s+/g, " ")
    .trim()
  return (line.length > length ? `${line.slice(0, length - 1)}…` : line).toWellFormed()
}
