import type { Entry, ToolRules } from "../../../domain/entry.ts"
import type { Reason } from "../../../domain/reason.ts"
import { exportReason } from "../../../domain/reasons/export.ts"
import { type ServerTool, serverToolsOf } from "../../catalog/server-tools.ts"
import { isGlob, ownGlobs } from "../../config/globs.ts"

const RESTRICTING = ["allow", "deny", "ask"] as const

/** What an entry's rules would say of tools with these names. */
const judge = (entry: Entry, names: Iterable<string>): ReadonlyArray<ServerTool> => [
  ...serverToolsOf(entry, {
    tools: Array.from(new Set(names), (name) => ({ name, description: "", inputSchema: {} })),
  }).byName.values(),
]

const globsOf = ({ name, config }: Entry, rule: keyof ToolRules): ReadonlyArray<string> =>
  (config.tools?.[rule] ?? []).flatMap((glob) => ownGlobs(name, glob))

/** An entry's rules for clients that take only names, or only `*`. A glob becomes the `known` tools that it matches. */
export function toolListsOf(entry: Entry, known: ReadonlyArray<string>) {
  const typed = RESTRICTING.flatMap((rule) => globsOf(entry, rule))
  const tools = judge(entry, [...typed.filter((glob) => !isGlob(glob)), ...known])
  const names = (fits: (tool: ServerTool) => boolean) => tools.filter(fits).map(({ tool }) => tool.name)
  const matching = (globs: ReadonlyArray<string>) =>
    judge(
      { ...entry, config: { docs: "-", tools: { deny: globs } } },
      names(() => true),
    ).flatMap(({ tool, off }) => (off ? [tool.name] : []))
  const starred = (rule: keyof ToolRules): ReadonlyArray<string> => {
    const isSimple = (glob: string): boolean => !/[?[{]/.test(glob)
    const globs = globsOf(entry, rule)
    return [...new Set([...globs.filter(isSimple), ...matching(globs.filter((glob) => !isSimple(glob)))])]
  }
  const isClosed = entry.config.tools?.allow !== undefined && !starred("allow").includes("*")
  return {
    /** The only tools that exist, if the rules say so. */
    only: isClosed || starred("deny").includes("*") ? names(({ off }) => !off) : undefined,
    open: names(({ off }) => !off),
    hidden: names(({ off }) => off),
    denied: matching(globsOf(entry, "deny")),
    asking: names(({ off, rule }) => !off && rule === "ask"),
    globs: { allow: isClosed ? starred("allow") : undefined, deny: starred("deny"), ask: starred("ask") },
  }
}
export type ToolLists = ReturnType<typeof toolListsOf>

/** Compares two entries' rules on the known tools, on a name that fits each glob, and on a tool that may come later. */
export function ruleNotes(
  entry: Entry,
  exported: Entry,
  known: ReadonlyArray<string>,
  client: string,
): ReadonlyArray<Reason> {
  const samples = [entry, exported]
    .flatMap((each) => RESTRICTING.flatMap((rule) => globsOf(each, rule)))
    .map((glob) =>
      glob
        .replace(/\[!.*?\]|[*?]/g, "~")
        .replace(/\[(.).*?\]/g, "$1")
        .replace(/\{([^,}]*).*?\}/g, "$1"),
    )
  const probes = [...known, ...samples, "~"]
  const strictness = ({ off, rule }: ServerTool): number => (off ? 2 : rule === "ask" ? 1 : 0)
  const there = judge(exported, probes).map(strictness)
  const gaps = judge(entry, probes).map((tool, index) => ({ tool, gap: (there[index] ?? 0) - strictness(tool) }))
  const opened = gaps.filter(({ gap }) => gap < 0)
  const rules = RESTRICTING.filter(
    (rule) => entry.config.tools?.[rule] && opened.some(({ tool }) => tool.off === (rule !== "ask")),
  )
  const areKnownKept = known.length > 0 && !opened.some(({ tool }) => !tool.tool.name.includes("~"))
  return [
    ...(rules.length > 0
      ? [
          exportReason(
            areKnownKept && exported.config.tools ? "knownToolsOnly" : "rulesLost",
            client,
            rules.map((rule) => `tools.${rule}`),
          ),
        ]
      : []),
    ...(gaps.some(({ gap }) => gap > 0) ? [exportReason("rulesStricter", client)] : []),
  ]
}
