import { createWorld } from "../test/support/host.ts"
import { succeeded } from "../test/support/processes.ts"
import { packCommit } from "./earlier.ts"
import { startNpxServers } from "./npx-servers.ts"

/** An ordinary first message, since the plugin searches the tools for it. */
export const PROMPT = "Read the README file and tell me what this project does."

/** The host with the plugin, and these servers in a warm cache. `packed` is another build of it. */
export async function ourWorld(servers = {}, packed?: string) {
  const world = await createWorld({ record: false, packed })
  world.userServers(servers)
  if (Object.keys(servers).length > 0) succeeded(await world.cli(["test"]))
  return world
}

/** The host without the plugin, and these servers as dsh-mcp-client rows. */
export async function plainWorld(plainServers = {}) {
  const world = await createWorld({ plugin: false, record: false })
  world.patch({ plainServers })
  return world
}

/** The same 30 servers, declared through `npx -y`: for the plugin as it is, as it was at a commit, and as plain rows. */
export async function threeWorlds(commit: string) {
  await using cleanups = new AsyncDisposableStack()
  const packed = packCommit(commit)
  const { entries } = cleanups.use(await startNpxServers(30))
  const ours = cleanups.use(await ourWorld(entries))
  // Today's check for updates would otherwise fall into a sample.
  succeeded(await ours.cli(["update"]))
  const earlier = cleanups.use(await ourWorld(entries, packed))
  const plain = cleanups.use(await plainWorld(entries))
  const kept = cleanups.move()
  return { ours, earlier, plain, [Symbol.asyncDispose]: () => kept.disposeAsync() }
}

export type Worlds = Awaited<ReturnType<typeof threeWorlds>>

/** Calls a tool as the model would: by its name if that is listed, else through `mcp_call`. */
export function callTool(chat, server: string, tool: string, input = {}): Promise<string> {
  const name = `mcp__${server}__${tool}`
  return chat.names().includes(name)
    ? chat.call(name, input)
    : chat.call("mcp_call", { server, tool, arguments: input })
}
