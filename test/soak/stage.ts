// A web host with projects, agents and servers of every kind, and the ways to disturb them.
import { setTimeout as sleep } from "node:timers/promises"
import { succeeded } from "../support/processes.ts"
import { httpServer } from "../support/servers/http.ts"
import { stdioServer } from "../support/servers/stdio.ts"
import { range, SIZE } from "./plan.ts"

const limits = { toolCallTimeoutMs: 2000, startupTimeoutMs: 20_000 }
const fixtureOf = (tag) => ({ tag, only: ["echo", "write"], plain: true })

/** `place` tells one server from another of the same name. All agents are in a turn at once, so they share a process. */
function local(place) {
  const server = stdioServer(fixtureOf(place))
  return {
    place,
    server,
    arrivals: server.calls,
    entry: (edition) => ({ ...server.config, ...limits, share: "all", env: { edition } }),
  }
}

async function remote(place) {
  const server = await httpServer(fixtureOf(place))
  const entry = (edition) => ({ url: server.url, ...limits, headers: { edition } })
  return { place, server, arrivals: () => server.calls, entry }
}

const entriesOf = (servers, edition) =>
  Object.fromEntries(Object.entries(servers).map(([name, { entry }]) => [name, entry(String(edition))]))

export async function setStage(world) {
  const user = { shared: local("shared"), remote: await remote("remote") }
  const endpoints = await Promise.all(range(4).map((index) => remote(`desk-${index}`)))
  const projects = await Promise.all(
    range(SIZE.projects).map(async (index) => ({
      root: world.project(`project-${index}`),
      // Every project has a `local`, and a server whose name no other has.
      servers: { local: local(`local-${index}`), [`own${index}`]: await remote(`own-${index}`) },
    })),
  )
  const all = [...Object.values(user), ...endpoints, ...projects.flatMap(({ servers }) => Object.values(servers))]

  world.patch({ config: { exposure: "all", maxInstancesPerServer: SIZE.agents, maxInstances: 3 * SIZE.agents } })
  const web = await world.web({ nodeFlags: ["--expose-gc"] })

  let edition = 0
  const rewriteUser = () => world.userServers(entriesOf(user, edition++))
  async function rewriteProject({ root, servers }) {
    world.projectServers(entriesOf(servers, edition++), root)
    succeeded(await world.cli(["trust", root, "--yes"]))
  }
  rewriteUser()
  for (const project of projects) await rewriteProject(project)
  for (const { place, server } of endpoints) {
    await web.api.post("connections/add", { name: "desk", label: place, baseUrl: server.origin })
  }
  await web.api.post("connections/configure", { name: "desk", options: limits })

  /** Every endpoint that was asked for, and the position of the last one that was acknowledged. */
  const switches = { asked: [endpoints[0].place], acknowledged: 0 }
  async function switchEndpoint(use) {
    const label = endpoints[switches.asked.length % endpoints.length].place
    switches.asked.push(label)
    await use(label)
    switches.acknowledged++
  }

  const pids = () => all.flatMap(({ server }) => server.pids?.() ?? [])
  /** Only a process that a fixture recorded and that is still below our host is ever signalled. */
  const serverProcesses = () => web.children().filter(({ pid }) => pids().includes(pid))
  function signal(target, name) {
    if (!serverProcesses().some(({ pid }) => pid === target?.pid)) return
    try {
      process.kill(target.pid, name)
    } catch (error) {
      if (error.code !== "ESRCH") throw error
    }
  }
  const remotes = all.map(({ server }) => server).filter((server) => server.url)

  /** Each ends when what it broke from outside is whole again. */
  const faults = {
    kill: ({ pick }) => signal(pick(serverProcesses()), "SIGKILL"),
    async freezeProcess({ pick, below }) {
      const target = pick(serverProcesses())
      signal(target, "SIGSTOP")
      await sleep(below(3000))
      signal(target, "SIGCONT")
    },
    async freezeRemote({ pick, below }) {
      const server = pick(remotes)
      server.frozen = true
      await sleep(below(3000))
      server.frozen = false
    },
    restartRemote: ({ pick }) => pick(remotes).restart(),
    rewriteUser,
    rewriteProject: ({ pick }) => rewriteProject(pick(projects)),
    switchByApi: () => switchEndpoint((label) => web.api.post("connections/use", { name: "desk", label })),
    switchByCli: () =>
      switchEndpoint(async (label) => succeeded(await world.cli(["connection", "use", "desk", label]))),
    reload: () => web.reload(),
  }

  return { web, user, projects, all, switches, faults, pids }
}
