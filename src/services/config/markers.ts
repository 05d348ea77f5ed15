import { configReason } from "../../domain/reasons/config.ts"
import { refuse } from "./refusal.ts"
import type { Parsed } from "./syntax/tree.ts"

// Two other plugins keep their Cordis rows between a pair of marker comments.

export const PROJECT_MANAGER = "dsh-project-mcp-manager"
export const PANEL = "dsh-skill-mcp-panel"

export const beginMarker = (owner: string): string => `# >>> ${owner}:mcp:begin`
export const endMarker = (owner: string): string => `# <<< ${owner}:mcp:end`

/** The offsets of the two markers. */
export interface Block {
  readonly begin: number
  readonly end: number
}

export function findBlock(text: string, owner: string): Block | undefined {
  const begin = text.indexOf(beginMarker(owner))
  const end = text.indexOf(endMarker(owner))
  if (begin < 0 && end < 0) return undefined
  if (begin < 0 || end < begin) refuse(configReason("unpairedMarkers", owner), Math.max(begin, end))
  return { begin, end }
}

/** The items of a file that is a list, and whether each starts inside `block`. */
export function itemsOf(
  { documents, trees }: Parsed,
  block: Block | undefined,
): ReadonlyArray<{ readonly item: unknown; readonly inside: boolean }> {
  return documents.flatMap((document, at) =>
    (Array.isArray(document) ? document : []).map((item: unknown, index) => {
      const start = trees[at]?.members?.[index]?.start ?? -1
      return { item, inside: block !== undefined && block.begin < start && start < block.end }
    }),
  )
}
