// The thread that Python runs on, so that the server can stop it and answers pings meanwhile.
import os from "node:os"
import path from "node:path"
import { parentPort, workerData } from "node:worker_threads"
import { libFile } from "../../services/lib-file.ts"
import { DocumentIndex } from "../documents/document-index.ts"
import { log, writeLog } from "../log.ts"
import { mountHostFiles } from "./host-files.ts"
import type { PythonRequest, WorkerSettings } from "./interpreter.ts"
import { posixPaths, windowsPaths } from "./paths.ts"
import { startPython } from "./snapshot.ts"

const { cacheFolder, interrupt }: WorkerSettings = workerData
const isWindows = process.platform === "win32"
const paths = isWindows ? windowsPaths : posixPaths

function createIndex() {
  const index = new DocumentIndex(log)
  return {
    addDoc: (id: string, text: string, file: string, lineStart: number) => index.addDoc({ id, text, file, lineStart }),
    setDir: (cwd: string, root: string, ...globs: Array<string>) =>
      index.setDir(paths.toHost(path.posix.resolve(cwd, paths.toPython(root))), globs),
    build: () => index.build(),
    invalidate: () => index.invalidate(),
    search: (query: string, limit: number) => JSON.stringify(index.search(query, limit)),
  }
}

const pyodide = await startPython(cacheFolder)
pyodide.setStdin({ stdin: () => null })
pyodide.setStdout({ write: writeLog })
pyodide.setStderr({ write: writeLog })
pyodide.registerJsModule("_switchboard", { createIndex })
const forgetCachedFiles = mountHostFiles(pyodide, paths, isWindows ? undefined : "/")

pyodide.pyimport("sys").path.append(paths.toPython(path.dirname(libFile("python/plugin_runner.py"))))
const runner: Record<"start" | "answer", (json: string) => string> = pyodide.pyimport("plugin_runner")
runner.start(
  JSON.stringify({ ...process.env, HOME: paths.toPython(os.homedir()), TMPDIR: paths.toPython(os.tmpdir()) }),
)
pyodide.setInterruptBuffer(interrupt)

// What is thrown here, such as a fault of the interpreter, ends the thread. The next call gets a new one.
parentPort?.on("message", (request: PythonRequest) => {
  forgetCachedFiles()
  parentPort?.postMessage(runner.answer(JSON.stringify({ ...request, folder: paths.toPython(request.folder) })))
})
parentPort?.postMessage("ready")
