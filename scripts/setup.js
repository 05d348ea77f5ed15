// Brings node_modules, which holds Node 24, pnpm and the host, in line with the lockfile. It runs on Node 20.
// Given a folder that has packages of its own, such as test/compat, it does the same there.
import { spawnSync } from "node:child_process"
import fs from "node:fs"

const read = (file) => fs.existsSync(file) && fs.readFileSync(file, "utf8")
const { pnpm } = JSON.parse(read("package.json")).devDependencies
process.chdir(process.argv[2] ?? ".")

// npm ignores the pins in pnpm-workspace.yaml, so a host that it installed does not boot.
if (fs.existsSync("node_modules/.package-lock.json")) fs.rmSync("node_modules", { recursive: true })

if (read("pnpm-lock.yaml") !== read("node_modules/.pnpm/lock.yaml")) {
  const { status } = spawnSync(`npx --yes pnpm@${pnpm} install --frozen-lockfile`, { shell: true, stdio: "inherit" })
  // pnpm copies the lockfile before it runs install scripts, one of which fetches Node.
  if (status !== 0) fs.rmSync("node_modules/.pnpm/lock.yaml", { force: true })
  process.exitCode = status ?? 1
}
