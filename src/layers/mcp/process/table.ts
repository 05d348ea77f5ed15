import { execFile, execFileSync } from "node:child_process"
import fs from "node:fs"
import os from "node:os"
import { setImmediate as nextTurn } from "node:timers/promises"
import { promisify } from "node:util"
import * as Result from "effect/Result"

/** A process id is reused. With its start time it names one process. */
export interface Identity {
  readonly pid: number
  readonly started: number
}

export interface ProcessInfo extends Identity {
  readonly parent: number
  /** Windows has no process groups. */
  readonly group: number | undefined
  /** Resident memory. Linux gives it on demand: see `memoryOf`. */
  readonly bytes?: number
}

/** For what may be gone or forbidden, such as the files of a process that has just ended. */
const orElse = <A>(fallback: A, read: () => A): A => Result.getOrElse(Result.try(read), () => fallback)

export const procFile = (pid: number | string, name: string): string =>
  orElse("", () => fs.readFileSync(`/proc/${pid}/${name}`, "latin1"))

function fromProc(): Array<ProcessInfo> {
  return fs.readdirSync("/proc").flatMap((name) => {
    const stat = /^\d+$/.test(name) ? procFile(name, "stat") : ""
    const [state, parent, group, ...rest] = stat.slice(stat.lastIndexOf(")") + 2).split(" ")
    if (!state || state === "Z") return []
    return [{ pid: Number(name), parent: Number(parent), group: Number(group), started: Number(rest[16]) }]
  })
}

/** A program that prints a line for each process. */
interface Lister {
  readonly command: string
  readonly args: ReadonlyArray<string>
  row(fields: ReadonlyArray<string>): ProcessInfo | undefined
}

export const PS: Lister = {
  command: "ps",
  args: ["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "rss=", "-o", "stat=", "-o", "lstart="],
  row([pid, parent, group, kibibytes, state, ...time]) {
    if (!state || state.startsWith("Z")) return undefined
    const started = Date.parse(`${time.join(" ")} UTC`)
    return { pid: Number(pid), parent: Number(parent), group: Number(group), started, bytes: Number(kibibytes) * 1024 }
  },
}

const POWERSHELL: Lister = {
  command: "powershell.exe",
  args: [
    "-NoProfile",
    "-NonInteractive",
    "-Command",
    "Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object " +
      "{ '{0} {1} {2} {3}' -f $_.ProcessId, $_.ParentProcessId, $_.CreationDate.ToFileTimeUtc(), $_.WorkingSetSize }",
  ],
  row: ([pid, parent, started, bytes]) =>
    started
      ? { pid: Number(pid), parent: Number(parent), group: undefined, started: Number(started), bytes: Number(bytes) }
      : undefined,
}

const listerOptions = () =>
  ({ env: { ...process.env, LC_ALL: "C", TZ: "UTC" }, encoding: "utf8", windowsHide: true, timeout: 10_000 }) as const

const rowsOf = (lister: Lister, output: string): Array<ProcessInfo> =>
  output.split("\n").flatMap((line) => lister.row(line.trim().split(/\s+/)) ?? [])

export const listWith = (lister: Lister): Promise<ReadonlyArray<ProcessInfo>> =>
  promisify(execFile)(lister.command, lister.args, listerOptions()).then(
    ({ stdout }) => rowsOf(lister, stdout),
    () => [],
  )

const readTable = async (): Promise<ReadonlyArray<ProcessInfo>> =>
  process.platform === "linux" ? processTableNow() : listWith(process.platform === "win32" ? POWERSHELL : PS)

let nextReading: Promise<ReadonlyArray<ProcessInfo>> | undefined
let latest = { at: -Infinity, table: Promise.resolve<ReadonlyArray<ProcessInfo>>([]) }

/** Every living process. None if the system will not say. A reading is costly, so all who wait share the next. */
export function processTable(): Promise<ReadonlyArray<ProcessInfo>> {
  nextReading ??= latest.table
    .then(() => nextTurn())
    .then(() => {
      nextReading = undefined
      latest = { at: performance.now(), table: readTable() }
      return latest.table
    })
  return nextReading
}

/** The last reading, if it is young enough. */
export const recentProcessTable = (maxAgeMs: number): Promise<ReadonlyArray<ProcessInfo>> =>
  performance.now() - latest.at < maxAgeMs ? latest.table : processTable()

export const memoryOf = ({ pid, bytes }: ProcessInfo): number =>
  bytes ?? Number(/^VmRSS:\s*(\d+)/m.exec(procFile(pid, "status"))?.[1] ?? 0) * 1024

/** For an exit handler. None on Windows, where it would take seconds. */
export function processTableNow(): ReadonlyArray<ProcessInfo> {
  if (process.platform === "win32") return []
  return orElse([], () =>
    process.platform === "linux" ? fromProc() : rowsOf(PS, execFileSync(PS.command, PS.args, listerOptions())),
  )
}

/** Identities mean something only on one machine. On Linux, only within one boot and one container. */
export const pidNamespace = (): string =>
  [
    os.hostname(),
    orElse("", () => fs.readFileSync("/proc/sys/kernel/random/boot_id", "latin1").trim()),
    orElse("", () => fs.readlinkSync("/proc/self/ns/pid")),
  ].join(" ")

export const isAmong = (identities: ReadonlyArray<Identity>, { pid, started }: Identity): boolean =>
  identities.some((other) => other.pid === pid && other.started === started)

/** The roots, what they started, and what shares a process group with any of those. */
export function treeOf(
  table: ReadonlyArray<ProcessInfo>,
  isRoot: (row: ProcessInfo) => boolean,
): ReadonlyArray<ProcessInfo> {
  const ownGroup = table.find(({ pid }) => pid === process.pid)?.group
  const tree = new Set(table.filter(isRoot))
  for (const member of tree) {
    for (const row of table) {
      // Windows keeps the id of a dead parent, which a younger process may have taken.
      const isChild = row.parent === member.pid && row.started >= member.started
      if (isChild || (row.group === member.group && row.group !== ownGroup)) tree.add(row)
    }
  }
  return [...tree]
}
