import { expect, test } from "vitest"
import { separateValues } from "../../../src/services/search/argument-values.ts"
import { stepsOf } from "../../../src/services/search/steps.ts"

test.each([
  ['Add a note titled "Pie chart" to 12345', "Add a note titled to"],
  ["新建“会议记录”笔记", "新建 笔记"],
  ["Don't drop Ann's table 'old users'", "Don't drop Ann's table"],
  ["Pay 0xAb12 for 123e4567-e89b-12d3-a456-426614174000 and ord98765", "Pay for and"],
  ["Mail ann@example.com.", "Mail email ."],
  ["Read /var/log/app.log and C:\\Users\\me\\a.pdf", "Read file log and file pdf"],
  ["Convert 'report.docx'", "Convert file docx"],
  ["Open localhost:3000/login, then https://www.youtube.com/watch?v=a1", "Open url , then url youtube"],
  ["打开https://example.com/a看看", "打开 url 看看"],
  ["Deploy Next.js to S3", "Deploy Next.js to S3"],
])("the prose of %j is %j", (request, prose) => {
  expect(separateValues(request).prose.trim().replace(/ +/g, " ")).toBe(prose)
})

test.each([
  ["Read the title and body of the page", 1],
  ["List the issues, including the closed ones", 1],
  ["Read the page and send it to Ann", 2],
  ["Get the price, chart the result, then post it", 3],
  ["Find the file. Open it; print it", 3],
  ["查询价格和成交量", 1],
  ["查询价格，生成图表，然后发给张三", 3],
])("%j has %i steps", (task, count) => {
  expect(stepsOf(task).filter((step) => /\p{L}/u.test(step))).toHaveLength(count)
})
