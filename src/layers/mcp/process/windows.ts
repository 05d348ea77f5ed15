// Windows' own calls for processes. Its programs for them will not do: PowerShell takes seconds and is often blocked,
// and `taskkill /T` also ends strangers whose dead parent had the same id.
import { createRequire } from "node:module"
import * as Result from "effect/Result"
import { messageOf } from "../../../domain/message.ts"

type Handle = number | bigint

/** Koffi's addon, which calls C functions. Its main package has an install script, which `dsh plugin add` refuses. */
interface Koffi {
  load(library: string): { func<Returned>(prototype: string): (...args: ReadonlyArray<unknown>) => Returned }
}

function bind() {
  const koffi: Koffi = createRequire(import.meta.url)(`@koromix/koffi-win32-${process.arch}`)
  const [ntdll, kernel32] = [koffi.load("ntdll.dll"), koffi.load("kernel32.dll")]
  return {
    querySystem: ntdll.func<number>("uint32 NtQuerySystemInformation(int, void *, uint32, void *)"),
    createJob: kernel32.func<Handle>("intptr CreateJobObjectW(void *, void *)"),
    setJobLimits: kernel32.func<number>("int SetInformationJobObject(intptr, int, void *, uint32)"),
    assignToJob: kernel32.func<number>("int AssignProcessToJobObject(intptr, intptr)"),
    openProcess: kernel32.func<Handle>("intptr OpenProcess(uint32, int, uint32)"),
    close: kernel32.func<number>("int CloseHandle(intptr)"),
  }
}

// Loaded before any server starts, so that a server is in its job before it can start anything.
const loaded = process.platform === "win32" ? Result.try(bind) : Result.succeed(undefined)
const system = Result.getOrUndefined(loaded)

/** Why these calls cannot be made on this Windows, as when a policy blocks the addon. */
export const windowsFault: string | undefined = Result.isFailure(loaded)
  ? messageOf(loaded.failure).split("\n", 1).join("")
  : undefined

const SYSTEM_PROCESS_INFORMATION = 5
const STATUS_INFO_LENGTH_MISMATCH = 0xc0000004
/** The offsets in each process's record, on 64-bit Windows. */
const FIELD = { next: 0, threads: 4, created: 32, pid: 80, parent: 88, workingSet: 144 }
/** Windows counts tenths of a microsecond from 1601, which is more than a double holds. */
const UNIX_EPOCH = 116_444_736_000_000_000n

let tableBytes = 2 ** 19

export interface WindowsProcess {
  readonly pid: number
  readonly parent: number
  readonly started: number
  readonly bytes: number
}

/** None if the system will not say. */
export function windowsProcesses(): ReadonlyArray<WindowsProcess> {
  const table = Buffer.allocUnsafeSlow(tableBytes)
  const status = system?.querySystem(SYSTEM_PROCESS_INFORMATION, table, table.length, null)
  if (status === STATUS_INFO_LENGTH_MISMATCH) {
    tableBytes *= 2
    return windowsProcesses()
  }
  const rows: Array<WindowsProcess> = []
  for (let at = 0, isLast = status !== 0; !isLast; at += table.readUInt32LE(at + FIELD.next)) {
    isLast = table.readUInt32LE(at + FIELD.next) === 0
    // A process that has ended is listed, without threads, while anything holds its handle.
    if (table.readUInt32LE(at + FIELD.threads) === 0) continue
    rows.push({
      pid: table.readUInt32LE(at + FIELD.pid),
      parent: table.readUInt32LE(at + FIELD.parent),
      started: Number((table.readBigUInt64LE(at + FIELD.created) - UNIX_EPOCH) / 10n),
      bytes: Number(table.readBigUInt64LE(at + FIELD.workingSet)),
    })
  }
  return rows
}

const EXTENDED_LIMITS = { kind: 9, bytes: 144, flagsAt: 16 }
const KILL_ON_JOB_CLOSE = 0x2000
/** Without this, a program that asks to leave its job, as some browsers do, fails to start. */
const BREAKAWAY_OK = 0x800
const PROCESS_SET_QUOTA_AND_TERMINATE = 0x101

/**
 * Puts a new child into a job object, which all that it starts is in too. Gives the function that closes the job, at
 * which Windows ends them. It does the same when this process ends, however that happens. Elsewhere this does nothing.
 */
export function confine(pid: number): () => void {
  const job = system?.createJob(null, null)
  if (!system || !job) return () => {}
  const limits = Buffer.alloc(EXTENDED_LIMITS.bytes)
  limits.writeUInt32LE(KILL_ON_JOB_CLOSE | BREAKAWAY_OK, EXTENDED_LIMITS.flagsAt)
  system.setJobLimits(job, EXTENDED_LIMITS.kind, limits, limits.length)
  // These fail for a child that has ended already. The scans of its tree do not rely on the job.
  const child = system.openProcess(PROCESS_SET_QUOTA_AND_TERMINATE, 0, pid)
  if (child) {
    system.assignToJob(job, child)
    system.close(child)
  }
  return () => void system.close(job)
}
