import fs from "node:fs"
import path from "node:path"
import { promisify } from "node:util"
import zlib from "node:zlib"
import { loadPyodide, type PyodideInterface, version } from "pyodide"
import { log } from "../log.ts"

const FORMAT_VERSION = 1
const SNAPSHOT_BYTES = 32 * 2 ** 20

async function save(file: string, snapshot: Uint8Array): Promise<void> {
  const { writeFile } = await import("atomically")
  const folder = path.dirname(file)
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
  await writeFile(file, await promisify(zlib.gzip)(snapshot, { level: 1 }), { fsync: false, mode: 0o600 })
  for (const name of fs.readdirSync(folder)) {
    if (!name.startsWith(path.basename(file))) fs.rmSync(path.join(folder, name), { force: true })
  }
}

async function restore(file: string): Promise<PyodideInterface> {
  const snapshot = zlib.gunzipSync(fs.readFileSync(file), { chunkSize: SNAPSHOT_BYTES })
  const pyodide = await loadPyodide({ _loadSnapshot: snapshot })
  // Pyodide keeps its options for good; detaching the buffer lets go of the memory.
  structuredClone(snapshot.buffer, { transfer: [snapshot.buffer] })
  return pyodide
}

/** Starts Python from a snapshot of its memory, kept in `cacheFolder`, which is far quicker than booting it. */
export async function startPython(cacheFolder: string): Promise<PyodideInterface> {
  // A snapshot has the time zone in it, because Python's C library reads that only once.
  const file = path.join(cacheFolder, `v${FORMAT_VERSION}-${version}-${new Date().getTimezoneOffset()}.gz`)
  try {
    return await restore(file)
  } catch (error) {
    if (fs.existsSync(file)) log(`Python's snapshot is unusable, and is made again: ${String(error)}`)
    const pyodide = await loadPyodide({ _makeSnapshot: true })
    await save(file, pyodide.makeMemorySnapshot()).catch((error: unknown) =>
      log(`Python's snapshot was not saved, so its next start will be slow too: ${String(error)}`),
    )
    return pyodide
  }
}
