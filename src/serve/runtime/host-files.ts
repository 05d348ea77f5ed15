import fs from "node:fs"
import type { PyodideInterface } from "pyodide"
import { log } from "../log.ts"
import type { Paths } from "./paths.ts"

// The parts of Emscripten's file system that are used here. Pyodide's own types leave them out.

interface FileNode {
  name: string
  readonly parent: FileNode
  readonly node_ops: unknown
  readonly name_next: FileNode | null | undefined
}

interface NodeFileSystem {
  readonly node_ops: {
    readlink: (node: FileNode) => string
    rename: (node: FileNode, folder: FileNode, name: string) => void
  }
  realPath(node: FileNode): string
  tryFSOperation(operation: () => void): void
}

interface FileSystem {
  readonly filesystems: { readonly NODEFS: NodeFileSystem }
  readonly nameTable: ReadonlyArray<FileNode | null | undefined>
  lookupPath: (path: string, options?: object) => unknown
  mkdirTree(path: string): void
  mount(type: NodeFileSystem, options: { root: string }, at: string): unknown
  hashRemoveNode(node: FileNode): void
}

/** Python's own library and devices. */
const RESERVED = new Set(["lib", "dev", "proc"])

/**
 * Shows the host's files to Python: the folders of `root` at once, and a drive or share when it is first named.
 * Gives a function that drops what Python has cached of the disk, which other programs may have changed.
 */
export function mountHostFiles(pyodide: PyodideInterface, paths: Paths, root: string | undefined): () => void {
  const FS: FileSystem = pyodide.FS
  const PATH: Record<"basename" | "dirname", (path: string) => string> = pyodide.PATH
  const { NODEFS } = FS.filesystems

  const mounted = new Set<string>()
  function mount(at: string, folder: string): void {
    try {
      if (mounted.has(at) || !fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return
      mounted.add(at)
      FS.mkdirTree(at)
      FS.mount(NODEFS, { root: fs.realpathSync(folder) }, at)
    } catch (error) {
      log(`Python cannot reach ${folder}: ${String(error)}`)
    }
  }
  function mountVolumeOf(path: string): string {
    const inPython = paths.toPython(path)
    const volume = paths.volumeOf(inPython)
    if (volume) mount(volume, paths.toHost(volume))
    return inPython
  }

  for (const name of root ? fs.readdirSync(root) : []) if (!RESERVED.has(name)) mount(`/${name}`, root + name)

  const { lookupPath } = FS
  const { basename, dirname } = PATH
  const { readlink } = NODEFS.node_ops
  FS.lookupPath = (path, options) => lookupPath(mountVolumeOf(path), options)
  PATH.basename = (path) => basename(paths.toPython(path))
  PATH.dirname = (path) => dirname(paths.toPython(path))
  NODEFS.node_ops.readlink = (node) => mountVolumeOf(readlink(node))
  // The stock one deletes the target first, which loses it if the move then fails.
  NODEFS.node_ops.rename = (node, folder, name) => {
    NODEFS.tryFSOperation(() => fs.renameSync(NODEFS.realPath(node), `${NODEFS.realPath(folder)}/${name}`))
    node.name = name
  }

  return () => {
    for (const first of FS.nameTable) {
      for (let node = first; node; node = node.name_next) {
        if (node.node_ops === NODEFS.node_ops) FS.hashRemoveNode(node)
      }
    }
  }
}
