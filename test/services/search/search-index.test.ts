import { expect, test } from "vitest"
import { SearchIndex } from "../../../src/services/search/search-index.ts"
import { Vocabulary } from "../../../src/services/search/vocabulary.ts"

const DESCRIPTIONS = {
  "io.example/sales": "Sales reports for a team.",
  "io.example/skies": "Weather forecasts for any city.",
  "io.example/tianqi": "查询各地天气",
  "io.example/notes": "Keeps notes.",
}
const names = Object.keys(DESCRIPTIONS)
const vocabulary = new Vocabulary()
const index = new SearchIndex(
  vocabulary,
  Object.entries(DESCRIPTIONS).map(([name, text]) => ({
    name,
    group: "",
    vector: vocabulary.vectorOf([{ text, weight: 1, averageLength: 5 }]),
  })),
)
const search = (query, options = {}) =>
  index.search(query, { limit: 5, ...options }).hits.map(({ position }) => names[position])

test.each(["天气预报", "weather"])("entries that are no tools are found in both languages by %j", (query) => {
  expect(search(query).toSorted()).toEqual(["io.example/skies", "io.example/tianqi"])
})

test("a filter holds for an exact name too", () => {
  expect(search("io.example/notes")).toEqual(["io.example/notes"])
  expect(search("io.example/notes", { where: ({ name }) => !name.endsWith("notes") })).toEqual([])
})
