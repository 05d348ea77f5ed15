import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { exactArguments, misfits } from "../../src/domain/arguments.ts"

it("leaves a choice that the schema shows masked for the server to judge", () => {
  const schema = { properties: { account: { enum: ["***"] }, side: { enum: ["buy"] } } }
  expect(misfits(schema, { account: "88880001", side: "hold" })).toEqual(['side must be one of ["buy"]'])
})

const ID = "725000000000000433"
const properties = {
  id: { type: "integer" },
  name: { type: "string" },
  eth: { type: "number" },
  rows: { items: { properties: { id: { anyOf: [{ type: "integer" }, { type: "null" }] } } } },
}
const sent = (json) =>
  Effect.runSync(
    Effect.match(exactArguments({ properties }, JSON.parse(json)), {
      onSuccess: JSON.stringify,
      onFailure: ({ reason }) => reason.en,
    }),
  )

it.each([
  [`{"id":"-${ID}","name":"${ID}","rows":[{"id":"${ID}"}]}`, `{"id":-${ID},"name":"${ID}","rows":[{"id":${ID}}]}`],
  ['{"id":9007199254740991,"other":6.02e+23}', '{"id":9007199254740991,"other":6.02e+23}'],
  [
    '{"eth":"1.000000000000000001","name":"1.000000000000000001"}',
    '{"eth":1.000000000000000001,"name":"1.000000000000000001"}',
  ],
  [`{"id":${ID}}`, /^id has too many digits/],
  ['{"rows":[{"id":-725000000000000001}]}', /^rows\[0\].id has too many digits/],
  ['{"wei":1234567890123456789012345}', /^wei has too many digits/],
])("sends %s exactly or not at all", (json, expected) => {
  expect(sent(json)).toMatch(expected)
})
