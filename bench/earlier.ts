// Another commit of the plugin, to compare with.
import { execFileSync } from "node:child_process"
import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import { makeOnce, PACKAGE, PATH, ROOT } from "../test/support/install.ts"

const git = (...args: string[]): Buffer => execFileSync("git", args, { cwd: ROOT, maxBuffer: 2 ** 30 })

/** Exports the commit, builds it with its own dependencies and packs it, once. Gives the tarball. */
export function packCommit(commit: string): string {
  const hash = git("rev-parse", "--verify", "--end-of-options", `${commit}^{commit}`).toString().trim()
  const builds = path.join(ROOT, ".scratch/commits")
  const name = `${PACKAGE}.tgz`
  fs.mkdirSync(builds, { recursive: true })
  const build = makeOnce(path.join(builds, hash), (draft) => {
    using source = fs.mkdtempDisposableSync(path.join(os.tmpdir(), "switchboard-commit-"))
    const options = { cwd: source.path, env: { ...process.env, PATH } }
    execFileSync("tar", ["xf", "-"], { ...options, input: git("archive", hash) })
    execFileSync("npm", ["run", "-s", "build"], options)
    execFileSync("pnpm", ["pack", "--ignore-scripts", "--out", path.join(draft, name)], options)
  })
  return path.join(build, name)
}
