import { spawn } from "node:child_process"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { DSH, NODE } from "./install.ts"
import { HOST } from "./later-hosts/generations.js"
import { processTree } from "./processes.ts"
import { mailbox } from "./until.ts"

const STAND_IN = HOST.isLater ? ["--import", new URL("later-hosts/preload.js", import.meta.url).href] : []

export function startHost(args, { cwd, env, nodeFlags = [], simulated = true }) {
  const child = spawn(NODE, [...(simulated ? STAND_IN : []), ...nodeFlags, DSH, ...args], {
    cwd,
    env: { ...env, SWITCHBOARD_HOST: process.env.SWITCHBOARD_HOST },
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  })
  const printed = { stdout: "", stderr: "" }
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (printed[name] += text))
  const output = () => printed.stdout + printed.stderr
  const answers = mailbox()
  child.on("message", answers.put)

  const alive = new AbortController()
  // A server that outlives the host may hold its pipes, so `close` gets only a moment.
  const exited = once(child, "exit").then(async ([code, signal]) => {
    await once(child, "close", { signal: AbortSignal.timeout(500) }).catch(() => {})
    alive.abort(new Error(`The host exited (${code ?? signal}):\n${output().slice(-4000)}`))
    return { code: code ?? signal, ...printed }
  })

  return {
    pid: child.pid,
    /** Gives `{ code, stdout, stderr }`. */
    exited,
    /** Aborts when the host exits, with its output as the reason. */
    signal: alive.signal,
    output,
    /** The processes below the host. */
    children: () => processTree(child.pid).slice(1),
    memoryMb: () => processTree(child.pid).reduce((sum, { rssMb }) => sum + rssMb, 0),
    /** Runs `(ctx, input) => json` in the host. It is sent as text, so it can use nothing around it. */
    async evaluate(action, input) {
      const id = randomUUID()
      child.send({ id, source: String(action), input }, () => {})
      const { value, error } = await answers.take((answer) => answer.id === id, alive.signal)
      if (error) throw new Error(error)
      return value
    },
    async stop(signal = "SIGTERM") {
      child.kill(signal)
      const insist = setTimeout(() => child.kill("SIGKILL"), 15_000)
      return exited.finally(() => clearTimeout(insist))
    },
  }
}
