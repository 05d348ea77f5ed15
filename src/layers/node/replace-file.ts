import { randomBytes } from "node:crypto"
import fs from "node:fs"
import path from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import type { WriteOptions } from "../../services/ports/files.ts"
import { codeOf, isAbsent, unlessAbsent } from "./system-error.ts"

// Libraries for atomic writes have no step between the write and the rename, which is where a conflict is found.

const STAGED = ".switchboard-"

/** Windows refuses to replace a file while a scanner or an indexer has it open. */
const IN_USE: ReadonlyArray<unknown> = process.platform === "win32" ? ["EPERM", "EACCES", "EBUSY"] : []
const IN_USE_PAUSE_MS = 25

async function stage(
  staged: string,
  content: string | Uint8Array,
  like: fs.Stats | undefined,
  options: WriteOptions,
): Promise<void> {
  const handle = await fs.promises.open(staged, "wx", like?.mode ?? (options.shared ? 0o666 : 0o600))
  try {
    await handle.writeFile(content)
    const { mode, uid, gid } = await handle.stat()
    if (like && like.mode !== mode) await handle.chmod(like.mode)
    // Only root may give a file away, and a file of another group is no reason to refuse the write.
    if (like && (like.uid !== uid || like.gid !== gid)) await handle.chown(like.uid, like.gid).catch(() => {})
    if (!options.cache) await handle.sync()
  } finally {
    await handle.close()
  }
}

/**
 * Each writer stages its text, removes what others have staged, and only then compares. So of two writers, however
 * long either is paused, one finds the file changed or its staged text gone. That holds even if a lock does not.
 */
function commitIf(isUnchanged: () => boolean, staged: string, target: string): boolean {
  const folder = path.dirname(target)
  const rivals = fs.readdirSync(folder).filter((name) => name.startsWith(path.basename(target) + STAGED))
  for (const name of rivals) if (name !== path.basename(staged)) fs.rmSync(path.join(folder, name), { force: true })
  if (!isUnchanged()) return false
  try {
    fs.renameSync(staged, target)
    return true
  } catch (error) {
    if (isAbsent(error)) return false
    throw error
  }
}

/** Replaces `target` in one step, keeping its mode. With `isUnchanged`, only if that still holds; says whether it did. */
export async function replaceFile(
  target: string,
  content: string | Uint8Array,
  options: WriteOptions,
  isUnchanged?: () => boolean,
): Promise<boolean> {
  fs.mkdirSync(path.dirname(target), { recursive: true, mode: options.shared ? 0o777 : 0o700 })
  const staged = target + STAGED + randomBytes(6).toString("hex")
  const existing = unlessAbsent(() => fs.statSync(target))
  try {
    await stage(staged, content, existing, options)
    for (let triesLeft = options.cache ? 4 : 200; ; triesLeft--) {
      try {
        if (isUnchanged) return commitIf(isUnchanged, staged, target)
        fs.renameSync(staged, target)
        return true
      } catch (error) {
        if (triesLeft === 0 || !IN_USE.includes(codeOf(error))) throw error
        await sleep(IN_USE_PAUSE_MS)
      }
    }
  } finally {
    unlessAbsent(() => fs.unlinkSync(staged))
  }
}
