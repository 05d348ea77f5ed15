import path from "node:path"
import * as Effect from "effect/Effect"
import type { Files } from "../ports/files.ts"

const POINTER_BYTES = 2 ** 20

/** The nearest folder with `.git` at or above `cwd`, else `cwd`, as a canonical path. */
export const projectRoot = Effect.fnUntraced(function* (files: Files["Service"], cwd: string) {
  const start = yield* files.realPath(cwd)
  for (let folder = start; ; folder = path.dirname(folder)) {
    if (yield* files.stat(path.join(folder, ".git"))) return folder
    if (folder === path.dirname(folder)) return start
  }
})

/**
 * The root of the repository that a git worktree belongs to, and otherwise `root`. Worktrees share its approvals, its
 * secrets and its local scope. Any folder can claim to be one, so the repository has to name the folder in turn.
 */
export const repositoryOf = Effect.fnUntraced(function* (files: Files["Service"], root: string) {
  const marker = path.join(root, ".git")
  if ((yield* files.stat(marker))?.isDirectory !== false) return root

  // A pointer that cannot be read proves nothing, and the folder is then a project of its own.
  const follow = (file: string): Effect.Effect<string> =>
    Effect.flatMap(
      Effect.orElseSucceed(files.read(file, POINTER_BYTES), () => undefined),
      (text = "") => files.realPath(path.resolve(path.dirname(file), text.replace(/^gitdir:/, "").trim())),
    )
  const record = yield* follow(marker)
  if (path.basename(path.dirname(record)) !== "worktrees" || (yield* follow(path.join(record, "gitdir"))) !== marker)
    return root
  const gitFolder = path.resolve(record, "../..")
  return path.basename(gitFolder) === ".git" ? path.dirname(gitFolder) : gitFolder
})
