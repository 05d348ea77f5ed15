// npm run bench -- [name...] [--rounds 5] [--against 424b3d9] [--write]      docs/performance.md has the method.
import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import { parseArgs } from "node:util"
import { DSH, ROOT } from "../test/support/install.ts"
import { coldBoot, coldNpxBoot, emptyBoot, largeBoot, warmBoot, warmNpxBoot } from "./boot.ts"
import { hungSwitch, parallelReads, warmCall } from "./calls.ts"
import { apiFeatures, cliFeatures, modelFeatures, SIZES } from "./features.ts"
import { measureHistory } from "./history.ts"
import { amount, type Comparison, markdownTable, type ThreeWay } from "./measure.ts"
import { messageToResult } from "./message.ts"
import { pageFeatures } from "./page.ts"
import { measurePlugins } from "./plugins.ts"
import { measureRegistry } from "./registry.ts"
import { measureSearch } from "./search.ts"
import { listCommand, statusEndpoint } from "./status.ts"
import { threeWorlds, type Worlds } from "./worlds.ts"

const { values: flags, positionals } = parseArgs({
  options: {
    rounds: { type: "string", default: "5" },
    against: { type: "string", default: "424b3d9" },
    write: { type: "boolean" },
  },
  allowPositionals: true,
})

// Setting the three worlds up takes a while, so the parts that need them share them.
const cleanups = new AsyncDisposableStack()
let worlds: Promise<Worlds> | undefined
const inThreeWorlds = (part: (worlds: Worlds, rounds: number) => Promise<ThreeWay[]>) => async (rounds: number) =>
  part(await (worlds ??= threeWorlds(flags.against).then((made) => cleanups.use(made))), rounds)

const targetOf = ({ target = "", met = true }: Comparison): string => (met ? target : `${target}, **missed**`)

function section<Row>(
  title: string,
  head: string[],
  cells: (row: Row) => string[],
  parts: Record<string, (rounds: number) => Promise<readonly Row[]>>,
) {
  return { title, head, parts, measure: async (name: string, rounds: number) => (await parts[name](rounds)).map(cells) }
}

const SECTIONS = [
  section(
    "30 servers declared through `npx -y`",
    ["Work", "Switchboard", `At ${flags.against}`, "Plain rows", "Result", "Target"],
    (row: ThreeWay) => [row.work, row.ours, row.earlier, row.other, row.result, targetOf(row)],
    {
      message: inThreeWorlds(messageToResult),
      "npx-cold": inThreeWorlds(coldNpxBoot),
      "npx-warm": inThreeWorlds(warmNpxBoot),
      list: inThreeWorlds(listCommand),
    },
  ),
  section(
    "Side by side",
    ["Work", "Switchboard", "Against", "Result", "Target"],
    (row: Comparison) => [row.work, row.ours, row.other, row.result, targetOf(row)],
    {
      "boot-10": warmBoot(10, { ms: 2.2, mb: 4.5, bytes: 2 }),
      "boot-30": warmBoot(30, { ms: 5, mb: 12, bytes: 2 }),
      "boot-300": largeBoot,
      "boot-empty": emptyBoot,
      "boot-cold": coldBoot,
      parallel: parallelReads,
      call: warmCall,
      switch: hungSwitch,
      status: statusEndpoint,
    },
  ),
  section(
    "At ten times the size",
    ["Work", ...SIZES.map((size) => `${size} servers`), "Growth"],
    (row: string[]) => row,
    {
      cli: cliFeatures,
      api: apiFeatures,
      page: pageFeatures,
      model: modelFeatures,
    },
  ),
  section(
    "Search and plugins",
    ["Work", "Figure"],
    (row: { work: string; figure: number; unit: string }) => [row.work, amount(row.figure, row.unit)],
    {
      search: () => measureSearch(),
      registry: measureRegistry,
      history: measureHistory,
      plugins: () => measurePlugins(),
    },
  ),
]

const rounds = Number(flags.rounds)
const known = SECTIONS.flatMap(({ parts }) => Object.keys(parts))
const chosen = positionals.length > 0 ? positionals : known
if (!chosen.every((name) => known.includes(name)) || !(rounds >= 1) || (flags.write && chosen !== known)) {
  console.error(
    `Usage: npm run bench -- [--rounds 5] [--against commit] [--write | name...]\nNames: ${known.join(" ")}`,
  )
  process.exit(2)
}

const host = JSON.parse(fs.readFileSync(path.join(DSH, "../../package.json"), "utf8"))
const machine = `${os.availableParallelism()} cores (${os.cpus()[0].model.trim()}), ${os.type()} ${os.arch()}`
const blocks = [`Measured on ${machine}, with Node ${process.versions.node} and DSH ${host.version}.`]
for (const { title, head, parts, measure } of SECTIONS) {
  const rows: string[][] = []
  for (const name of Object.keys(parts).filter((each) => chosen.includes(each))) {
    console.error(`${name} (at ${Math.round(performance.now() / 1000)} s)`)
    try {
      rows.push(...(await measure(name, rounds)))
    } catch (error) {
      console.error(error)
      process.exitCode = 1
    }
  }
  if (rows.length > 0) blocks.push(`### ${title}`, markdownTable(head, rows))
}
await cleanups.disposeAsync()
const report = blocks.join("\n\n")
console.log(report)

if (flags.write && !process.exitCode) {
  const file = path.join(ROOT, "docs/performance.md")
  const figures = /(?<=<!-- bench:begin -->).*(?=<!-- bench:end -->)/s
  fs.writeFileSync(
    file,
    fs.readFileSync(file, "utf8").replace(figures, () => `\n${report}\n`),
  )
}
