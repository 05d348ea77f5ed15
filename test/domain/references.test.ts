import { expect, it } from "vitest"
import { inlineReferences } from "../../src/domain/references.ts"

const ref = (name) => ({ $ref: `#/$defs/${name}` })
const object = (properties, more = {}) => ({ type: "object", properties, ...more })
const TEXT = { type: "string" }

it("inlines local references wherever they point, and drops the definitions", () => {
  const schema = object(
    {
      a: { ...ref("A"), description: "Own" },
      b: { $ref: "#/properties/a" },
      c: { anyOf: [{ $ref: "#/definitions/C" }] },
    },
    {
      $defs: { A: object({ deep: ref("B") }, { description: "Shared" }), B: TEXT, unused: TEXT },
      definitions: { C: TEXT },
    },
  )
  const a = object({ deep: TEXT }, { description: "Own" })
  expect(inlineReferences(schema)).toEqual(object({ a, b: a, c: { anyOf: [TEXT] } }))
})

it("keeps both sides of a reference that has constraints beside it", () => {
  const schema = object({ a: { ...ref("A"), required: ["x"] } }, { $defs: { A: { required: ["y"] } } })
  expect(inlineReferences(schema)).toEqual(object({ a: { required: ["x"], allOf: [{ required: ["y"] }] } }))
})

it("leaves alone data and properties that only look like references or definitions", () => {
  const schema = object({ definitions: TEXT, $ref: TEXT, a: { default: ref("A") } })
  expect(inlineReferences(schema)).toEqual(schema)
})

it("keeps only the definitions that lead back to themselves", () => {
  const node = (name) => object({ name, children: { items: ref("Node") } })
  const schema = object(
    { tree: ref("Node"), self: { $ref: "#" } },
    { $defs: { Node: node(ref("Name")), Name: TEXT, unused: TEXT } },
  )
  expect(inlineReferences(schema)).toEqual({ ...schema, $defs: { Node: node(TEXT) } })
})

it("keeps references that would stand for millions of subschemas", () => {
  const levels = Array.from({ length: 30 }, (_, at) => [
    `d${at}`,
    object({ a: ref(`d${at + 1}`), b: ref(`d${at + 1}`) }),
  ])
  const schema = object({ top: ref("d0") }, { $defs: { ...Object.fromEntries(levels), d30: TEXT } })
  expect(inlineReferences(schema)).toEqual(schema)
})
