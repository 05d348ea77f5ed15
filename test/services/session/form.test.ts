import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { fillForm } from "../../../src/services/session/form.ts"

const properties = {
  count: { type: "integer", minimum: 1 },
  sure: { type: "boolean" },
  size: { type: "string", oneOf: [{ const: "s", title: "Small" }] },
  tags: { type: "array", items: { enum: ["a", "b"] } },
  note: { type: "string" },
}

function fill(rounds, requestedSchema = { properties, required: ["count"] }, locale = "en") {
  const asked = []
  const ask = (questions) => Effect.sync(() => asked.push(questions) && rounds.shift())
  return { answer: Effect.runSync(fillForm({ server: "s", message: "Please.", requestedSchema }, locale, ask)), asked }
}
const typed = (id, custom) => ({ id, selected: [], custom })
const picked = (id, ...selected) => ({ id, selected })
const fillOne = (schema, text, locale?) => fill([[typed("it", text)]], { properties: { it: schema } }, locale)

const [integer, number, boolean] = ["integer", "number", "boolean"].map((type) => ({ type }))
const format = (name) => ({ type: "string", format: name })
const colours = { type: "array", items: { enum: ["red", "Blue", "green"] }, minItems: 2 }

it("turns answers into typed values, and asks again for one that does not fit", () => {
  const first = [typed("count", "0"), picked("sure", "No"), picked("size", "Small"), picked("tags", "a", "b")]
  const { answer, asked } = fill([first, [typed("count", "３")]])
  expect(answer).toEqual({ action: "accept", content: { count: 3, sure: false, size: "s", tags: ["a", "b"] } })
  expect(asked[1].map(({ id }) => id)).toEqual(["count"])
})

it.each([
  [integer, "1,000", 1000],
  [integer, "１，０００", 1000],
  [number, "-1,234.5", -1234.5],
  [number, "2。5", 2.5],
  [boolean, "是", true],
  [boolean, "不是", false],
  [boolean, "YES", true],
  [{ type: "string", maxLength: 2 }, "𠮷野", "𠮷野"],
  [{ type: "string" }, "１，０００", "１，０００"],
  [format("email"), "li＠example.com", "li@example.com"],
  [format("uri"), "https://example.com/a", "https://example.com/a"],
  [format("date"), "2030年1月2日", "2030-01-02"],
  [format("date-time"), "2030/1/2 9:30+08:00", "2030-01-02T09:30:00+08:00"],
  [colours, "red、blue", ["red", "Blue"]],
])("for %j takes %s", (schema, text, value) => {
  expect(fillOne(schema, text).answer).toEqual({ action: "accept", content: { it: value } })
})

it.each([
  [number, "1,5", "A number"],
  [number, "0,100", "A number"],
  [number, "0x10", "A number"],
  [integer, "1.5", "A whole number"],
  [integer, "12345678901234567890", "It has too many digits"],
  [{ type: "number" }, "1.000000000000000001", "It has too many digits"],
  [{ ...integer, minimum: 100, maximum: 900 }, "1,000", "From 100 to 900"],
  [{ type: "string", minLength: 6, maxLength: 6 }, "6005", "6 characters"],
  [boolean, "maybe", "Choose from the options"],
  [format("email"), "li@", "An email address"],
  [format("uri"), "example.com", "A whole address"],
  [format("date"), "2030-02-30", "A date"],
  [format("date-time"), "2030-01-02 09:30", "A date and a time with its zone"],
  [colours, "red", "Choose at least 2"],
])("for %j refuses %s, and says why", (schema, text, why) => {
  expect(fillOne(schema, text).asked[1][0].detail).toContain(`“${text}” was not accepted. ${why}`)
})

it("states a field's limits and default before the first answer", () => {
  const schema = { ...integer, minimum: 100, maximum: 900, default: 200 }
  expect(fillOne(schema, "").asked[0][0].detail).toBe(
    "Please.\n\nA whole number.\nFrom 100 to 900.\nIf you skip it: 200",
  )
  expect(fillOne(schema, "", "zh").asked[0][0].detail).toContain("范围：100 至 900。")
})

it("goes on asking after any number of wrong answers", () => {
  const wrong = Array.from({ length: 10 }, () => [typed("count", "many")])
  expect(fill([...wrong, [typed("count", "2")]]).answer).toEqual({ action: "accept", content: { count: 2 } })
})

it("declines for a skipped field only after saying that it would", () => {
  const { answer, asked } = fill([[typed("note", "x")], [], [typed("count", "2")]])
  expect([asked[1][0].detail, answer]).toEqual([
    expect.stringContaining("Skip it again to decline"),
    { action: "decline" },
  ])
  expect(fill([[typed("note", "x")], [typed("count", "2")]]).answer.content).toEqual({ note: "x", count: 2 })
})

it("declines when nobody can answer, and cancels when the user dismisses it", () => {
  expect([fill([]).answer, fill(["dismissed"]).answer]).toEqual([{ action: "decline" }, { action: "cancel" }])
})

it("asks yes or no for a form with no fields", () => {
  const actionFor = (...replies) =>
    fill(
      replies.map((reply) => [reply]),
      {},
    ).answer.action
  expect([actionFor(picked("confirm", "Yes")), actionFor(picked("confirm", "No"))]).toEqual(["accept", "decline"])
  expect(actionFor(typed("confirm", "what?"), typed("confirm", "是"))).toBe("accept")
})
