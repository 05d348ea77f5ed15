import * as Predicate from "effect/Predicate"

// Many servers write `null` for an absent field, and PHP writes `[]` for an empty object. Both are put right in the
// parts of a message that the protocol defines. A tool's own data and its schemas stay as they are.

const words = (list: string): ReadonlySet<string> => new Set(list.split(" "))

const PROTOCOL_FIELDS = words(
  "result params error _meta serverInfo icons content contents resource annotations execution task notifications " +
    "tools resources resourceTemplates prompts arguments messages",
)
/** Everything inside these is the protocol's too. */
const PROTOCOL_TREES = words("capabilities requestedSchema inputRequests")
const OBJECTS = words(
  "result params _meta serverInfo annotations execution capabilities inputRequests inputSchema outputSchema " +
    "requestedSchema properties",
)
const MAX_DEPTH = 12

function field(name: string, value: unknown, tree: string | undefined, depth: number): unknown {
  const isObject = tree === "capabilities" || OBJECTS.has(name)
  if (isObject && Array.isArray(value) && value.length === 0) return {}
  // A block's priority with too many digits was quoted, like any such number in a result.
  if (name === "annotations" && Predicate.isObject(value) && Predicate.isString(value["priority"])) {
    return normalize({ ...value, priority: Number(value["priority"]) }, tree, depth + 1)
  }
  const inside = tree ?? (PROTOCOL_TREES.has(name) ? name : undefined)
  return inside || PROTOCOL_FIELDS.has(name) ? normalize(value, inside, depth + 1) : value
}

/** Gives the same object if nothing had to change. */
export function normalize(value: unknown, tree?: string, depth: number = 0): unknown {
  if (!Predicate.isObjectOrArray(value) || depth > MAX_DEPTH) return value
  if (Array.isArray(value)) {
    const items = value.filter(Predicate.isNotNull).map((item) => normalize(item, tree, depth + 1))
    return items.length === value.length && items.every((item, at) => item === value[at]) ? value : items
  }
  const given = Object.entries(value)
  const fields = given
    .filter(([, child]) => child !== null)
    .map(([name, child]) => [name, field(name, child, tree, depth)] as const)
  const isSame = fields.length === given.length && fields.every(([, child], at) => child === given[at]?.[1])
  return isSame ? value : Object.fromEntries(fields)
}
