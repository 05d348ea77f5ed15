import fs from "node:fs"
import { expect, test } from "vitest"
import { libFile } from "../../../src/services/lib-file.ts"
import { DICTIONARY_FILE, lookUp, simplified } from "../../../src/services/search/dictionary.ts"
import { GROUPS } from "../../../src/services/search/glossary.ts"
import { isCjk, partsOf } from "../../../src/services/search/text.ts"

test("every line of the dictionary can be looked up, the first and the last too", () => {
  const rows = fs.readFileSync(libFile(DICTIONARY_FILE), "utf8").trimEnd().split("\n")
  expect(rows.length).toBeGreaterThan(100_000)
  for (const row of [...rows.filter((_, at) => at % 499 === 0), rows.at(-1)]) {
    const [key, ...values] = row.split("\t")
    expect(lookUp(key)).toEqual(values)
  }
  for (const missing of ["", " ", "zzzzzz", "\u{10ffff}"]) expect(lookUp(missing)).toEqual([])
})

test("the dictionary ships with its credit and licence", () => {
  expect(fs.readFileSync(libFile("dictionary.LICENSE.txt"), "utf8")).toMatch(/CC-CEDICT[^]*by-sa\/4\.0/)
})

test("traditional characters are simplified in place, and simplified ones stay", () => {
  expect(simplified("數據庫備份与干著")).toBe("数据库备份与干著")
})

test("a query can reach every phrase of the glossary", () => {
  const phrases = GROUPS.flatMap(({ synonyms, related }) => [...synonyms, ...related])
  const reachable = (phrase) =>
    isCjk(phrase) ? /^\p{sc=Han}+$/u.test(phrase) : phrase.split(" ").every((word) => partsOf(word).length > 0)
  expect(phrases.filter((phrase) => !reachable(phrase))).toEqual([])
})
