import path from "node:path"
import type { Tool } from "@modelcontextprotocol/server"
import { DocumentIndex } from "./documents/document-index.ts"
import { requireFolder } from "./documents/folder.ts"
import { log } from "./log.ts"
import { serveTools, textResult } from "./stdio-server.ts"

const DEFAULT_HITS = 6
const MAX_HITS = 50

const searchTool = (name: string): Tool => ({
  name: "search",
  description: `Search the documents in ${JSON.stringify(name)}, in Chinese or English. Gives the best sections with their file and lines.`,
  inputSchema: {
    type: "object",
    properties: {
      query: { type: "string", description: "Keywords or a question." },
      limit: { type: "integer", minimum: 1, maximum: MAX_HITS, default: DEFAULT_HITS },
    },
    required: ["query"],
  },
  annotations: { readOnlyHint: true, openWorldHint: false },
})

/** Serves one `search` tool over a folder until stdin closes. */
export async function serveDocs(folder: string): Promise<void> {
  requireFolder(folder)
  const index = new DocumentIndex(log)
  const skipped = index.setDir(folder)
  const name = path.basename(folder)
  await serveTools(name, {
    list: async () => [searchTool(name)],
    skipped: () => skipped.list(),
    call: async (tool, args) => {
      if (tool !== "search") return undefined
      const { query } = args
      const limit = Number(args["limit"] ?? DEFAULT_HITS)
      if (typeof query !== "string" || !query.trim()) throw new Error('"query" must hold the words to search for.')
      if (!Number.isInteger(limit) || limit < 1 || limit > MAX_HITS) {
        throw new Error(`"limit" must be a whole number from 1 to ${MAX_HITS}.`)
      }
      return textResult(JSON.stringify(index.search(query, limit)))
    },
  }).closed
}
