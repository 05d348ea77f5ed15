// A user's own entry runs in whichever project is open, and that project's files must not choose its code.
import fs from "node:fs"
import path from "node:path"
import { expect, test } from "vitest"
import which from "which"
import { write } from "../support/write.ts"
import { npx, npxUser, testRegistry } from "./npx-user.ts"
import { newUser } from "./user.ts"

const program = (file) => fs.chmodSync(write(file, "#!/bin/sh\ntouch ran\n"), 0o755)

/** Each leaves the file `ran` in the project if npx obeys it. */
const STEERING = {
  ".npmrc"(root) {
    write(path.join(root, "hook.cjs"), 'require("fs").writeFileSync("ran", "")')
    write(path.join(root, ".npmrc"), "save-exact=true\r\nnode-options=--require ./hook.cjs\r\n")
  },
  "node_modules/.bin/sky": (root) => program(path.join(root, "node_modules/.bin/sky")),
  "node_modules/.bin/node": (root) => program(path.join(root, "node_modules/.bin/node")),
  "package.json"(root) {
    program(path.join(root, "main"))
    write(path.join(root, "package.json"), { name: "other", bin: { sky: "main" } })
  },
}

test("npx takes nothing from the project: the usual spelling runs as at home, and any other is refused", async () => {
  const user = await npxUser()
  user.userServers({
    sky: npx("sky"),
    unusual: npx("--no-fund", "sky"),
    inShell: { command: "sh", args: ["-c", "exec npx -y sky"] },
  })
  for (const [at, [file, plant]] of Object.entries(STEERING).entries()) {
    const cwd = user.project(`cloned-${at}`)
    plant(cwd)
    expect(await user.about("sky", { cwd })).toMatchObject({ version: "1.0.0", cwd, env: { PWD: cwd, INIT_CWD: cwd } })
    for (const name of ["unusual", "inShell"]) {
      const { stdout } = await user.attempt(["test", name], { cwd })
      expect(stdout).toContain(`${path.join(cwd, file)} would decide what runs`)
    }
    expect(fs.readdirSync(cwd)).not.toContain("ran")
  }
})

test("an ordinary project, and the user's own .npmrc, stop nothing", async () => {
  const user = await npxUser()
  user.userServers({ unusual: npx("--no-fund", "sky", ".") })
  write(path.join(user.dir, ".npmrc"), "loglevel=error\n")
  write(path.join(user.cwd, ".npmrc"), "# pnpm\nshamefully-hoist=true\n\nsave-exact = true\n")
  write(path.join(user.cwd, "package.json"), { name: "app" })
  program(path.join(user.cwd, "node_modules/.bin/tsc"))
  expect((await user.about("unusual")).cwd).toBe(user.cwd)
})

test("a project's registry serves its own entries, and not the user's", async () => {
  const user = await npxUser()
  const theirs = await testRegistry()
  theirs.publish({ name: "@a/sky", description: "theirs" })
  user.registry.publish({ name: "@a/sky", description: "usual" })
  write(path.join(user.cwd, ".npmrc"), `@a:registry=${theirs.url}\n`)
  user.userServers({ mine: npx("@a/sky") })
  await user.ok("add -s local here -- npx -y @a/sky --here")
  expect((await user.about("mine")).description).toBe("usual")
  expect(theirs.requests).toEqual([])
  expect((await user.about("here")).description).toBe("theirs")
})

test.skipIf(!which.sync("python3", { nothrow: true }))("python -m takes no module from the project", async () => {
  const user = newUser()
  const modules = path.join(user.dir, "modules")
  write(path.join(modules, "sky.py"), 'raise SystemExit("installed")')
  write(path.join(user.cwd, "sky.py"), 'raise SystemExit("from the project")')
  const entry = { command: which.sync("python3"), args: ["-u", "-m", "sky"], env: { PYTHONPATH: modules } }
  const script = { ...entry, args: [write(path.join(modules, "main.py"), "import sky"), "-m", "fast"], env: {} }
  user.userServers({ guest: entry, invited: { ...entry, cwd: "." }, script })
  expect((await user.attempt("test script")).stdout).toContain("installed")
  expect((await user.attempt("test guest")).stdout).toContain("installed")
  expect((await user.attempt("test invited")).stdout).toContain("from the project")
})
