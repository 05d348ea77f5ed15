import path from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import { describeReason } from "../domain/explain.ts"
import { layerEnvironment } from "../layers/node/environment.ts"
import { layerFiles } from "../layers/node/files.ts"
import { memoize } from "../services/memoize.ts"
import { MANIFEST } from "../services/plugins/manifest.ts"
import { type Inspected, type Plugin, trackPlugin } from "../services/plugins/plugin.ts"
import { trackFolder } from "../services/plugins/scan.ts"
import { Environment } from "../services/ports/environment.ts"
import { Files } from "../services/ports/files.ts"
import { log } from "./log.ts"
import { PluginHost } from "./plugin-host.ts"
import { serveTools } from "./stdio-server.ts"

const POLL_MS = 500

const locate = Effect.fnUntraced(function* (given: string) {
  const files = yield* Files
  const folder = yield* files.realPath(given)
  const isOnePlugin = yield* files.stat(path.join(folder, MANIFEST))
  const alone = memoize((plugin: Inspected): ReadonlyArray<Inspected> => [plugin])
  return {
    folder,
    current: isOnePlugin ? Effect.map(trackPlugin(files, folder), alone) : trackFolder(files, folder),
    cacheFolder: path.join((yield* Environment).stateDir, "python"),
  }
})

function usable(inspected: Inspected): Array<Plugin> {
  if (Result.isSuccess(inspected)) return [inspected.success]
  log(`Skipped ${inspected.failure.file}: ${describeReason(inspected.failure.reason, "en")}`)
  return []
}

/** Runs tasks one after another. */
function queue(): <A>(task: () => Promise<A>) => Promise<A> {
  let last: Promise<unknown> = Promise.resolve()
  return (task) => {
    const result = last.then(task)
    // A task's failure goes to its own caller, and does not stop the next.
    last = result.catch(() => {})
    return result
  }
}

/**
 * Serves one plugin, or a folder of them, until stdin closes. Fails if none loads.
 * With `reload` off an edit is left to the supervisor, which first checks that the new code is approved.
 */
export async function servePlugins(given: string, { reload = true } = {}): Promise<void> {
  const services = Layer.provideMerge(layerFiles, layerEnvironment())
  const { folder, current, cacheFolder } = await Effect.runPromise(Effect.provide(locate(given), services))
  const host = new PluginHost(cacheFolder)
  const inTurn = queue()

  let found = Effect.runSync(current)
  const started = inTurn(async () => {
    if ((await host.offer(found.flatMap(usable))) === 0) throw new Error(`No plugin could be loaded from ${folder}.`)
  })
  async function refresh(): Promise<void> {
    const now = reload ? Effect.runSync(current) : found
    if (now === found) return
    found = now
    await host.offer(found.flatMap(usable))
    serving.toolsChanged()
  }
  // After a failed start nothing is answered: the client sees the exit, and the reason on stderr.
  const whenFresh = <A>(task: () => Promise<A>): Promise<A> =>
    started.then(
      () => inTurn(() => refresh().then(task)),
      () => new Promise(() => {}),
    )

  const serving = serveTools(
    path.basename(folder),
    {
      list: () => whenFresh(async () => host.tools),
      skipped: () => host.skipped,
      call: (name, args, signal) => whenFresh(() => host.call(name, args, signal)),
    },
    reload,
  )
  const poll = reload ? setInterval(() => void whenFresh(async () => {}), POLL_MS) : undefined
  try {
    await Promise.race([serving.closed, started.then(() => serving.closed)])
  } finally {
    clearInterval(poll)
    await Promise.all([serving.close(), host.close()])
  }
}
