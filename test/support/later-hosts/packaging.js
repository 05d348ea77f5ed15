import fs from "node:fs"
import path from "node:path"
import semver from "semver"
import { HOST } from "./generations.js"

/**
 * Every `dsh-*` peer range must match, previews included. From 0.2.1, `engines.dsh` decides alone.
 * boot/app-boot/src/plugin-compatibility.ts @c1dbb40
 */
export function checkVersion(manifest, version = HOST.version) {
  const { engines, peerDependencies } = JSON.parse(fs.readFileSync(manifest, "utf8"))
  const peers = Object.entries(peerDependencies).flatMap(([name, range]) => (name.includes("/dsh") ? [range] : []))
  const ranges = engines.dsh && semver.gte(version, "0.2.1-0") ? [engines.dsh] : peers
  const unmet = ranges.find((range) => !semver.satisfies(version, range, { includePrerelease: true }))
  if (unmet) throw new Error(`The plugin is incompatible with dsh ${version}: ${unmet}`)
}

/**
 * Desktop's program is Electron, which acts as Node only under a switch, and it brings no npx.
 * /apps/desktop/src/node-environment.ts @471b176
 */
function becomeDesktop() {
  const electron = path.join(process.env.DSH_HOME, `electron-${process.pid}`)
  const script = `[ "$ELECTRON_RUN_AS_NODE" = 1 ] || { echo "The app opened again." >&2; exit 1; }\nexec "${process.execPath}" "$@"`
  fs.writeFileSync(electron, `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  process.env.ELECTRON_RUN_AS_NODE = "1"
  process.execPath = electron
  const folders = process.env.PATH.split(path.delimiter)
  process.env.PATH = folders.filter((folder) => !fs.existsSync(path.join(folder, "npx"))).join(path.delimiter)
}

export const changes = [
  {
    module: "dsh-llm",
    replace: [["const { version } = createRequire", `const version = "${HOST.version}"; createRequire`]],
  },
  HOST.isDesktop && { module: "cordis", uses: "", extend: becomeDesktop },
]
