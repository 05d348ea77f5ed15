import * as JsonPointer from "effect/JsonPointer"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Result from "effect/Result"
import type { JsonObject } from "./catalog.ts"

// Model APIs have been known to refuse `$ref`, and definitions that nothing uses cost tokens in every request.

export const SCHEMA_MAPS = new Set(["properties", "patternProperties", "$defs", "definitions", "dependentSchemas"])
export const SCHEMA_LISTS = new Set(["allOf", "anyOf", "oneOf", "prefixItems"])
export const SCHEMA_VALUES = new Set([
  "items",
  "additionalProperties",
  "not",
  "if",
  "then",
  "else",
  "contains",
  "propertyNames",
])

const DEFINITIONS = ["$defs", "definitions"]

/** Beside a `$ref`, these say nothing that its target could contradict. */
const ANNOTATION =
  /^(?:title|description|default|examples|deprecated|readOnly|writeOnly|nullable|type|\$schema|\$comment|x-.*)$/

/** References that use each other twice over can stand for millions of subschemas. Past this many, they stay. */
const MAX_INLINED = 2000
const MAX_NESTING = 32

function stepsOf(reference: unknown): ReadonlyArray<string> | undefined {
  if (!Predicate.isString(reference) || !/^#(?:\/|$)/.test(reference)) return undefined
  // Servers often leave a name such as `List[str]` unencoded, which `JsonPointer.parseUriFragment` would refuse.
  const pointer = Result.getOrElse(
    Result.try(() => decodeURIComponent(reference)),
    () => reference,
  )
  return pointer.split("/").slice(1).map(JsonPointer.unescapeToken)
}

/** What a local `$ref` points at. */
export const follow = (root: JsonObject, reference: unknown): unknown =>
  stepsOf(reference)?.reduce<unknown>(
    (node, step) => (Predicate.hasProperty(node, step) ? node[step] : undefined),
    root,
  )

/** Changes each direct subschema, and leaves out the definitions. */
function mapSubschemas(schema: JsonObject, change: (subschema: JsonObject) => JsonObject): JsonObject {
  const each = (value: unknown): unknown => (Predicate.isObject(value) ? change(value) : value)
  return Record.map(
    Record.filter(schema, (_value, keyword) => !DEFINITIONS.includes(keyword)),
    (value, keyword) => {
      if (SCHEMA_MAPS.has(keyword) && Predicate.isObject(value)) return Record.map(value, each)
      if (SCHEMA_LISTS.has(keyword) && Array.isArray(value)) return value.map(each)
      return SCHEMA_VALUES.has(keyword) ? each(value) : value
    },
  )
}

/**
 * The same schema with each local reference replaced by its target, and with no definitions but those that a
 * reference still needs: one that leads back to itself, or all where inlining would be too large.
 */
export function inlineReferences(root: JsonObject): JsonObject {
  if (!/"(?:\$ref|\$defs|definitions)"/.test(JSON.stringify(root))) return root
  const targetOf = (schema: JsonObject): JsonObject | undefined =>
    [follow(root, schema["$ref"])].find(Predicate.isObject)

  const recursive = new Set<JsonObject>()
  const visited = new Set<JsonObject>()
  function findCycles(schema: JsonObject, path: ReadonlyArray<JsonObject>): JsonObject {
    if (path.includes(schema) || path.length > 8 * MAX_NESTING) recursive.add(schema)
    else if (!visited.has(schema)) {
      visited.add(schema)
      const target = targetOf(schema)
      if (target) findCycles(target, [...path, schema])
      mapSubschemas(schema, (subschema) => findCycles(subschema, [...path, schema]))
    }
    return schema
  }
  findCycles(root, [])

  function rebuild(allowance: number): JsonObject | undefined {
    const names = new Map<JsonObject, string>()
    let left = allowance
    function referenceTo(target: JsonObject, original: unknown): string {
      if (target === root) return "#"
      const typed = (stepsOf(original)?.at(-1) ?? "").replace(/[^\w.-]/g, "_")
      const isTaken = typed === "" || [...names.values()].includes(typed)
      if (!names.has(target)) names.set(target, isTaken ? `${typed}_${names.size}` : typed)
      return `#/$defs/${names.get(target)}`
    }
    function expand(schema: JsonObject, nesting: number): JsonObject {
      if (nesting > 0) left--
      const target = targetOf(schema)
      const { $ref, ...siblings } = mapSubschemas(schema, (subschema) => expand(subschema, nesting))
      if (!target) return siblings
      if (recursive.has(target) || left <= 0 || nesting >= MAX_NESTING)
        return { $ref: referenceTo(target, $ref), ...siblings }
      const inlined = expand(target, nesting + 1)
      if (Object.keys(siblings).every((keyword) => ANNOTATION.test(keyword))) return { ...inlined, ...siblings }
      return { ...siblings, allOf: [inlined, ...[siblings["allOf"] ?? []].flat()] }
    }
    const schema = expand(root, 0)
    // A definition may name further ones, which join the map while it is read.
    const definitions: Array<[string, JsonObject]> = []
    for (const [target, name] of names) definitions.push([name, expand(target, 0)])
    if (allowance > 0 && left <= 0) return undefined
    return definitions.length > 0 ? { ...schema, $defs: Object.fromEntries(definitions) } : schema
  }
  return rebuild(MAX_INLINED) ?? rebuild(0) ?? root
}
