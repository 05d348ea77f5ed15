import { type Identity, procFile, type ProcessInfo } from "./table.ts"

/**
 * Each server gets its own value in this variable, and what it starts inherits it. That finds a process which has left
 * the server's group and lost its parent before any scan saw it, as a daemon does.
 */
export const TREE_TAG = "MCP_SWITCHBOARD_TREE"

const TAG = new RegExp(`(?:^|\\0)${TREE_TAG}=([^\\0]*)`)
const REMEMBERED = 10_000

const tags = new Map<string, string | undefined>()

function tagOf({ pid, started }: Identity): string | undefined {
  const key = `${pid} ${started}`
  if (tags.has(key)) return tags.get(key)
  if (tags.size > REMEMBERED) tags.clear()
  const environment = procFile(pid, "environ")
  const tag = TAG.exec(environment)?.[1]
  // It reads as empty for a moment while a process begins another program.
  if (environment) tags.set(key, tag)
  return tag
}

/**
 * The processes with this tag that have lost their parent. Only Linux shows them. An orphan is adopted by one of its
 * ancestors, so only processes that are younger than the server's `owner`, with a parent that is not, are looked at.
 */
export function taggedOrphans(
  table: ReadonlyArray<ProcessInfo>,
  owner: Identity,
  tag: string,
): ReadonlyArray<Identity> {
  if (process.platform !== "linux") return []
  const younger = table.filter(({ started }) => started > owner.started)
  const pids = new Set(younger.map(({ pid }) => pid))
  return younger.filter((row) => !pids.has(row.parent) && tagOf(row) === tag)
}
