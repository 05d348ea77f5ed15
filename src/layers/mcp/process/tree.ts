import type { ChildProcess } from "node:child_process"
import { setTimeout as sleep } from "node:timers/promises"
import * as Result from "effect/Result"
import onExit from "signal-exit"
import { waitAtMost } from "../wait.ts"
import {
  treeOf,
  type Identity,
  isAmong,
  processTable,
  processTableNow,
  type ProcessInfo,
  recentProcessTable,
} from "./table.ts"
import { taggedOrphans } from "./tree-tag.ts"
import { confine } from "./windows.ts"

const AFTER_END_OF_INPUT_MS = 500
const AFTER_SIGTERM_MS = 1000
const AT_EXIT_MS = 100

/** It fails for a process that has ended already, and for one of another user, which is not ours to end. */
const signal = (pid: number, name: NodeJS.Signals): void => void Result.try(() => process.kill(pid, name))

/** Ends these processes and their descendants: with SIGTERM, then with SIGKILL. */
export async function endProcesses(roots: ReadonlyArray<Identity>): Promise<void> {
  let living = roots
  const refresh = async (): Promise<void> => {
    if (living.length > 0) living = treeOf(await processTable(), (row) => isAmong(living, row))
  }
  await refresh()
  for (const name of ["SIGTERM", "SIGKILL"] as const) {
    for (const { pid } of living) signal(pid, name)
    const deadline = performance.now() + AFTER_SIGTERM_MS
    for (let pause = 5; living.length > 0 && performance.now() < deadline; pause *= 2) {
      await sleep(pause)
      await refresh()
    }
  }
}

const trees = new Set<ProcessTree>()
let stopWatchingExit: (() => void) | undefined

/** An exit handler cannot wait for events, so the servers get one short, blocking pause. */
function endAllAtExit(): void {
  const signalAll = (name: NodeJS.Signals): void => {
    const table = processTableNow()
    for (const tree of trees) tree.signal(table, name)
  }
  signalAll("SIGTERM")
  // On Windows no program can ignore that.
  if (process.platform === "win32") return
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, AT_EXIT_MS)
  signalAll("SIGKILL")
}

export interface Scan {
  /** This process. None if the system does not list its processes. */
  readonly owner: Identity | undefined
  readonly members: ReadonlyArray<ProcessInfo>
}

/** A child that leads its own process group, or on Windows a job, with everything that it starts. */
export class ProcessTree {
  readonly #child: ChildProcess
  readonly #pid: number
  readonly #tag: string
  readonly #exited: Promise<unknown>
  readonly #closeJob: () => void
  readonly #startedAt = performance.now()
  #members: ReadonlyArray<Identity> = []
  #isGone = false
  #ended: Promise<void> | undefined

  constructor(child: ChildProcess, pid: number, tag: string) {
    this.#closeJob = confine(pid)
    this.#child = child
    this.#tag = tag
    this.#pid = pid
    // After a crash the rest of the tree is ended at once, before another process can take the group's id.
    this.#exited = new Promise((resolve) => child.once("exit", resolve))
    child.once("exit", () => void this.end())
    // In a group of its own, the child would miss the signal that ends us when a terminal closes.
    if (trees.size === 0) stopWatchingExit = onExit(endAllAtExit)
    trees.add(this)
  }

  get #isRunning(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null
  }

  #find(table: ReadonlyArray<ProcessInfo>): Scan {
    const owner = table.find(({ pid }) => pid === process.pid)
    if (!owner) return { owner, members: [] }
    const known = [...this.#members, ...taggedOrphans(table, owner, this.#tag)]
    const isRoot = (row: ProcessInfo): boolean =>
      (row.group === this.#pid && !this.#isGone) || (row.pid === this.#pid && this.#isRunning) || isAmong(known, row)
    const members = treeOf(table, isRoot)
    this.#members = members
    return { owner, members }
  }

  /** Notes the members now: once a parent has exited, its children are hard to trace to this tree. */
  async scan(maxAgeMs: number = 0): Promise<Scan> {
    // In a reading from before the child started, its id may be that of a stranger.
    return this.#find(await recentProcessTable(Math.min(maxAgeMs, performance.now() - this.#startedAt)))
  }

  /** Without a table, the group is all that we know, and on Windows the child alone. */
  signal(table: ReadonlyArray<ProcessInfo>, name: NodeJS.Signals): void {
    if (table.length > 0) for (const { pid } of this.#find(table).members) signal(pid, name)
    else if (this.#isRunning) signal(process.platform === "win32" ? this.#pid : -this.#pid, name)
  }

  end(): Promise<void> {
    return (this.#ended ??= this.#end())
  }

  async #end(): Promise<void> {
    await this.scan()
    this.#child.stdin?.end()
    await waitAtMost(AFTER_END_OF_INPUT_MS, this.#exited)
    const { members } = await this.scan()
    await endProcesses(members)
    // A server may start a process even as it is being ended.
    if (members.length > 0) await endProcesses((await this.scan()).members)
    // A process that has just been ended counts as running until its exit is reported.
    await waitAtMost(AFTER_END_OF_INPUT_MS, this.#exited)
    this.signal([], "SIGKILL")
    this.#closeJob()
    this.#isGone = true
    trees.delete(this)
    if (trees.size === 0) stopWatchingExit?.()
  }
}
