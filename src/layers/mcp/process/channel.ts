import type { ChildProcessWithoutNullStreams } from "node:child_process"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import path from "node:path"
import { spawn } from "cross-spawn"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { causedBy, CommandNotFound, invalid, SpawnFailed } from "../../../domain/errors.ts"
import type { BundledLaunch, ProcessLaunch } from "../../../domain/launch.ts"
import { messageOf } from "../../../domain/message.ts"
import { entryReason } from "../../../domain/reasons/entry.ts"
import type { ConnectRequest } from "../../../services/ports/connector.ts"
import { Environment } from "../../../services/ports/environment.ts"
import { Files } from "../../../services/ports/files.ts"
import { libFile } from "../../../services/lib-file.ts"
import { type Channel, LEGACY, MODERN } from "../channel.ts"
import { excerpt } from "../failures.ts"
import type { RequestTracker } from "../request-tracker.ts"
import { childEnvironment } from "./environment.ts"
import { steeringFile } from "./guest.ts"
import { ProcessTransport } from "./transport.ts"
import { TREE_TAG } from "./tree-tag.ts"
import { watchTree } from "./tree-watch.ts"
import { ProcessTree } from "./tree.ts"

function programOf(launch: ProcessLaunch | BundledLaunch, { cwd, home }: Environment["Service"]): ProcessLaunch {
  if (launch.kind === "process") return launch
  const args = [libFile("serve.js"), launch.kind, launch.folder]
  // In DSH Desktop this program is Electron, which would otherwise open the app again. Node ignores the switch.
  return { kind: "process", command: process.execPath, args, env: { DSH_HOME: home, ELECTRON_RUN_AS_NODE: "1" }, cwd }
}

export const openProcess = Effect.fnUntraced(function* (
  launch: ProcessLaunch | BundledLaunch,
  request: ConnectRequest,
  tracker: RequestTracker,
) {
  const environment = yield* Environment
  const command = request.redact(launch.kind === "process" ? launch.command : process.execPath)
  const files = yield* Files
  const spawnFailed = (error: unknown): SpawnFailed =>
    causedBy(error, new SpawnFailed({ command, detail: excerpt(messageOf(error), request.redact) }))
  const program = yield* Effect.try({ try: () => programOf(launch, environment), catch: spawnFailed })

  // The system reports a missing folder, and a script's missing interpreter, as a missing command.
  if (!(yield* files.stat(program.cwd))?.isDirectory) {
    return yield* spawnFailed(`its working directory ${program.cwd} does not exist`)
  }
  const steering = program.isGuest && steeringFile(program, environment)
  if (steering) return yield* invalid(entryReason("steeredByProject", steering, request.server))
  const exists = program.command.includes("/") && (yield* files.stat(path.resolve(program.cwd, program.command)))
  function failed(error: unknown): CommandNotFound | SpawnFailed {
    if (!Predicate.hasProperty(error, "code") || error.code !== "ENOENT") return spawnFailed(error)
    if (!exists) return causedBy(error, new CommandNotFound({ command }))
    const detail = "the file exists, but the interpreter that it names does not. Check its #! line and its line endings"
    return causedBy(error, new SpawnFailed({ command, detail }))
  }

  const tag = randomUUID()

  async function start(): Promise<{
    child: ChildProcessWithoutNullStreams
    transport: ProcessTransport
    tree: ProcessTree
  }> {
    const child: ChildProcessWithoutNullStreams = spawn(program.command, program.args, {
      cwd: program.cwd,
      env: { ...childEnvironment(environment, program), [TREE_TAG]: tag },
      // A process group of its own. On Windows this would open a console instead.
      detached: environment.platform !== "win32",
      windowsHide: true,
    })
    if (child.pid === undefined) throw (await once(child, "error"))[0]
    // With no listener, an error after the start would end the host.
    child.on("error", (error) => tracker.abort(failed(error)))
    const tree = new ProcessTree(child, child.pid, tag)
    return { child, tree, transport: new ProcessTransport(child, request, tracker) }
  }

  return yield* Effect.gen(function* () {
    const { child, transport, tree } = yield* Effect.tryPromise({ try: start, catch: failed })
    yield* Effect.addFinalizer(() => Effect.sync(() => child.stdio.forEach((pipe) => pipe?.destroy())))
    const { onActivity, memoryBytes } = yield* watchTree(request, tree, tag)
    child.stdout.on("data", onActivity)
    return {
      handshakes: [LEGACY, MODERN],
      transport: () => transport,
      strayText: () => transport.strayText(),
      hasSession: () => true,
      memoryBytes,
    } satisfies Channel
  }).pipe(Effect.uninterruptible)
})
