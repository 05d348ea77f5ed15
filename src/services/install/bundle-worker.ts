import { createHash } from "node:crypto"
import fs from "node:fs"
import path from "node:path"
import {
  getMcpConfigForManifest,
  MANIFEST_SCHEMAS_LOOSE,
  type McpbManifestAny,
  unpackExtension,
} from "@anthropic-ai/mcpb"
import { unzipSync, zipSync } from "fflate"
import { messageOf } from "../../domain/message.ts"
import type { Reason } from "../../domain/reason.ts"
import { installReason } from "../../domain/reasons/install.ts"
import { oneLine } from "../registry/prose.ts"
import { serve } from "../registry/thread-side.ts"
import { blank, BUNDLE_LIMITS, FOLDER, folderName, tooLarge } from "./bundle-format.ts"

// The thread that hashes, unpacks and reads bundles. The library does all of that synchronously.

export type Outcome<A> = { readonly value: A } | { readonly refusal: Reason }

export interface BundleContents {
  readonly manifest: Omit<McpbManifestAny, "server">
  /** Its command for this system, with blanks for its folder and its settings. */
  readonly launch: McpbManifestAny["server"]["mcp_config"]
}

const noCommand = installReason("notABundle", "manifest.json, server.mcp_config")

const MiB = 2 ** 20
const ESCAPING = /^[\\/]|^[a-z]:|(?:^|[\\/])\.\.(?:[\\/]|$)/i

/** Looks at the archive's table of contents only. The library checks a path when it has written those before it. */
function entriesOf(archive: Uint8Array): Outcome<ReadonlyArray<string>> {
  const names: Array<string> = []
  let bytes = 0
  unzipSync(archive, {
    filter({ name, size, originalSize }) {
      names.push(name)
      bytes += Math.max(size, originalSize)
      return false
    },
  })
  const escaping = names.find((name) => ESCAPING.test(name))
  if (escaping !== undefined) return { refusal: installReason("escapes", oneLine(escaping)) }
  if (bytes > BUNDLE_LIMITS.unpackedMiB * MiB || names.length > BUNDLE_LIMITS.files) return { refusal: tooLarge }
  return names.includes("manifest.json")
    ? { value: names }
    : { refusal: installReason("notABundle", "no manifest.json") }
}

/** `work` is an empty folder on the same disk as `folder`, which appears whole or not at all. */
async function unpack(archive: Buffer, work: string, folder: string): Promise<Reason | undefined> {
  const entries = entriesOf(archive)
  if ("refusal" in entries) return entries.refusal
  // The library fails on the entries for folders that `zip -r` writes.
  const isFile = (name: string): boolean => !name.endsWith("/")
  const filesOnly = entries.value.every(isFile)
    ? archive
    : zipSync(unzipSync(archive, { filter: ({ name }) => isFile(name) }), { level: 0 })
  const [mcpbPath, outputDir] = [path.join(work, "checked.mcpb"), path.join(work, "unpacked")]
  fs.writeFileSync(mcpbPath, filesOnly)
  // It gives its reason only to the console, which is this thread's own.
  let complaint = ""
  console.log = console.error = (text: string) => void (complaint = text)
  if (!(await unpackExtension({ mcpbPath, outputDir }))) return installReason("notUnpacked", oneLine(complaint))
  await fs.promises.rename(outputDir, folder).catch((error: unknown) => {
    // Another process may have unpacked the same bundle meanwhile.
    if (!fs.existsSync(folder)) throw error
  })
  return undefined
}

async function contentsOf(folder: string): Promise<Outcome<BundleContents>> {
  const json = JSON.parse(fs.readFileSync(path.join(folder, "manifest.json"), "utf8").trimStart())
  const version: unknown = json?.manifest_version ?? json?.dxt_version
  const [, schema] = Object.entries(MANIFEST_SCHEMAS_LOOSE).find(([known]) => known === version) ?? []
  const parsed = schema?.safeParse(json)
  if (!parsed?.success) {
    const [issue] = parsed?.error.issues ?? []
    const detail = issue ? `${issue.path.join(".")}: ${issue.message}` : `manifest_version ${JSON.stringify(version)}`
    return { refusal: installReason("notABundle", oneLine(`manifest.json, ${detail}`)) }
  }
  const manifest = parsed.data
  const { name, description, author, user_config, server } = manifest
  // A uv bundle may leave its command to the client.
  const byUv = { command: "uv", args: ["run", "--directory", "${__dirname}", server.entry_point] }
  const command = server.mcp_config ?? (server.type === "uv" ? byUv : undefined)
  if (!command) return { refusal: noCommand }
  const launch = await getMcpConfigForManifest({
    manifest: {
      name,
      version: manifest.version,
      description,
      author,
      user_config,
      server: { ...server, mcp_config: command },
    },
    extensionPath: blank(FOLDER),
    userConfig: Object.fromEntries(Object.keys(user_config ?? {}).map((key) => [key, blank(key)])),
    systemDirs: {},
    pathSeparator: path.sep,
  })
  return launch ? { value: { manifest, launch } } : { refusal: noCommand }
}

/** A system's error is about this machine. Any other is about the bundle. */
function refusalOf(error: unknown): { readonly refusal: Reason } {
  const isLocal = error instanceof Error && "syscall" in error
  return { refusal: installReason(isLocal ? "notUnpacked" : "notABundle", oneLine(messageOf(error))) }
}

const api = {
  /** Unpacks the file into `parent`, in a folder named after its hash, and gives that hash. */
  async unpack(file: string, expected: string | undefined, work: string, parent: string): Promise<Outcome<string>> {
    try {
      const archive = fs.readFileSync(file)
      const sha256 = createHash("sha256").update(archive).digest("hex")
      if (expected !== undefined && expected !== sha256)
        return { refusal: installReason("wrongHash", expected, sha256) }
      const folder = path.join(parent, folderName(sha256))
      const refusal = fs.existsSync(folder) ? undefined : await unpack(archive, work, folder)
      return refusal ? { refusal } : { value: sha256 }
    } catch (error) {
      return refusalOf(error)
    }
  },

  read: (folder: string): Promise<Outcome<BundleContents>> => contentsOf(folder).catch(refusalOf),
}

export type BundleApi = typeof api

serve(api)
