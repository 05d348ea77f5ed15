import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import type { JsonObject, Tool, ToolAnnotations, WithheldTool } from "./catalog.ts"
import type { Localized } from "./localized.ts"
import { serverReason } from "./reasons/server.ts"
import { follow, inlineReferences, SCHEMA_LISTS, SCHEMA_MAPS, SCHEMA_VALUES } from "./references.ts"

// The model API refuses a whole request for one schema that it cannot read. A repair only ever loosens a schema,
// which is safe because the server still checks its own arguments.

const MAX_DEPTH = 100
const NUMBERS = /^(?:(?:exclusiveM|m)(?:in|ax)imum|m(?:in|ax)(?:Length|Items|Properties)|multipleOf)$/
const TYPES = new Set<unknown>(["object", "array", "string", "number", "integer", "boolean", "null"])

/** Look-arounds, back-references, property classes and nested brackets differ between regex engines. */
const UNPORTABLE = /\(\?<?[=!]|\\[0-9kpP]|\[\^?\]|(?<!\\)\[(?:[^\]\\[]|\\.)*\[/

function isPortablePattern(pattern: unknown): boolean {
  if (!Predicate.isString(pattern) || UNPORTABLE.test(pattern)) return false
  return Result.isSuccess(Result.try(() => new RegExp(pattern, "u")))
}

/** A server that cuts a text can cut a character in two, which is no longer Unicode. */
const textOf = (value: unknown): string | undefined => (Predicate.isString(value) ? value.toWellFormed() : undefined)

function repairKeyword(keyword: string, value: unknown, root: JsonObject): unknown {
  const child = (schema: unknown): JsonObject => (Predicate.isObject(schema) ? repairSchema(schema, root) : {})
  if (value === null) return keyword === "default" || keyword === "const" ? null : undefined
  if (SCHEMA_MAPS.has(keyword)) {
    if (!Predicate.isObject(value)) return undefined
    const kept = Object.entries(value).filter(
      ([name, schema]) => schema !== false && (keyword !== "patternProperties" || isPortablePattern(name)),
    )
    return Object.fromEntries(kept.map(([name, schema]) => [name, child(schema)]))
  }
  if (SCHEMA_LISTS.has(keyword)) return Array.isArray(value) && value.length > 0 ? value.map(child) : undefined
  if (SCHEMA_VALUES.has(keyword)) {
    if (Array.isArray(value)) return value.length > 0 ? { anyOf: value.map(child) } : {}
    return Predicate.isBoolean(value) ? value : child(value)
  }
  if (NUMBERS.test(keyword)) return Predicate.isNumber(value) ? value : undefined
  switch (keyword) {
    case "$ref":
      return Predicate.isObject(follow(root, value)) ? value : undefined
    case "pattern":
      return isPortablePattern(value) ? value : undefined
    case "type":
      return [value].flat().length > 0 && [value].flat().every((type) => TYPES.has(type)) ? value : undefined
    case "required":
      return Array.isArray(value) ? [...new Set(value.filter(Predicate.isString))] : undefined
    case "enum":
    case "examples":
      return Array.isArray(value) && value.length > 0 ? value : undefined
    case "format":
    case "title":
    case "description":
      return textOf(value)
    default:
      return value
  }
}

function repairSchema(schema: JsonObject, root: JsonObject): JsonObject {
  const repaired = Object.entries(schema).map(([keyword, value]) => [keyword, repairKeyword(keyword, value, root)])
  return Object.fromEntries(repaired.filter(([, value]) => value !== undefined))
}

const isTooDeep = (value: unknown, depth = 0): boolean =>
  Predicate.isObjectOrArray(value) &&
  (depth > MAX_DEPTH || Object.values(value).some((child) => isTooDeep(child, depth + 1)))

function repairInput(given: unknown): Result.Result<JsonObject, Localized> {
  const input = given ?? { properties: {} }
  const notAnObject = serverReason("inputNotAnObject")
  if (!Predicate.isObject(input)) return Result.fail(notAnObject)
  let schema: JsonObject = input
  for (let hops = 0; schema["$ref"] !== undefined; hops++) {
    const { $ref, ...siblings } = schema
    const target = follow(input, $ref)
    if (!Predicate.isObject(target) || hops > MAX_DEPTH) {
      return Result.fail(serverReason("danglingRoot"))
    }
    schema = { ...target, ...siblings }
  }
  if (![schema["type"] ?? "object"].flat().includes("object")) return Result.fail(notAnObject)
  return Result.succeed(inlineReferences({ type: "object", ...repairSchema({ ...schema, type: "object" }, schema) }))
}

function annotationsOf(given: JsonObject): ToolAnnotations {
  const { title, readOnlyHint, destructiveHint, idempotentHint, openWorldHint } = given
  return {
    ...(Predicate.isString(title) && { title }),
    ...(Predicate.isBoolean(readOnlyHint) && { readOnlyHint }),
    ...(Predicate.isBoolean(destructiveHint) && { destructiveHint }),
    ...(Predicate.isBoolean(idempotentHint) && { idempotentHint }),
    ...(Predicate.isBoolean(openWorldHint) && { openWorldHint }),
  }
}

function repairTool(name: string, given: JsonObject): Result.Result<Tool, Localized> {
  if (isTooDeep(given)) return Result.fail(serverReason("tooDeep"))
  const { title, description, inputSchema, outputSchema, annotations, execution } = given
  return Result.map(repairInput(inputSchema), (repaired) => ({
    name,
    ...(Predicate.isString(title) && { title }),
    description: textOf(description) ?? "",
    inputSchema: repaired,
    ...(Predicate.isObject(outputSchema) && outputSchema["type"] === "object" && { outputSchema }),
    ...(Predicate.isObject(annotations) && { annotations: annotationsOf(annotations) }),
    ...(Predicate.isObject(execution) &&
      execution["taskSupport"] === "required" && { execution: { taskSupport: "required" } }),
  }))
}

/** Sorts a server's listing into tools that can be offered and those that cannot. */
export function repairTools(listed: ReadonlyArray<unknown>): { tools: Array<Tool>; withheld: Array<WithheldTool> } {
  const tools = new Map<string, Tool>()
  const withheld: Array<WithheldTool> = []
  listed.forEach((given, index) => {
    if (!Predicate.isObject(given) || !Predicate.isString(given["name"]) || given["name"] === "") {
      withheld.push({ name: `#${index + 1}`, reason: serverReason("nameless") })
      return
    }
    const name = given["name"]
    const twice = serverReason("listedTwice")
    const repaired = tools.has(name) ? Result.fail(twice) : repairTool(name, given)
    if (Result.isSuccess(repaired)) tools.set(name, repaired.success)
    else withheld.push({ name, reason: repaired.failure })
  })
  // Sorted, so that a server which shuffles its list does not change the model's.
  return { tools: [...tools.values()].sort((a, b) => (a.name < b.name ? -1 : 1)), withheld }
}
