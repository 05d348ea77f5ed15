import { createHash } from "node:crypto"
import * as Predicate from "effect/Predicate"

/** A replacer for `JSON.stringify`. */
export const sortKeys = (_key: string, value: unknown): unknown =>
  Predicate.isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value

/** A hash of a JSON value, whatever the order of its keys. Safe as a file name. */
export const digest = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value, sortKeys)).digest("hex").slice(0, 32)
