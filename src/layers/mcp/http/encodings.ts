import { pipeline, Readable, type Transform } from "node:stream"
import zlib from "node:zlib"

// With these flush settings an empty body is no error.
const ZLIB = { finishFlush: zlib.constants.Z_SYNC_FLUSH }
const BROTLI = { finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH }

/** By the name of the encoding, given the first byte. Some servers send `deflate` without its zlib header. */
const DECODERS = new Map<string, (first: number) => Transform>([
  ["gzip", () => zlib.createUnzip(ZLIB)],
  ["deflate", (first) => ((first & 0x0f) === 8 ? zlib.createInflate(ZLIB) : zlib.createInflateRaw(ZLIB))],
  ["br", () => zlib.createBrotliDecompress(BROTLI)],
])
// Node has it from 22.15.
if ("createZstdDecompress" in zlib) DECODERS.set("zstd", () => zlib.createZstdDecompress())

export const ACCEPT_ENCODING = [...DECODERS.keys()].join(", ")

async function* decode(source: AsyncIterable<Buffer>, decoder: (first: number) => Transform): AsyncIterable<Buffer> {
  const chunks = source[Symbol.asyncIterator]()
  const { done, value } = await chunks.next()
  if (done) return
  const decoding = decoder(value[0] ?? 0)
  decoding.write(value)
  // A failure also destroys `decoding`, and so reaches the reader.
  yield* pipeline(Readable.from({ [Symbol.asyncIterator]: () => chunks }), decoding, () => {})
}

/** Undoes a `Content-Encoding`. A name that is no encoding, such as `utf-8`, is passed over. */
export const decoded = (body: AsyncIterable<Buffer>, contentEncoding: string = ""): AsyncIterable<Buffer> =>
  contentEncoding
    .split(",")
    .flatMap((name) => DECODERS.get(name.trim().toLowerCase().replace(/^x-/, "")) ?? [])
    .reduceRight(decode, body)
