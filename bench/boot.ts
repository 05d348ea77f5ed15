import assert from "node:assert/strict"
import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import { succeeded } from "../test/support/processes.ts"
import { amount, type Comparison, figures, interleave, medians, type ThreeWay, times } from "./measure.ts"
import { realServers, startRemoteServers } from "./servers.ts"
import { callTool, ourWorld, plainWorld, PROMPT, type Worlds } from "./worlds.ts"

interface Boot {
  readonly ms: number
  readonly mb: number
  readonly bytes: number
}

/** One headless run, measured at its first model request. `check` then proves that its tools work. */
async function boot(world, check = async (_chat) => {}): Promise<Boot> {
  const chat = await world.headless({ prompt: PROMPT })
  const sample = { ms: chat.bootMs, mb: chat.host.memoryMb(), bytes: Buffer.byteLength(JSON.stringify(chat.tools())) }
  await check(chat)
  assert.equal((await chat.end()).code, 0)
  return sample
}

/** Two boots of one host can differ by more than the plugin adds, so they get three times the rounds. */
const medianBoots = async (rounds: number, sides: Array<() => Promise<Boot>>): Promise<Boot[]> =>
  (await interleave(rounds * 3, sides)).map(medians)

const readsGraph = async (chat) => assert.match(await callTool(chat, "s0", "read_graph"), /entities/)

function bootCold(world): Promise<Boot> {
  fs.rmSync(path.join(world.home, "mcp-switchboard"), { recursive: true })
  return boot(world, readsGraph)
}

function gain(work: string, ours: number, plain: number, unit: string, word: string, floor: number): Comparison {
  return {
    work,
    ours: amount(ours, unit),
    other: `${amount(plain, unit)}, plain rows`,
    result: `${times(plain / ours)} ${word}`,
    target: floor === 1 ? "no slower" : `${floor}x`,
    met: plain / ours >= floor,
  }
}

export const warmBoot = (count: number, floors: Boot) => async (rounds: number) => {
  const servers = realServers(count, os.tmpdir())
  await using ourSide = await ourWorld(servers)
  await using plainSide = await plainWorld(servers)
  const [ours, plain] = await medianBoots(rounds, [() => boot(ourSide, readsGraph), () => boot(plainSide, readsGraph)])
  return [
    gain(`First request, ${count} stdio servers, warm cache`, ours.ms, plain.ms, "ms", "sooner", floors.ms),
    gain(`Memory then, ${count} servers`, ours.mb, plain.mb, "MB", "less", floors.mb),
    gain(`MCP definitions in it, ${count} servers`, ours.bytes, plain.bytes, "bytes", "fewer", floors.bytes),
  ]
}

export async function coldBoot(rounds: number): Promise<Comparison[]> {
  const servers = realServers(10, os.tmpdir())
  await using ourSide = await ourWorld(servers)
  await using plainSide = await plainWorld(servers)
  const [ours, plain] = await medianBoots(rounds, [() => bootCold(ourSide), () => boot(plainSide, readsGraph)])
  return [gain("First request, 10 stdio servers, cold cache", ours.ms, plain.ms, "ms", "sooner", 1)]
}

export async function largeBoot(rounds: number): Promise<Comparison[]> {
  using remote = await startRemoteServers()
  await using ourSide = await ourWorld(remote.entries(300))
  await using bareSide = await plainWorld()
  const answers = async (chat) => assert.equal(await callTool(chat, "s299", "who"), "s299")
  const [ours, bare] = await medianBoots(rounds, [() => boot(ourSide, answers), () => boot(bareSide)])
  return [
    {
      work: "First request, 300 cached servers, 10,200 tools",
      ours: amount(ours.ms),
      other: `${amount(bare.ms)}, bare host`,
      result: `${times(ours.ms / bare.ms)} the time`,
      target: "1.5x",
      met: ours.ms / bare.ms <= 1.5,
    },
  ]
}

export async function emptyBoot(rounds: number): Promise<Comparison[]> {
  await using ourSide = await ourWorld()
  await using bareSide = await plainWorld()
  const isLoaded = async (chat) => assert.deepEqual(chat.names(), ["mcp_manage"])
  const [ours, bare] = await medianBoots(rounds, [() => boot(ourSide, isLoaded), () => boot(bareSide)])
  const added = (work: string, key: keyof Boot, unit: string, limit: number): Comparison => ({
    work,
    ours: amount(ours[key], unit),
    other: `${amount(bare[key], unit)}, bare host`,
    result: `${amount(ours[key] - bare[key], unit)} more`,
    target: amount(limit, unit),
    met: ours[key] - bare[key] < limit,
  })
  return [added("First request, no servers", "ms", "ms", 120), added("Memory then, no servers", "mb", "MB", 25)]
}

function againstPlain(work: string, values: number[], unit: string, word: string, floor: number): ThreeWay {
  const compared = gain(work, values[0], values[2], unit, `${word} than plain rows`, floor)
  return { ...compared, ...figures(values, unit) }
}

export async function warmNpxBoot({ ours, earlier, plain }: Worlds, rounds: number): Promise<ThreeWay[]> {
  const sides = [ours, earlier, plain].map((world) => () => boot(world, readsGraph))
  const boots = (await interleave(rounds, sides)).map(medians)
  const each = (key: keyof Boot): number[] => boots.map((sample) => sample[key])
  return [
    againstPlain("First request, warm cache", each("ms"), "ms", "sooner", 5),
    againstPlain("Memory then", each("mb"), "MB", "less", 12),
  ]
}

export async function coldNpxBoot({ ours, earlier, plain }: Worlds, rounds: number): Promise<ThreeWay[]> {
  const boots = await interleave(rounds, [() => bootCold(ours), () => bootCold(earlier), () => boot(plain, readsGraph)])
  // A short run can end before every server has listed its tools, and other parts need a warm cache.
  for (const world of [ours, earlier]) succeeded(await world.cli(["test"]))
  const waits = boots.map((samples) => medians(samples).ms)
  return [againstPlain("First request, cold cache", waits, "ms", "sooner", 1)]
}
