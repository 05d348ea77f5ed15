import * as Schema from "effect/Schema"
import { JsonObject } from "../../domain/catalog.ts"

/** One property of a tool's input schema. */
export interface Parameter {
  readonly name: string
  readonly type: string
  readonly required: boolean
  readonly description: string
  readonly choices: ReadonlyArray<unknown>
  readonly default: unknown
  /** Of an object. They are read when asked for, since a schema may refer to itself. */
  readonly properties: () => ReadonlyArray<Parameter>
  /** Of a list whose items are all alike. */
  readonly item: () => Parameter | undefined
}

const object = (value: unknown): JsonObject => (Schema.is(JsonObject)(value) ? value : {})
const list = (value: unknown): ReadonlyArray<unknown> => (Array.isArray(value) ? value : [])

// A schema may refer to itself, and a table needs only its top.
const DEPTH = 4

/** The alternatives that a schema allows, through local references and unions, leaving out `null`. */
function alternatives(value: unknown, root: JsonObject, depth: number): ReadonlyArray<JsonObject> {
  const schema = object(value)
  if (depth > DEPTH) return [schema]
  if (typeof schema.$ref === "string" && schema.$ref.startsWith("#/")) {
    const path = schema.$ref.split("/").slice(1)
    const target = path.reduce<unknown>((parent, key) => object(parent)[key], root)
    return alternatives(target, root, depth + 1)
  }
  const members = schema.type === undefined ? list(schema.anyOf ?? schema.oneOf ?? schema.allOf) : []
  const each = members.length
    ? members.flatMap((member) => alternatives(member, root, depth + 1))
    : [schema.type].flat().map((type) => ({ ...schema, type }))
  return each.filter(({ type }) => type !== "null")
}

function typeOf(value: unknown, root: JsonObject, depth: number): string {
  const names = alternatives(value, root, depth).map(({ type, items }) => {
    if (type !== "array" || !items || depth > DEPTH) return typeof type === "string" ? type : "any"
    const item = typeOf(items, root, depth + 1)
    return item.includes("|") ? `(${item})[]` : `${item}[]`
  })
  return [...new Set(names)].join(" | ") || "null"
}

export function parameterOf(name: string, schema: unknown, root: JsonObject, required: boolean): Parameter {
  const options = alternatives(schema, root, 0)
  const allowed = options.map((option) => ("const" in option ? [option.const] : list(option.enum)))
  const description = object(schema).description ?? options[0]?.description
  const only = options.length === 1 ? options[0] : undefined
  const itemsOf = only?.type === "array" && !Array.isArray(only.items) && !only.prefixItems
  return {
    name,
    type: typeOf(schema, root, 0),
    required,
    description: typeof description === "string" ? description : "",
    choices: allowed.every((values) => values.length > 0) ? [...new Set(allowed.flat())] : [],
    default: object(schema).default,
    properties: () => (only && (only.type ?? "object") === "object" ? propertiesOf(only, root) : []),
    item: () => (itemsOf ? parameterOf(name, only.items, root, false) : undefined),
  }
}

const propertiesOf = (schema: JsonObject, root: JsonObject): ReadonlyArray<Parameter> =>
  Object.entries(object(schema.properties)).map(([name, value]) =>
    parameterOf(name, value, root, list(schema.required).includes(name)),
  )

export const parametersOf = (inputSchema: JsonObject): ReadonlyArray<Parameter> =>
  propertiesOf(inputSchema, inputSchema)

export const shownValue = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value))
