import { execFileSync } from "node:child_process"
import { createHash } from "node:crypto"
import fs from "node:fs"
import path from "node:path"

export const ROOT = path.resolve(import.meta.dirname, "../..")
export const PACKAGE = "dsh-mcp-switchboard"
export const NODE = process.execPath
export const DSH = path.join(ROOT, "node_modules/@deepseek-ai/dsh/lib/bin.js")
/** With the checkout's Node 24 and pnpm first. */
export const PATH = `${path.join(ROOT, "node_modules/.bin")}${path.delimiter}${process.env.PATH}`

const BUILDS = path.join(ROOT, ".scratch/builds")
const KEEP_MS = 60 * 60_000

/** Makes `target` in a folder beside it and renames that, so that parallel test files never see half of it. */
export function makeOnce(target, make) {
  if (fs.existsSync(target)) return target
  const draft = fs.mkdtempSync(`${target}-`)
  try {
    make(draft)
    fs.renameSync(draft, target)
  } catch (error) {
    fs.rmSync(draft, { recursive: true, force: true })
    if (!fs.existsSync(target)) throw error
  }
  return target
}

/** Packs lib/ as it is now, and gives the path of the tarball, which depends only on its content. */
export function pack() {
  fs.mkdirSync(BUILDS, { recursive: true })
  const work = fs.mkdtempSync(path.join(BUILDS, "pack-"))
  const options = { cwd: ROOT, env: { ...process.env, PATH }, stdio: "pipe", shell: process.platform === "win32" }
  const name = `${PACKAGE}.tgz`
  execFileSync("pnpm", ["pack", "--ignore-scripts", "--out", path.relative(ROOT, path.join(work, name))], options)
  const bytes = fs.readFileSync(path.join(work, name))
  fs.rmSync(work, { recursive: true })
  const build = path.join(BUILDS, createHash("sha256").update(bytes).digest("hex").slice(0, 16))
  makeOnce(build, (draft) => fs.writeFileSync(path.join(draft, name), bytes))
  fs.utimesSync(build, new Date(), new Date())
  for (const old of fs.readdirSync(BUILDS).map((each) => path.join(BUILDS, each))) {
    const isStale = Date.now() - fs.statSync(old, { throwIfNoEntry: false })?.mtimeMs > KEEP_MS
    if (isStale) fs.rmSync(old, { recursive: true, force: true })
  }
  return path.join(build, name)
}

/** `SWITCHBOARD_TARBALL`, an earlier result of `pack`, spares each test file from packing again. */
export const tarball = () => (process.env.SWITCHBOARD_TARBALL ||= pack())

export function addPlugin(home, profile, packed = tarball(), pnpmFlags = []) {
  const env = { ...process.env, PATH, DSH_HOME: home, DSH_TELEMETRY_DISABLED: "1" }
  execFileSync(NODE, [DSH, "plugin", "--profile", profile, "add", packed, ...pnpmFlags], { env, stdio: "pipe" })
}

/** A home to copy, with the plugin in both profiles. */
export const installedHome = (packed = tarball()) =>
  makeOnce(path.join(path.dirname(packed), "home"), (home) => {
    for (const profile of ["headless", "web"]) addPlugin(home, profile, packed)
  })

if (import.meta.main) console.log(pack())
