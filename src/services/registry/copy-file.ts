import fs from "node:fs"
import path from "node:path"
import { crc32 } from "node:zlib"
import { writeFileSync } from "atomically"

// The local copy is one file: a line of JSON, then blocks of bytes. It is a cache, so a damaged one reads as absent.

const FORMAT_VERSION = 1

interface Header<A> {
  readonly version: number
  readonly data: A
  readonly sizes: ReadonlyArray<number>
}

export interface CopyFile<A> {
  readonly data: A
  readonly blocks: ReadonlyArray<Buffer>
}

/** The file ends with a checksum of all the rest. */
const CHECKSUM_BYTES = 4

export function writeCopy<A>(file: string, { data, blocks }: CopyFile<A>): void {
  const header: Header<A> = { version: FORMAT_VERSION, data, sizes: blocks.map(({ length }) => length) }
  const bytes = Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), ...blocks, Buffer.alloc(CHECKSUM_BYTES)])
  bytes.writeUInt32LE(crc32(bytes.subarray(0, -CHECKSUM_BYTES)), bytes.length - CHECKSUM_BYTES)
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 })
  writeFileSync(file, bytes, { mode: 0o600, fsync: false })
}

export function readCopy<A>(file: string): CopyFile<A> | undefined {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined
  const bytes = fs.readFileSync(file)
  const end = bytes.length - CHECKSUM_BYTES
  if (end <= 0 || crc32(bytes.subarray(0, end)) !== bytes.readUInt32LE(end)) return undefined
  let offset = bytes.indexOf("\n") + 1
  const { version, data, sizes }: Header<A> = JSON.parse(bytes.toString("utf8", 0, offset))
  if (version !== FORMAT_VERSION) return undefined
  const blocks = sizes.map((size) => {
    offset += size
    return bytes.subarray(offset - size, offset)
  })
  return { data, blocks }
}
