import { createHash, randomUUID } from "node:crypto"
import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import { isRunning, jsonReader, namesIn, replaceFile, statOf, textOf } from "./disk.ts"
import { carryData, lockfileIn, readTree, type Tree, type Wish } from "./tree.ts"

/** An install that is finished in a stage, and waits to take the place of the tree whose contents it `replaces`. */
const Pending = Schema.Struct({ stage: Schema.String, replaces: Schema.optional(Schema.String) })
type Pending = typeof Pending.Type
const readPending = jsonReader(Pending)
const PENDING = "pending.json"

/** npm touches its lock every second. */
const DEAD_LOCK_MS = 10_000

const RECURSIVELY = { recursive: true, force: true }

export const OUR_FOLDER = "_switchboard"

/**
 * One of npx's folders, with our notes on it. They lie in npm's cache too, so that every process sees the same ones,
 * and they go when it is cleared.
 */
export class Slot {
  readonly cache: string
  readonly wish: Wish
  readonly folder: string
  readonly notes: string
  readonly jobFile: string
  readonly #name: string
  readonly #npxLock: string
  #seen: { readonly writtenAt: number | undefined; readonly tree: Tree | undefined } | undefined

  constructor(cache: string, wish: Wish) {
    const specs = wish.packages.map(({ spec }) => spec).sort((a, b) => a.localeCompare(b, "en"))
    this.#name = createHash("sha512").update(specs.join("\n")).digest("hex").slice(0, 16)
    this.cache = cache
    this.wish = wish
    this.folder = this.folderIn(cache)
    this.#npxLock = path.join(this.folder, "concurrency.lock")
    this.notes = path.join(cache, OUR_FOLDER, this.#name)
    this.jobFile = path.join(this.notes, "job.json")
  }

  /** Where npx puts these packages, given this cache. */
  folderIn(cache: string): string {
    return path.join(cache, "_npx", this.#name)
  }

  /** A slot lasts for one start or one update, so a whole install is checked again only if it has been replaced. */
  tree(): Tree | undefined {
    const writtenAt = statOf(lockfileIn(this.folder))?.mtimeMs
    if (!this.#seen?.tree || this.#seen.writtenAt !== writtenAt) {
      this.#seen = { writtenAt, tree: readTree(this.folder, this.wish) }
    }
    return this.#seen.tree
  }

  note(name: string, maxAgeMs: number = Infinity): string | undefined {
    const file = path.join(this.notes, name)
    return Date.now() - (statOf(file)?.mtimeMs ?? 0) < maxAgeMs ? textOf(file) : undefined
  }

  setNote(name: string, text: string | undefined): void {
    if (text === undefined) fs.rmSync(path.join(this.notes, name), { force: true })
    else replaceFile(path.join(this.notes, name), text)
  }

  /** Whether an npx is at work in the folder. */
  isLockedByNpx(): boolean {
    return Math.abs(Date.now() - (statOf(this.#npxLock)?.mtimeMs ?? 0)) < DEAD_LOCK_MS
  }

  /** npx would wait a minute for the lock of one that was killed. */
  clearDeadLock(): void {
    if (statOf(this.#npxLock) && !this.isLockedByNpx()) fs.rmSync(this.#npxLock, RECURSIVELY)
  }

  /** Says that a server of this process runs from the folder, until the function that this gives is called. */
  lease(): () => void {
    const name = `lease-${process.pid}-${randomUUID()}`
    this.setNote(name, "")
    return () => this.setNote(name, undefined)
  }

  /** A lease from before the machine started may name some other process by now. */
  #isLeased(): boolean {
    const leases = namesIn(this.notes).filter((name) => name.startsWith("lease-"))
    const isLive = (name: string): boolean =>
      isRunning(Number(name.split("-")[1])) && this.note(name, os.uptime() * 1000) !== undefined
    const ended = leases.filter((name) => !isLive(name))
    for (const name of ended) this.setNote(name, undefined)
    return ended.length < leases.length
  }

  /** A cache in which npx finds nothing installed, but has all its downloads. */
  newStage(): string {
    const stage = fs.mkdtempSync(path.join(this.notes, "stage-"))
    const downloads = path.join(this.cache, "_cacache")
    fs.mkdirSync(downloads, { recursive: true })
    // Where the file system has no links, npm downloads everything again.
    Result.try(() => fs.symlinkSync(downloads, path.join(stage, "_cacache"), "junction"))
    return stage
  }

  /** Removes the stages that neither wait nor lead to the folder. */
  clearStages(): void {
    const stages = namesIn(this.notes).flatMap((name) =>
      name.startsWith("stage-") ? [path.join(this.notes, name)] : [],
    )
    for (const stage of stages.filter((each) => each !== this.pending()?.stage)) {
      const isLink = fs.lstatSync(this.folderIn(stage), { throwIfNoEntry: false })?.isSymbolicLink()
      if (!isLink) fs.rmSync(stage, RECURSIVELY)
    }
  }

  pending(): Pending | undefined {
    return readPending(path.join(this.notes, PENDING))
  }

  pendingTree(): Tree | undefined {
    const pending = this.pending()
    return pending && readTree(this.folderIn(pending.stage), this.wish)
  }

  setPending(pending: Pending | undefined): void {
    this.setNote(PENDING, pending && JSON.stringify(pending))
  }

  /** Moves a pending install into the folder, unless a server runs from a `usable` one there. Needs the slot's lock. */
  takePending(isUsable: (tree: Tree) => boolean): void {
    const [pending, next, current] = [this.pending(), this.pendingTree(), this.tree()]
    const isWorking = current !== undefined && isUsable(current)
    // Another client's npx may have installed something newer meanwhile.
    if (pending && next && (!isWorking || current.contents === pending.replaces)) {
      if (isWorking && (this.#isLeased() || this.isLockedByNpx())) return
      const replaced = Result.try(() => this.#replaceWith(pending.stage, next))
      // Windows refuses while another client's server has a file open there. The install goes on waiting.
      if (Result.isFailure(replaced) && isWorking && this.tree()) return
      Result.getOrThrow(replaced)
    }
    this.setPending(undefined)
  }

  #replaceWith(stage: string, next: Tree): void {
    const [staged, replaced] = [this.folderIn(stage), path.join(stage, "replaced")]
    carryData(this.folder, staged, this.wish)
    fs.mkdirSync(path.dirname(this.folder), { recursive: true })
    if (statOf(this.folder)) fs.renameSync(this.folder, replaced)
    fs.renameSync(staged, this.folder)
    // An install script may have written down the path at which it ran.
    const keepsPath = Object.values(next.packages).some(({ hasInstallScript }) => hasInstallScript)
    if (keepsPath) Result.try(() => fs.symlinkSync(this.folder, staged, "junction"))
    // No start waits for this. A stage that is left over goes with the next install.
    fs.rm(keepsPath ? replaced : stage, RECURSIVELY, () => {})
  }
}
