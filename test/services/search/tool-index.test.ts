import { describe, expect, test } from "vitest"
import { createToolIndex } from "../../../src/services/search/tool-index.ts"
import { ids, server, SERVERS, tool } from "./catalog.ts"

const search = (query, options = {}, servers = SERVERS) =>
  createToolIndex(servers).search(query, { limit: 5, ...options })

describe("puts the right tool first", () => {
  test.each([
    ["a name in another style", "merge_pull_request", "mergePullRequest"],
    ["a public name", "mcp__files__write_file", "write_file"],
    ["part of an identifier", "youtube url", "getYouTubeURLs"],
    ["inflections", "creating issues", "create_issue"],
    ["a missing letter", "screnshot", "take_screenshot"],
    ["swapped letters", "waether", "get_weather"],
    ["two typos in a long word", "propotiens", "render_pie_chart"],
    ["the start of a word", "gira", "z1"],
    ["words run together", "piechart", "render_pie_chart"],
    ["a word written apart", "mind map", "render_mindmap"],
    ["synonyms", "make a folder", "create_directory"],
    ["a nested parameter", "postcode", "get_weather"],
    ["a parameter's description", "capital", "get_weather"],
    ["a parameter's choices", "squash", "mergePullRequest"],
    ["the server's description", "payroll", "run"],
    ["full-width letters", "ＷＥＡＴＨＥＲ", "get_weather"],
    ["a missing accent", "cafe", "z3"],
    ["Chinese", "基金分红", "hq2"],
    ["traditional characters", "查詢股票價格", "hq1"],
    ["Chinese over English, in a software sense", "新建文件夹", "create_directory"],
    ["Chinese over English, from the dictionary", "长颈鹿", "z1"],
    ["a term that the segmenter cuts up", "画思维导图", "render_mindmap"],
    ["English over Chinese", "stock price", "hq1"],
    ["English over Chinese, from the dictionary", "penguins", "z2"],
    ["both languages", "给github提一个issue", "create_issue"],
    ["a verb shortened to one character", "添个实体", "add_entity"],
    ["a quoted name that holds other tools' words", 'create an issue "render pie chart weather"', "create_issue"],
    ["an address that holds other tools' words", "screenshot https://weather.example.com/pie/chart", "take_screenshot"],
    ["a query that is all in quotes", '"pie chart"', "render_pie_chart"],
    ["a path that holds other tools' words", "write /weather/pie/chart.txt", "write_file"],
  ])("for %s", (_, query, name) => expect(search(query)[0]?.tool.name).toBe(name))
})

test("a tool's exact name wins over better words, even a name of stop words", () => {
  const servers = [server("s", [tool("a", "Who am I? Who? Search search."), tool("who", "."), tool("search", "x y z")])]
  expect(ids(search("who", {}, servers))).toEqual(["s/who"])
  expect(ids(search("search", {}, servers))[0]).toBe("s/search")
})

test("a request of several steps gets a tool for each", () => {
  const found = ids(
    search("check the weather, render it as a chart, take a screenshot and send a message", { limit: 4 }),
  )
  expect(found).toEqual(
    expect.arrayContaining(["weather/get_weather", "browser/take_screenshot", "feishu/send_message"]),
  )
})

test("scores fall, and the limit holds", () => {
  const scores = search("render a pie chart", { limit: 3 }).map(({ score }) => score)
  expect(scores).toHaveLength(3)
  expect(scores).toEqual(scores.toSorted((a, b) => b - a))
  expect(ids(search("chart", { limit: 0 }))).toEqual([])
})

test("a server narrows the search, and with no query its tools are listed", () => {
  expect(ids(search("read", { server: "memory" }))).toEqual(["memory/read_graph"])
  expect(ids(search(" ", { server: "files", limit: 2 }))).toEqual(["files/read_file", "files/write_file"])
  expect(ids(search("read_file", { server: "nowhere" }))).toEqual([])
})

test.each(["", "the of and", "?!*(", "qqqqzzzz", "constructor __proto__", "\ud800"])(
  "finds nothing for %j",
  (query) => {
    expect(ids(search(query))).toEqual([])
  },
)

test("a very long query is read at its start and its end", () => {
  const found = ids(search(`giraffe ${"无 qq ".repeat(200_000)} payroll`))
  expect(found).toEqual(expect.arrayContaining(["zoo/z1", "qx/run"]))
})

test("indexes do not see each other's tools, and a tool follows its server's new name", () => {
  const shared = tool("ping", "Ping.")
  const first = createToolIndex([server("alpha", [shared])])
  const second = createToolIndex([server("omega", [shared, tool("pong", "Xylophone.")])])
  expect(ids(first.search("xylophone omega", { limit: 5 }))).toEqual([])
  expect(ids(second.search("omega", { limit: 5 }))).toContain("omega/ping")
  expect(ids(second.search("alpha", { limit: 5 }))).toEqual([])
})

test("finds one tool among thousands", () => {
  const tools = Array.from({ length: 3000 }, (_, at) =>
    tool(`get_item_${at}`, `Get an item.${at === 2718 ? " Walrus." : ""}`),
  )
  expect(search("get the walrus item", {}, [server("big", tools)])[0].tool.name).toBe("get_item_2718")
  expect(search("item", { limit: 200 }, [server("big", tools)])).toHaveLength(200)
})

test("a step with one right tool is not crowded out by a step with many, in either language", () => {
  const copies = Array.from({ length: 6 }, (_, at) =>
    server(`plots-${at}`, [tool("render_pie_chart", "Render a pie chart.")]),
  )
  for (const task of ["Render a pie chart. Then feed the giraffe.", "先画一个饼图，然后喂长颈鹿"]) {
    expect(ids(search(task, { limit: 2 }, [...copies, ...SERVERS]))).toContain("zoo/z1")
  }
})

test("a step in the middle of a long task is read", () => {
  const padding = "The quarter ended well for all of us here. ".repeat(10)
  expect(ids(search(`${padding}Feed the giraffe. ${padding}`))).toContain("zoo/z1")
})

test("a tool that changes data gives way unless the query asks for the change", () => {
  const servers = [server("s", [tool("delete_invoice", "An invoice."), tool("invoice_pdf_copy", "An invoice.")])]
  expect(ids(search("invoice", {}, servers))[0]).toBe("s/invoice_pdf_copy")
  expect(ids(search("erase invoice", {}, servers))[0]).toBe("s/delete_invoice")
})

describe("a query with no real match", () => {
  const servers = [
    server("git", [
      tool("git_commit", "Create a commit with a message.", { author: { description: "The name and email address" } }),
      tool("git_log", "List commits, a page at a time.", { skip: { description: "How many to leave out" } }),
      tool("git_push", "Send commits to a remote."),
    ]),
  ]

  test.each(["send an email", "create notion page", "list calendar events", "发送邮件", "创建 notion 页面"])(
    "%j finds nothing",
    (query) => {
      const hits = search(query, {}, servers)
      expect([hits.length, hits.total]).toEqual([0, 0])
    },
  )

  test.each([
    ["get the author email", "git/git_commit"],
    ["send", "git/git_push"],
    ['commit "notion page"', "git/git_commit"],
  ])("is not %j", (query, id) => expect(ids(search(query, {}, servers))[0]).toBe(id))

  test("is judged within the server that it is narrowed to", () => {
    expect(ids(search("create a pie chart", { server: "files" }))).toEqual([])
  })
})

test("the total counts the matches past the limit, and no tool that shares only a verb", () => {
  const pages = Array.from({ length: 300 }, (_, at) => tool(`page_${at}`, `Read wiki page kind ${at}.`))
  const hits = search("read a wiki page", {}, [...SERVERS.slice(0, 3), server("s", pages)])
  expect([hits.length, hits.total]).toEqual([5, 300])
  expect(search("", { server: "files", limit: 1 }).total).toBe(3)
})
