import { expect, it } from "vitest"
import { repairTools } from "../../src/domain/repair.ts"

const object = (more) => ({ type: "object", ...more })
const withProperty = (schema) => object({ properties: { a: schema } })
const $defs = { args: withProperty({ type: "string" }) }

it.each([
  ["no schema", undefined, object({ properties: {} })],
  ["no root type", { properties: {} }, object({ properties: {} })],
  ["null for a list", object({ required: null, properties: null }), object()],
  ["a root $ref", { $ref: "#/$defs/args", $defs }, $defs.args],
  ["a property that is true", withProperty(true), withProperty({})],
  ["a dangling $ref", withProperty({ $ref: "#/nowhere" }), withProperty({})],
  ["a look-ahead", withProperty({ type: "string", pattern: "^(?!x)" }), withProperty({ type: "string" })],
  ["no types and a format that is no text", withProperty({ type: [], format: 3 }), withProperty({})],
  ["half a character", withProperty({ description: "😀"[0] }), withProperty({ description: "\ufffd" })],
  ["a broken pattern", withProperty({ pattern: "(" }), withProperty({})],
])("repairs %s", (_what, inputSchema, repaired) => {
  expect(repairTools([{ name: "t", inputSchema }]).tools[0].inputSchema).toEqual(repaired)
})

it("leaves a sound schema as it is", () => {
  const inputSchema = object({
    properties: { pattern: { type: "string", pattern: "^[a-z]+$", default: null }, to: $defs.args },
    required: ["pattern"],
  })
  expect(JSON.stringify(repairTools([{ name: "t", inputSchema }]).tools[0].inputSchema)).toBe(
    JSON.stringify(inputSchema),
  )
})

it("withholds what it cannot repair, and only that", () => {
  const deep = Array.from({ length: 200 }).reduce(withProperty, {})
  const { tools, withheld } = repairTools([
    { name: "good" },
    { name: "good" },
    null,
    { name: "text", inputSchema: { type: "string" } },
    { name: "loop", inputSchema: { $ref: "#" } },
    { name: "deep", inputSchema: deep },
  ])
  expect([tools, withheld].map((list) => list.map(({ name }) => name))).toEqual([
    ["good"],
    ["good", "#3", "text", "loop", "deep"],
  ])
})
