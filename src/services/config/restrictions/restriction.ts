import type { Entry, ToolRules } from "../../../domain/entry.ts"
import type { Reason } from "../../../domain/reason.ts"
import { importReason } from "../../../domain/reasons/import.ts"
import { isMapping } from "../entry/fields.ts"
import { afterPrefix, covers, mayOverlap } from "../globs.ts"
import { child } from "../shape.ts"

/** One of a client's files, parsed. */
export interface Settings {
  readonly file: string
  readonly document: unknown
}

/** What a client's settings hold back of one server. */
export interface Restriction extends Pick<ToolRules, "allow" | "deny" | "ask"> {
  readonly off?: boolean
  /** The limit of a call, for an entry that sets none. */
  readonly timeoutMs?: number
  /** What could not be put in our terms. */
  readonly caveats?: ReadonlyArray<Reason>
}

/** Reads one client's restrictions on an entry of `file`. Of the `settings`, a later one overrides an earlier. */
export type Restrictions = (entry: Entry, settings: ReadonlyArray<Settings>, file: string) => ReadonlyArray<Restriction>

export const at = (document: unknown, ...keys: ReadonlyArray<string>): unknown => keys.reduce(child, document)
export const itemsOf = (list: unknown): ReadonlyArray<unknown> => (Array.isArray(list) ? list : [])
export const pairsOf = (map: unknown): ReadonlyArray<[string, unknown]> => (isMapping(map) ? Object.entries(map) : [])
export const textsOf = (list: unknown): ReadonlyArray<string> =>
  [list].flat().filter((item) => typeof item === "string")

/** The value of a setting in each file that has it. */
export const everyAt = (settings: ReadonlyArray<Settings>, ...keys: ReadonlyArray<string>): ReadonlyArray<unknown> =>
  settings.map(({ document }) => at(document, ...keys)).filter((value) => value !== undefined && value !== null)

export const textsAt = (settings: ReadonlyArray<Settings>, ...keys: ReadonlyArray<string>): ReadonlyArray<string> =>
  everyAt(settings, ...keys).flatMap(textsOf)

export const numberAt = (settings: ReadonlyArray<Settings>, ...keys: ReadonlyArray<string>): number | undefined =>
  everyAt(settings, ...keys).findLast((value) => typeof value === "number")

/** A server's or a tool's name as most clients put it in the model's list. */
export const asListed = (name: string): string => name.replace(/[^\w-]/g, "_")

/** Turns globs over a client's full tool names into globs over the own names of the tools under `prefix`. */
export const toolsUnder = (prefix: string, globs: ReadonlyArray<string>): ReadonlyArray<string> =>
  globs.flatMap((glob) => afterPrefix(glob, prefix)).filter(Boolean)

export interface Rule {
  readonly glob: string
  readonly action: "allow" | "ask" | "deny"
}

/** A word that is not known denies. */
export function actionOf(word: unknown): Rule["action"] {
  if (word === true || word === "allow") return "allow"
  return word === "ask" || word === "ask_user" || word === "confirm" ? "ask" : "deny"
}

/**
 * Rules of which the last that fits a tool wins. Ours have no order, and the strictest wins, so an exception to a
 * `deny` or `ask` glob is lost. It then stays restricted, and is reported.
 */
export function lastWins(all: ReadonlyArray<Rule>): Restriction {
  const rules = all.filter(({ glob }, index) => !all.slice(index + 1).some((later) => covers(later.glob, glob)))
  const isClosed = rules[0]?.glob === "*" && rules[0].action === "deny"
  const rest = isClosed ? rules.slice(1) : rules
  const globsOf = (...actions: ReadonlyArray<Rule["action"]>) =>
    rest.flatMap(({ glob, action }) => (actions.includes(action) ? [glob] : []))
  const open = globsOf("allow", "ask")
  if (isClosed && open.length === 0) return { deny: ["*"] }
  const lost = rest.filter((rule, index) =>
    rest
      .slice(0, index)
      .some(
        ({ glob, action }) =>
          ![rule.action, "allow"].includes(action) && rule.action !== "deny" && mayOverlap(glob, rule.glob),
      ),
  )
  return {
    allow: isClosed ? open : undefined,
    deny: globsOf("deny"),
    ask: globsOf("ask"),
    caveats:
      lost.length > 0
        ? [
            importReason(
              "exceptionLost",
              lost.map(({ glob }) => glob),
            ),
          ]
        : [],
  }
}
