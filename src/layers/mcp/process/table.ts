import { execFile, execFileSync } from "node:child_process"
import fs from "node:fs"
import os from "node:os"
import { setImmediate as nextTurn } from "node:timers/promises"
import { promisify } from "node:util"
import * as Result from "effect/Result"
import { windowsProcesses } from "./windows.ts"

/** A process id is reused. With its start time it names one process. */
export interface Identity {
  readonly pid: number
  readonly started: number
}

export interface ProcessInfo extends Identity {
  readonly parent: number
  /** Windows has no process groups. */
  readonly group?: number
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

const PS_ARGS = ["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "rss=", "-o", "stat=", "-o", "lstart="]

const psOptions = () =>
  ({ env: { ...process.env, LC_ALL: "C", TZ: "UTC" }, encoding: "utf8", timeout: 10_000 }) as const

const rowsOfPs = (output: string): Array<ProcessInfo> =>
  output.split("\n").flatMap((line) => {
    const [pid, parent, group, kibibytes, state, ...time] = line.trim().split(/\s+/)
    if (!state || state.startsWith("Z")) return []
    const started = Date.parse(`${time.join(" ")} UTC`)
    return { pid: Number(pid), parent: Number(parent), group: Number(group), started, bytes: Number(kibibytes) * 1024 }
  })

export const fromPs = (): Promise<ReadonlyArray<ProcessInfo>> =>
  promisify(execFile)("ps", PS_ARGS, psOptions()).then(
    ({ stdout }) => rowsOfPs(stdout),
    () => [],
  )

/** Linux and Windows tell it within milliseconds. Elsewhere a program has to run. */
const fromSystem = process.platform === "linux" ? fromProc : process.platform === "win32" ? windowsProcesses : undefined

/** For an exit handler. */
export const processTableNow = (): ReadonlyArray<ProcessInfo> =>
  orElse<ReadonlyArray<ProcessInfo>>([], fromSystem ?? (() => rowsOfPs(execFileSync("ps", PS_ARGS, psOptions()))))

const readTable = async (): Promise<ReadonlyArray<ProcessInfo>> => (fromSystem ? processTableNow() : fromPs())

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
