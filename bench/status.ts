import assert from "node:assert/strict"
import { NODE } from "../test/support/host.ts"
import { run, succeeded } from "../test/support/processes.ts"
import { amount, type Comparison, interleave, median, percentile, type ThreeWay, timed, times } from "./measure.ts"
import { startRemoteServers } from "./servers.ts"
import { ourWorld, type Worlds } from "./worlds.ts"

export async function listCommand(worlds: Worlds, rounds: number): Promise<ThreeWay[]> {
  const list = (world) => () => timed(async () => assert.match(succeeded(await world.cli(["list"])), /s29/))
  const nothing = () => timed(() => run(NODE, ["-e", "0"], { env: worlds.ours.env }))
  const sides = [list(worlds.ours), list(worlds.earlier), nothing]
  const [ours, earlier, bare] = (await interleave(rounds * 4 + 1, sides)).map(median)
  return [
    {
      work: "`dsh-mcp list`",
      ours: amount(ours),
      earlier: amount(earlier),
      other: "",
      result: `${times(ours / bare)} the ${amount(bare)} of \`node -e 0\``,
      target: "3x",
      met: ours / bare <= 3,
    },
  ]
}

export async function statusEndpoint(rounds: number): Promise<Comparison[]> {
  using remote = await startRemoteServers()
  await using world = await ourWorld(remote.entries(300))
  const web = await world.web()
  assert.equal((await web.api.get("servers")).servers.length, 300)
  const get = (route: string) => () =>
    timed(async () => {
      const response = await fetch(`${web.api.url}/${route}`)
      await response.arrayBuffer()
      assert.equal(response.status, 200)
    })
  const describeHost = () => timed(() => web.rpc("host.describe"))
  const samples = await interleave(rounds * 200, [get("mcp-status?server=s299"), get("servers"), describeHost])
  const [one, all, host] = samples.map((taken) => percentile(taken, 0.99))
  const row = (work: string, ours: number) => ({
    work: `${work}, 99th percentile`,
    ours: amount(ours),
    other: `${amount(host)}, the host's \`host.describe\``,
    result: `${times(ours / host)} the time`,
  })
  return [row("`GET mcp-status`, one of 300 servers", one), row("`GET servers`, all 300", all)]
}
