import { isDeepStrictEqual } from "node:util"
import type { Catalog } from "../../domain/catalog.ts"
import type { ChangeKind, ToolChanges } from "../../domain/review.ts"
import { atLeast } from "../review/compare.ts"
import type { Verdict } from "../review/reviewer.ts"

/** A catalog as everything else sees it. */
export interface Reviewed {
  /** With the marks that are in force. Whatever goes by a tool's marks reads them from here. */
  readonly catalog: Catalog
  readonly verdict: Verdict
  readonly summary: ToolChanges | undefined
}

function summaryOf({ changes, fault }: Verdict): ToolChanges | undefined {
  if (changes.length === 0) return undefined
  const count = (kind: ChangeKind): number => changes.filter((change) => change.kind === kind).length
  const heldBack = changes.filter((change) => change.heldBack).length
  return {
    changed: count("changed"),
    added: count("added"),
    removed: count("removed"),
    heldBack,
    ...(fault && { fault }),
  }
}

/** Its parts stay the objects of `previous` for as long as their content is the same. */
export function reviewed(listed: Catalog, verdict: Verdict, previous: Reviewed | undefined): Reviewed {
  const { inForce } = verdict
  const tools = listed.tools.map((tool) => atLeast(tool, inForce.get(tool.name)))
  const catalog = tools.every((tool, at) => tool === listed.tools[at]) ? listed : { ...listed, tools }
  const summary = summaryOf(verdict)
  return {
    verdict,
    catalog: previous && isDeepStrictEqual(previous.catalog, catalog) ? previous.catalog : catalog,
    summary: isDeepStrictEqual(previous?.summary, summary) ? previous?.summary : summary,
  }
}
