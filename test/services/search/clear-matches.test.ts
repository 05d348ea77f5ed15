import { describe, expect, test } from "vitest"
import { clearMatches } from "../../../src/services/search/clear-matches.ts"
import { ids, server, SERVERS, tool } from "./catalog.ts"

const matches = (message, servers = SERVERS) => ids(clearMatches(servers, message))

test.each([
  "",
  "Hello.",
  "Nice weather today!",
  "Fix the memory leak in the parser",
  "My memory is not what it was",
  "Refactor readFile and getWeather to be async",
  "Refactor the pie chart component",
  "Read the file and create a directory for it",
  "Why is this slow?\n```js\nget_weather(github)\n```",
  "你好，今天天气真好",
  "帮我修复饼图的报错",
  "Looks good to me.",
  "What does this project do?",
  "Make the weather widget refresh every minute",
  "Users should be able to send a message from the sidebar",
  "Write a GitHub Actions workflow for this service",
  "给天气组件加一个刷新按钮",
])("matches nothing for %j", (message) => expect(matches(message)).toEqual([]))

test.each([
  ["Call get_weather for Oslo", "weather/get_weather"],
  ["Fix it, then run merge-pull-request", "github-mcp-server/mergePullRequest"],
  ["请调用take_screenshot", "browser/take_screenshot"],
  ["try mcp__qx__run", "qx/run"],
  ["Start with the z3 tool", "zoo/z3"],
  ["Draw a pie chart of my spending", "charts/render_pie_chart"],
  ["What's the weather in Oslo?", "weather/get_weather"],
  ["画一个饼图", "charts/render_pie_chart"],
  ["上海明天天气怎么样", "weather/get_weather"],
  ["北京明天天气", "weather/get_weather"],
  ["Send a message to Ann about the release", "feishu/send_message"],
  ["在飞书上说一声", "feishu/send_message"],
])("%j matches just %s", (message, id) => expect(matches(message)).toEqual([id]))

test("a named server brings all its tools, the wanted one first", () => {
  const found = matches("List my pull requests on GitHub")
  expect(found[0]).toBe("github-mcp-server/list_pull_requests")
  expect(found).toHaveLength(3)
  expect(matches("用行情看看")).toEqual(["行情/hq1", "行情/hq2"])
})

test.each(["Use memory to keep this", "Put it in Memory", "fix it with the memory MCP", "用 memory 记下来"])(
  "an everyday word names a server in %j",
  (message) => expect(matches(message).toSorted()).toEqual(["memory/add_entity", "memory/read_graph"]),
)

test("a request of two steps matches both", () => {
  expect(matches("帮我查一下明天北京的天气，然后画一个饼图")).toEqual([
    "weather/get_weather",
    "charts/render_pie_chart",
  ])
})

test("in a request about code, a name of everyday words counts only as it is written", () => {
  const servers = [server("text-editor", [tool("undo", "Undo.")])]
  expect(matches("Implement a text editor", servers)).toEqual([])
  expect(matches("Fix it with text-editor", servers)).toEqual(["text-editor/undo"])
})

test("a tool on many servers comes first from the server that is named", () => {
  const servers = Array.from({ length: 300 }, (_, at) => server(`node-${at}`, [tool("drain_queue", "Drain.")]))
  expect(matches("drain_queue on node-217", servers)[0]).toBe("node-217/drain_queue")
})

test("a strong hit stands out from thousands of names that share a word with it", () => {
  const tools = Array.from({ length: 5000 }, (_, at) => tool(`archive_chart_${at}`, "Archive."))
  expect(matches("Draw a pie chart", [server("vault", tools), ...SERVERS])).toEqual(["charts/render_pie_chart"])
})

test("names with the punctuation of a pattern stay text", () => {
  const servers = [server("(memory", [tool("[", "*")]), server("...", [tool("x", "")])]
  expect(matches("use memory to keep (this", servers)).toEqual(["(memory/["])
})

test("the request after a long paste is seen", () => {
  expect(matches(`${"lorem ipsum ".repeat(100_000)} now call get_weather`)).toEqual(["weather/get_weather"])
})

describe("a browser", () => {
  const pages = server("playwright", [
    tool("browser_close", "Close the page."),
    tool("browser_console_messages", "The console messages of the page."),
    tool("browser_drag", "Drag an element of the page."),
    tool("browser_navigate_back", "Return to the previous page."),
    tool("browser_take_screenshot", "Save a picture of the page."),
    tool("browser_type", "Enter text."),
    tool("browser_click", "Click an element."),
    tool("browser_snapshot", "Describe what is shown."),
    tool("browser_navigate", "Load a URL."),
  ])
  const names = (message, name = "playwright") =>
    clearMatches([...SERVERS, { ...pages, name }], message).map((match) => match.tool.name)

  test.each([
    "Use playwright to check my login page",
    "Open localhost:3000 and check the login page",
    "Fix the layout, then verify it with Playwright",
    "Visit staging.example.com and sign in",
    "用 playwright 检查一下登录页面",
    "打开 http://127.0.0.1:8080 看看",
    "用浏览器测一下注册流程",
  ])("is opened and worked for %j, whatever its server is called", (message) => {
    const steps = ["browser_navigate", "browser_click", "browser_snapshot", "browser_type"]
    expect(names(message).slice(0, 4)).toEqual(steps)
    expect(names(message, "e2e").slice(0, 4)).toEqual(steps)
  })

  test("puts what the message describes before the way there", () => {
    expect(names("Show the console messages on localhost:5173").slice(0, 2)).toEqual([
      "browser_console_messages",
      "browser_navigate",
    ])
  })

  test.each(["Write Playwright tests for the cart", "Change the default to postgres://localhost:5432/app"])(
    "is not for %j",
    (message) => expect(names(message)).toEqual([]),
  )
})

describe("a server with a company's name", () => {
  const servers = [
    server("google", [
      tool("delete_event", "Delete an event from Google Calendar."),
      tool("list_events", "List the events in Google Calendar."),
      tool("search_mail", "Search Google Mail."),
    ]),
    server("markets", [tool("get_stock_price", "The price of a stock.")]),
  ]

  test.each(["Stock price of Google", "What is Google's stock price?", "Check Google stock price", "谷歌的股价是多少"])(
    "is not asked for by %j",
    (message) => expect(matches(message, servers)).toEqual(["markets/get_stock_price"]),
  )

  test("gives a tool that deletes only to a message that speaks of deleting", () => {
    expect(matches("Which events are in my Google calendar?", servers)).toEqual([
      "google/list_events",
      "google/search_mail",
    ])
    expect(matches("Remove the event from my Google calendar", servers)[0]).toBe("google/delete_event")
  })
})

test("each match says why it is one, and the surer reasons come first", () => {
  const git = server("git", [
    tool("git_blame", "Who wrote each line."),
    tool("git_diff", "Show changes."),
    tool("git_stash", "Put changes aside."),
    tool("git_status", "Show the working tree."),
  ])
  const found = clearMatches([...SERVERS, git], "Stash my changes, then call get_weather")
  expect(found.map((match) => [match.tool.name, match.reason])).toEqual([
    ["get_weather", "named"],
    ["git_stash", "described"],
    ["git_status", "workflow"],
    ["git_diff", "workflow"],
    ["git_blame", "server"],
  ])
})

test("a server of thousands gives no more than a request can hold, the wanted tool first", () => {
  const tools = Array.from({ length: 3000 }, (_, at) => tool(`get_item_${at}`, "Get an item."))
  const found = matches("Use vault to rotate the key", [server("vault", [...tools, tool("rotate_key", "Rotate.")])])
  expect([found[0], found.length]).toEqual(["vault/rotate_key", 128])
})
