import { expect, test } from "vitest"
import { behindShim, programOf } from "../../../src/services/packages/program.ts"
import { parseNpx, withFlags } from "../../../src/services/packages/spelling.ts"

function parse(line) {
  const [command, ...args] = typeof line === "string" ? line.split(" ") : line
  return parseNpx(command, args)
}

test.each([
  ["npx sky", { flags: [], specs: ["sky"], args: [] }],
  ["npx -y sky -y --port 1 -- x", { flags: ["-y"], specs: ["sky"], args: ["-y", "--port", "1", "--", "x"] }],
  ["npx --yes -q -- @a/sky@latest .", { flags: ["--yes", "-q"], specs: ["@a/sky@latest"], args: ["."] }],
  ["npx -y -p @a/sky@1.2.3 sky -p 80", { specs: ["@a/sky@1.2.3"], bin: "sky", args: ["-p", "80"] }],
  ["npx --package=a -p=b --package c@next -- run", { specs: ["a", "b", "c@next"], bin: "run" }],
  ["npx --registry http://127.0.0.1:1 sky", { flags: ["--registry=http://127.0.0.1:1"], specs: ["sky"] }],
  ["npx.cmd -y sky@^1.2", { program: "npx.cmd", specs: ["sky@^1.2"] }],
  ["/opt/node/bin/npx -y sky", { program: "/opt/node/bin/npx", specs: ["sky"] }],
  [["C:\\Program Files\\nodejs\\NPX.CMD", "-y", "sky@>=1 <3"], { specs: ["sky@>=1 <3"] }],
  ["cmd /c npx -y sky C:\\data", { shell: "cmd", program: "npx", specs: ["sky"], args: ["C:\\data"] }],
  ["C:\\Windows\\System32\\cmd.exe /d /s /C npx.cmd sky", { program: "npx.cmd", specs: ["sky"] }],
  [["cmd", "/c", "npx -y sky a"], { specs: ["sky"], args: ["a"] }],
  [["cmd", "/c", "npx", "sky", "a b"], { args: ["a b"] }],
  ["npm exec --yes -- sky --port 1", { subcommand: ["exec"], specs: ["sky"], args: ["--port", "1"] }],
  ["npm x sky a -- --port 1", { specs: ["sky"], args: ["a", "--port", "1"] }],
  ["npm exec --package=sky -- run", { specs: ["sky"], bin: "run" }],
])("%s is understood, and again with further flags", (line, expected) => {
  const npx = parse(line)
  expect({ ...npx, specs: npx.packages.map(({ spec }) => spec) }).toMatchObject({ bin: undefined, ...expected })
  expect(parseNpx(npx.program, withFlags(npx, ["-s"]))).toEqual({
    ...npx,
    shell: undefined,
    flags: [...npx.flags, "-s"],
  })
})

test.each([
  "node sky",
  "pnpx sky",
  "npx",
  "npx -y",
  "npx -p sky",
  "npx -p -y sky",
  "npx --no sky",
  "npx --cache /c sky",
  "npx -c sky",
  "npx -y true sky",
  "npx .",
  "npx ./sky",
  "npx sky.tgz",
  "npx user/repo",
  "npx github:user/repo",
  "npx sky@npm:other",
  "npx sky@file:../sky",
  "npx sky@..",
  "npx http://127.0.0.1/sky",
  "npx -p sky ./run",
  "npm run sky",
  "npm exec sky --port 1",
  "npm exec -p sky run",
  "cmd /k npx sky",
  "cmd /c cd x && npx sky",
  "cmd /c npx sky %HOME%",
  "cmd /c npx sky@^1",
  "cmd /c npx sky > out",
  'cmd /c npx sky "a"',
])("%s is left to npx", (line) => expect(parse(line)).toBeUndefined())

test.each([
  ["@a/sky", "@a/sky", false],
  ["sky@latest", "sky", false],
  ["sky@1", "sky", false],
  ["sky@1.2.x", "sky", false],
  ["sky@~1.2.3", "sky", false],
  ["@a/sky@1.2.3", "@a/sky", true],
  ["sky@v1.2.3-rc.1", "sky", true],
])("%s names %s, exactly: %s", (spec, name, isExact) => {
  expect(parse(["npx", spec]).packages).toEqual([{ spec, name, isExact }])
})

test.each([
  ["npx @a/sky", { other: "a.js" }, "other"],
  ["npx @a/sky", { first: "a.js", alias: "a.js" }, "first"],
  ["npx @a/sky", { other: "a.js", sky: "b.js" }, "sky"],
  ["npx @a/sky", { one: "a.js", two: "b.js" }, undefined],
  ["npx -p @a/sky two", { one: "a.js", two: "b.js" }, "two"],
  ["npx -p @a/sky constructor", { one: "a.js" }, undefined],
])("%s with the programs %j runs %s", (line, bin, expected) => {
  expect(programOf(parse(line), { packages: { "node_modules/@a/sky": { bin } } })?.bin).toBe(expected)
})

test.each([
  ["a.js", "#!/usr/bin/env node\r", ["node", "a.js"]],
  [
    "a.js",
    "#!/usr/bin/env -S node --no-warnings --stack-size=99",
    ["node", "--no-warnings", "--stack-size=99", "a.js"],
  ],
  ["a.js", "#!/usr/bin/env -S A=1 node", ["a.cmd"]],
  ["a.ts", "#!/usr/bin/env bun", ["a.cmd"]],
  ["a.js", "", ["a.cmd"]],
  ["a.exe", "", ["a.exe"]],
])("on Windows, %s that begins %j runs as %j", (file, firstLine, expected) => {
  expect(behindShim("a.cmd", file, firstLine)).toEqual(expected)
})
