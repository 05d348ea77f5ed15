import { createHash } from "node:crypto"
import picomatch from "picomatch"
import type { Catalog, Tool } from "../../domain/catalog.ts"
import type { ApprovalRule } from "../../domain/consent.ts"
import type { Entry, ToolRules } from "../../domain/entry.ts"
import { memoize } from "../memoize.ts"

/** A tool, with what its entry's rules say of it. */
export interface ServerTool {
  readonly server: string
  readonly tool: Tool
  readonly publicName: string
  readonly off: boolean
  readonly pin: boolean
  readonly rule: ApprovalRule | undefined
  readonly forSubagents: boolean
}

export interface ServerTools {
  readonly byName: ReadonlyMap<string, ServerTool>
  /** Those that are not off. */
  readonly allowed: ReadonlyArray<ServerTool>
}

const LONGEST_NAME = 64
const HASH_LENGTH = 12

/** The name that the official client gives the same tool. */
export function publicNameOf(server: string, tool: string): string {
  const joined = `mcp__${server}__${tool}`
  const legal = joined.replace(/[^\w-]/g, "_")
  if (legal === joined && legal.length <= LONGEST_NAME) return legal
  const hash = createHash("sha256").update(`${server}\0${tool}`).digest("hex").slice(0, HASH_LENGTH)
  return `${legal.slice(0, LONGEST_NAME - HASH_LENGTH - 1)}_${hash}`
}

// A tool's name is no path: a star crosses slashes and dots.
const GLOB = { bash: true, dot: true, posix: true, nonegate: true, noextglob: true, windows: false }

/** The glob that matches this name alone. */
export const literalGlob = (name: string): string => name.replace(/[\\*?[\]{}()|+!@]/g, "\\$&")

/** A glob with `mcp__` in it is matched to the full name, any other to the bare one. */
export function matcherOf(globs: ReadonlyArray<string> = []): (name: string, publicName: string) => boolean {
  const tests = globs.filter(Boolean).map((glob) => ({ isFull: glob.includes("mcp__"), test: picomatch(glob, GLOB) }))
  return (name, publicName) => tests.some(({ isFull, test }) => test(isFull ? publicName : name))
}

/** Other clients list `fs.read` as `fs_read`, so a restriction that was imported from one may spell it that way. */
function restrictionOf(globs: ReadonlyArray<string> | undefined): ReturnType<typeof matcherOf> {
  const matches = matcherOf(globs)
  return (name, publicName) => matches(name, publicName) || matches(name.replace(/[./]/g, "_"), publicName)
}

/** How one of an entry's lists of rules is matched. */
export const listMatcherOf = (
  list: keyof ToolRules,
  globs: ReadonlyArray<string> | undefined,
): ReturnType<typeof matcherOf> => (list === "deny" || list === "ask" ? restrictionOf(globs) : matcherOf(globs))

const NONE: ServerTools = { byName: new Map(), allowed: [] }

const compute = memoize(({ name: server, config: { tools: rules = {}, subagents = true } }: Entry) => {
  const allows = matcherOf(rules.allow)
  const denies = restrictionOf(rules.deny)
  const asks = restrictionOf(rules.ask)
  const approves = matcherOf(rules.approve)
  const pins = matcherOf(rules.pin)
  const shares = typeof subagents === "boolean" ? (): boolean => subagents : matcherOf(subagents)
  return memoize((catalog: Pick<Catalog, "tools">): ServerTools => {
    const all = catalog.tools.map((tool): ServerTool => {
      const names = [tool.name, publicNameOf(server, tool.name)] as const
      return {
        server,
        tool,
        publicName: names[1],
        off: denies(...names) || (rules.allow !== undefined && !allows(...names)),
        pin: pins(...names),
        rule: asks(...names) ? "ask" : approves(...names) ? "approve" : undefined,
        forSubagents: shares(...names),
      }
    })
    return {
      byName: new Map(all.map((serverTool) => [serverTool.tool.name, serverTool])),
      allowed: all.filter(({ off }) => !off),
    }
  })
})

export const serverToolsOf = (entry: Entry, catalog: Pick<Catalog, "tools"> | undefined): ServerTools =>
  catalog ? compute(entry)(catalog) : NONE

const schemaBytes = memoize(({ description, inputSchema }: Tool): number =>
  Buffer.byteLength(JSON.stringify({ name: "", description, parameters: inputSchema })),
)

/** What a tool's definition costs in a request. */
export const bytesOf = ({ tool, publicName }: ServerTool): number => schemaBytes(tool) + publicName.length
