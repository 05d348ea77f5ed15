import { expect, it } from "vitest"
import { argumentsText, LONGEST_TEXT } from "../../../src/services/session/consent-text.ts"

const linesOf = (args, locale = "en") => argumentsText(args, locale, LONGEST_TEXT).split("\n")

it("puts long text last, shortens it in the middle, and says by how much", () => {
  const args = { note: `start ${"x".repeat(5000)} end`, stock: "600519.SH", volume: 99900 }
  const [stock, volume, note] = linesOf(args)
  expect([stock, volume]).toEqual(['stock: "600519.SH"', "volume: 99900"])
  expect(note).toMatch(/^note: "start x+" \[4,010 characters not shown\] "x+ end"$/)
  expect(linesOf(args, "zh")[2]).toContain("此处省略 4,010 个字符")
  expect(argumentsText(args, "en", Infinity)).toContain(args.note)
})

it("shows every order of a batch, each on its line", () => {
  const orders = Array.from({ length: 500 }, (_, at) => ({ stock: `${600000 + at}.SH`, volume: at }))
  expect(linesOf({ orders })).toEqual([
    "orders: [500 in all]",
    ...orders.map(({ stock, volume }) => `  ${volume + 1}. {stock: "${stock}", volume: ${volume}}`),
  ])
})

it("keeps empty and false values, and says when there are none", () => {
  expect(linesOf({ a: "", b: null, c: false, d: [], e: {}, 数量: 0 })).toEqual([
    'a: ""',
    "b: null",
    "c: false",
    "d: []",
    "e: {}",
    "数量: 0",
  ])
  expect(linesOf({})).toEqual(["No arguments."])
})

it("lets no text pass for a field, and spells out what is invisible", () => {
  expect(linesOf({ note: "fine\nvolume: 1", "a\nvolume": 2, path: "a\u202eb" })).toEqual([
    '"a\\nvolume": 2',
    'path: "a\\u{202e}b"',
    "note:",
    "  │ fine",
    "  │ volume: 1",
  ])
})
