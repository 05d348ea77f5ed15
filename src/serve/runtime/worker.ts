// The thread that Python runs on, so that the server can stop it and answers pings meanwhile.
import os from "node:os"
import path from "node:path"
import { parentPort, workerData } from "node:worker_threads"
import { libFile } from "../../services/lib-file.ts"
import { DocumentIndex } from "../documents/document-index.ts"
import type { SkippedDocuments } from "../documents/skipped.ts"
import { log, writeLog } from "../log.ts"
import { mountHostFiles } from "./host-files.ts"
import type { PythonRequest, WorkerSettings } from "./interpreter.ts"
import { posixPaths, windowsPaths } from "./paths.ts"
import { startPython } from "./snapshot.ts"

const { cacheFolder, interrupt }: WorkerSettings = workerData
const isWindows = process.platform === "win32"
const paths = isWindows ? windowsPaths : posixPaths

const skippedByFolder = new Map<string, SkippedDocuments>()
const reportSkipped = (): void => parentPort?.postMessage([...skippedByFolder.values()].flatMap((each) => each.list()))
const reportSoon = setTimeout(reportSkipped, 250)

function createIndex() {
  const index = new DocumentIndex(log)
  return {
    addDoc: (id: string, text: string, file: string, lineStart: number) => index.addDoc({ id, text, file, lineStart }),
    setDir(cwd: string, root: string, ...globs: Array<string>) {
      const folder = paths.toHost(path.posix.resolve(cwd, paths.toPython(root)))
      skippedByFolder.set([folder, ...globs].join("\n"), index.setDir(folder, globs))
    },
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
  const reply = runner.answer(JSON.stringify({ ...request, folder: paths.toPython(request.folder) }))
  // The first listing must have them, but no call should wait for them.
  if ("entry" in request) reportSkipped()
  parentPort?.postMessage(reply)
  if ("tool" in request) reportSoon.refresh()
})
parentPort?.postMessage("ready")
