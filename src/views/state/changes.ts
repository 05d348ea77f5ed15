import * as Equal from "effect/Equal"

/** The fields of `after` that differ. Applying only these lets a change made elsewhere to another field survive. */
export const changes = <A extends object>(before: NoInfer<A>, after: A): Partial<A> => {
  const changed: Partial<A> = {}
  for (const key in after) if (!Equal.equals(before[key], after[key])) changed[key] = after[key]
  return changed
}
