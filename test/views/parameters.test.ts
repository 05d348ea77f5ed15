import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { keepingDigits } from "../../src/domain/arguments.ts"
import { parametersOf } from "../../src/views/detail/parameters.ts"
import { argumentsOf, blankFields, draftArgumentsOf, fieldsOf } from "../../src/views/detail/typed-arguments.ts"

const schema = {
  type: "object",
  required: ["code"],
  $defs: { Side: { type: "string", enum: ["buy", "sell"] }, Tree: { type: "array", items: { $ref: "#/$defs/Tree" } } },
  properties: {
    code: { type: "string" },
    side: { anyOf: [{ $ref: "#/$defs/Side" }, { type: "null" }] },
    lots: { type: ["integer", "null"] },
    kind: { oneOf: [23, 24].map((value) => ({ type: "integer", const: value })) },
    tags: { type: "array", items: { type: ["string", "number"] } },
    dry: { type: "boolean" },
    anything: true,
  },
}
const typed = (texts) => ({ fields: new Map(Object.entries(texts)) })
const leg = { type: "object", required: ["id"], properties: { id: { type: "integer" }, note: { type: "string" } } }
const nested = parametersOf({
  ...schema,
  properties: { ...schema.properties, legs: { type: "array", items: leg }, leg, tree: { $ref: "#/$defs/Tree" } },
})

test("reads types and choices through references and unions", () => {
  expect(parametersOf(schema).map(({ name, type, required, choices }) => [name, type, required, choices])).toEqual([
    ["code", "string", true, []],
    ["side", "string", false, ["buy", "sell"]],
    ["lots", "integer", false, []],
    ["kind", "integer", false, [23, 24]],
    ["tags", "(string | number)[]", false, []],
    ["dry", "boolean", false, []],
    ["anything", "any", false, []],
  ])
})

test("ends on a schema that refers to itself", () => {
  const [tree] = parametersOf({ ...schema, properties: { tree: { $ref: "#/$defs/Tree" } } })
  expect(tree.type).toMatch(/\[\]$/)
})

test("gives each typed value its parameter's type, and leaves out empty ones", () => {
  const tags = { items: ["a", "", "1"] }
  const texts = { code: "000001", side: "", lots: "１，０００", kind: "23", tags, dry: "false", anything: "hi" }
  const values = Effect.runSync(argumentsOf(parametersOf(schema), typed(texts)))
  expect(values).toEqual({ code: "000001", lots: 1000, kind: 23, tags: ["a", 1], dry: false, anything: "hi" })
})

test("names the field that cannot be read, and hands its text to the JSON editor", () => {
  const form = typed({ legs: { items: [typed({ id: "1" }), typed({ id: "two" })] } })
  expect(Effect.runSync(Effect.flip(argumentsOf(nested, form))).reason.field).toBe("arguments.legs[1].id")
  expect(draftArgumentsOf(nested, form)).toEqual({ legs: [{ id: 1 }, { id: "two" }] })
})

test("any JSON goes through the form unchanged", () => {
  const samples = [
    null,
    true,
    0,
    -1.5,
    23,
    "",
    " ",
    "buy",
    "1",
    "true",
    '"q"',
    "a\nb",
    [],
    {},
    [[], [[]]],
    ["", null, "1", 1],
  ]
  const wrapped = samples.flatMap((value) => [value, [value], { id: value, extra: value }, [{ note: value }]])
  for (const name of [...nested.map((parameter) => parameter.name), "unknown", "__proto__"]) {
    for (const value of wrapped) {
      const values = { [name]: value }
      expect(JSON.stringify(Effect.runSync(argumentsOf(nested, fieldsOf(nested, values))))).toBe(JSON.stringify(values))
    }
  }
})

test.each(["12345678901234567891", "1.000000000000000001"])(
  "%s goes as its digits where a number is wanted, and is refused elsewhere",
  (digits) => {
    const fromJson = (text) => argumentsOf(nested, fieldsOf(nested, JSON.parse(text, keepingDigits)))
    expect(Effect.runSync(argumentsOf(nested, typed({ lots: digits })))).toEqual({ lots: digits })
    expect(Effect.runSync(fromJson(`{"legs": [{"id": ${digits}}]}`))).toEqual({ legs: [{ id: digits }] })
    expect(Effect.runSync(Effect.flip(fromJson(`{"anything": [${digits}]}`))).reason.code).toBe("call.tooManyDigits")
  },
)

test("a blank form ends for an object that must hold itself", () => {
  const node = { type: "object", required: ["next"], properties: { next: { $ref: "#/$defs/Node" } } }
  const parameters = parametersOf({ ...node, $defs: { Node: node } })
  expect(draftArgumentsOf(parameters, blankFields(parameters))).toEqual({ next: { next: { next: { next: {} } } } })
})
