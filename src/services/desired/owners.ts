import { isEnabled, type Problem } from "../../domain/entry.ts"
import { Disabled, FileError, invalid, type InvalidInput, type ServerError, Untrusted } from "../../domain/errors.ts"
import { placeOf } from "../../domain/explain.ts"
import { nameKey } from "../../domain/names.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import type { ConfigLayer } from "./layers.ts"
import type { Declared, Server } from "./server.ts"
import { findShadows } from "./shadowing.ts"
import type { Reading } from "./sources.ts"
import { type Approval, type Granted, isApproved, pendingApproval, slotOf, subjectOf } from "./trust-store.ts"

export interface LayerReading {
  readonly layer: ConfigLayer
  readonly reading: Reading
}

/** Why an entry does not run. */
export interface Refusal extends Pick<Server, "shadowedBy" | "approval" | "heldBy"> {
  readonly error: ServerError
}

export const hiddenBy = (fault: Problem, name: string): InvalidInput =>
  invalid(entryReason("ownerUnreadable", name, placeOf(fault), fault.message))

/**
 * Decides which entry has each name in a project. A name passes to a lower entry only when it is known that no higher
 * one has it: never because that one cannot be read, or awaits a new approval. Both lists have the highest layer first.
 */
export function settleOwners(
  declared: ReadonlyArray<Declared>,
  readings: ReadonlyArray<LayerReading>,
  approvals: Granted | FileError,
  inVault: ReadonlyArray<string>,
) {
  const areUnknown = approvals instanceof FileError
  const latest = new Map(Array.from(areUnknown ? [] : approvals, ([slot, all]) => [slot, all[0]]))
  const approvedNames = new Set(Array.from(latest.values(), ({ name }) => nameKey(name)))
  const ofProject = declared.filter(({ layer }) => layer.scope === "project")
  const held = new Set(ofProject.filter((entry) => areUnknown || !isApproved(approvals, subjectOf(entry))))

  // A pull may move an entry to another of the project's files, or change its name's spelling.
  const filled = new Set(ofProject.map(slotOf))
  const vacated = new Map([...latest].flatMap(([slot, was]) => (filled.has(slot) ? [] : [[nameKey(was.name), was]])))
  const earlier = (entry: Declared): Approval | undefined =>
    latest.get(slotOf(entry)) ?? vacated.get(nameKey(entry.name))

  const takesPart = (entry: Declared): boolean => entry.config.enabled !== false
  const takesName = (entry: Declared): boolean => !held.has(entry) || areUnknown || earlier(entry) !== undefined
  const shadows = findShadows(declared, (entry) => takesPart(entry) && takesName(entry))
  const wouldShadow = new Set(findShadows(declared, takesPart).values())

  const damaged = readings.filter(({ reading }) => reading.problems.length > 0)
  const rankOf = ({ file }: ConfigLayer): number => readings.findIndex(({ layer }) => layer.file === file)

  function faultHiding(name: string, above?: ConfigLayer): Problem | undefined {
    for (const { layer, reading } of damaged) {
      if (above && rankOf(layer) >= rankOf(above)) break
      // Of a project's names, only those that were approved can be taken from the user's own entries.
      const fault =
        layer.scope !== "project" || areUnknown
          ? reading.faultHiding(name)
          : approvedNames.has(nameKey(name)) && (reading.faultHiding(name) ?? reading.unusable)
      if (fault) return fault
    }
    return undefined
  }

  function refusalOf(entry: Declared): Refusal | undefined {
    const { name, layer, config } = entry
    const shadowedBy = shadows.get(entry)
    if (shadowedBy) return { shadowedBy, error: new Disabled({ server: name }) }
    // An entry that is off and masks nothing, or that the user has switched off, is not worth a question.
    if (
      held.has(entry) &&
      (isEnabled(config) || (wouldShadow.has(entry) && isEnabled(entry.adjustment?.options ?? {})))
    ) {
      if (areUnknown)
        return { error: invalid(entryReason("approvalsUnreadable", name, approvals.file, approvals.reason)) }
      return {
        approval: pendingApproval(subjectOf(entry), earlier(entry), inVault),
        error: new Untrusted({ server: name }),
      }
    }
    const heldBy = faultHiding(name, layer)
    if (!isEnabled(config)) return { heldBy, error: new Disabled({ server: name }) }
    return heldBy && { heldBy, error: hiddenBy(heldBy, name) }
  }

  return {
    refusalOf,
    isTrusted: (entry: Declared) => !held.has(entry),
    faultHiding: (name: string) => faultHiding(name),
  }
}
