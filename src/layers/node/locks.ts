import { randomUUID } from "node:crypto"
import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Schedule from "effect/Schedule"
import { FileError } from "../../domain/errors.ts"
import { fileReason } from "../../domain/reasons/file.ts"
import { digest } from "../../services/digest.ts"
import { codeOf, failing, unlessAbsent } from "./system-error.ts"

type Release = () => void

/** One try. Undefined while another has the lock. */
type Take = () => Release | undefined

const HEARTBEAT_MS = 1000
/** Counted while we watch, so that a machine's sleep or a changed clock takes nobody's lock. */
const SILENT_HOLDER_MS = 10_000
const STALE_FOREIGN_MS = 30_000

const whileTaken = Schedule.spaced("25 millis").pipe(Schedule.jittered, Schedule.upTo({ duration: "45 seconds" }))

const modifiedAt = (file: string): number | undefined => unlessAbsent(() => fs.statSync(file).mtimeMs)

/**
 * Whoever wants the lock `name` puts a ticket into `folder`, and has the lock if there is no other. A stale ticket is
 * removed by its own, unique name. Locks that reuse one name let two waiters break it, each the other's.
 */
export function ticketLock(folder: string, name: string, isRunning: (pid: number) => boolean): Take {
  const machine = digest(os.hostname()).slice(0, 8)
  const own = [name, machine, process.pid, randomUUID()].join("_")
  const ticket = path.join(folder, own)
  const watched = new Map<string, { readonly beat: number; readonly since: number }>()

  function isHeld(other: string): boolean {
    const [, itsMachine, pid] = other.split("_")
    const beat = modifiedAt(path.join(folder, other))
    if (beat === undefined || (itsMachine === machine && !isRunning(Number(pid)))) return false
    const seen = watched.get(other)
    if (seen?.beat === beat) return performance.now() - seen.since < SILENT_HOLDER_MS
    watched.set(other, { beat, since: performance.now() })
    return true
  }

  function isFree(): boolean {
    const others = fs.readdirSync(folder).filter((other) => other.startsWith(`${name}_`) && other !== own)
    const stale = others.filter((other) => !isHeld(other))
    for (const other of stale) fs.rmSync(path.join(folder, other), { force: true })
    return stale.length === others.length
  }

  return () => {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
    if (!isFree()) return undefined
    fs.writeFileSync(ticket, "")
    if (!isFree()) {
      fs.rmSync(ticket, { force: true })
      return undefined
    }
    // If a beat fails, the ticket goes stale like that of a paused writer.
    const beating = setInterval(() => Result.try(() => fs.utimesSync(ticket, new Date(), new Date())), HEARTBEAT_MS)
    beating.unref()
    return () => {
      clearInterval(beating)
      fs.rmSync(ticket, { force: true })
    }
  }
}

/** Another program's lock: a file that exists while it is held. Only one of our processes at a time may try it. */
export const foreignLock =
  (file: string): Take =>
  () => {
    const remove: Release = () => fs.rmSync(file, { force: true, recursive: true })
    if (Date.now() - (modifiedAt(file) ?? Infinity) > STALE_FOREIGN_MS) remove()
    try {
      fs.writeFileSync(file, `${process.pid}\n`, { flag: "wx" })
    } catch (error) {
      if (codeOf(error) === "EEXIST") return undefined
      throw error
    }
    const takenAt = modifiedAt(file)
    return () => (modifiedAt(file) === takenAt ? remove() : undefined)
  }

/** Waits its turn for the lock of `file`, and holds it while `work` runs. */
export function holding<A, E, R>(
  file: string,
  take: Take,
  work: Effect.Effect<A, E, R>,
): Effect.Effect<A, E | FileError, R> {
  const locked = new FileError({ file, reason: fileReason("locked") })
  const taken = Effect.flatMap(Effect.try({ try: take, catch: failing(file) }), (release) =>
    release ? Effect.succeed(release) : Effect.fail(locked),
  )
  // The work is done by then, and a lock that cannot be given back goes stale.
  return Effect.acquireRelease(taken, (release) => Effect.ignore(Effect.try(release))).pipe(
    Effect.retry({ schedule: whileTaken, while: (error) => error === locked }),
    Effect.andThen(work),
    Effect.scoped,
  )
}
