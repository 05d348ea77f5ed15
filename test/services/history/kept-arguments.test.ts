import { expect, it } from "vitest"
import { keepingDigits } from "../../../src/domain/arguments.ts"
import { MASK } from "../../../src/domain/secrets.ts"
import { keptArguments } from "../../../src/services/history/kept-arguments.ts"

const KNOWN = ["correct-horse-battery", "88881234"]
const keep = (args, schema = {}) => keptArguments(args, schema, KNOWN)

it.for([
  [{ password: "hunter2" }, "hunter2"],
  [{ order: { 交易密码: 246810 } }, "246810"],
  [{ credentials: { user: "u", value: "hunter2" } }, "hunter2"],
  [{ fields: [{ name: "Password", type: "textbox", value: "hunter2" }] }, "hunter2"],
  [{ element: "Password field", text: "hunter2" }, "hunter2"],
  [{ argv: ["mysql", "--password", "hunter2"] }, "hunter2"],
  [{ headers: [["Authorization", "hunter2"]] }, "hunter2"],
  [{ command: "mysql --password hunter2 -e 'select 1'" }, "hunter2"],
  [{ dsn: "postgres://me:hunter2@db/prod" }, "hunter2"],
  [{ body: '{"api_key": "hunter2"}' }, "hunter2"],
  [{ to: "https://hooks.example.com/services/T0/Zk3Jq8Lm2Xw9Rt5Vb7Nc4Hd6" }, "Zk3Jq8"],
  [{ data: "Zk3Jq8Lm2Xw9Rt5Vb7Nc4Hd6Ps1" }, "Zk3Jq8"],
  [{ note: "use correct-horse-battery there" }, "horse"],
  [{ "correct-horse-battery": 1 }, "horse"],
  [{ account: 88881234 }, "8888"],
])("hides the secret in %j", ([args, secret]) => {
  const text = keep(args).arguments
  expect(text).not.toContain(secret)
  expect(text).toContain(MASK)
})

it("leaves no part of a secret where a long text is cut", () => {
  const note = `${"x ".repeat(495)}correct-horse-battery${" y".repeat(9000)}`
  expect(keep({ note }).arguments).toMatch(/^\{"note":"[x *]{900,}…\[19011 characters\]"\}$/)
})

it("hides what the tool's schema calls a password", () => {
  const schema = { properties: { login: { properties: { phrase: { format: "password" } } } } }
  expect(keep({ login: { user: "me", phrase: "a b" } }, schema).arguments).toBe(
    '{"login":{"user":"me","phrase":"***"}}',
  )
})

it("keeps an order as it was sent, every digit included", () => {
  const sent =
    '{"code":"600519.SH","备注":"茅台","order_id":12345678901234567890123,"price":1680.123456789012345678,' +
    '"to":"0x52908400098527886E0F7030069857D2E4169EE7","client_id":"Zk3Jq8Lm2Xw9Rt5Vb7Nc4Hd6Ps1","max_tokens":5,' +
    '"use_password":false,"legs":[{"n":1},null],"__proto__":{"rawJSON":"1"}}'
  expect(keep(JSON.parse(sent, keepingDigits))).toEqual({ arguments: sent, shortened: undefined })
})

it("bounds any shape, says so, and keeps the small values beside the large", () => {
  const deep = Array.from({ length: 5000 }).reduce((inner) => [inner], 1)
  const wide = Object.fromEntries(Array.from({ length: 20_000 }, (_, at) => [`k${at}`, "text ".repeat(300)]))
  const controls = Array(50).fill("\u0001".repeat(5000))
  for (const large of ["字 ".repeat(2 ** 20), Array(100_000).fill(1), Array(100_000).fill([]), deep, wide, controls]) {
    const kept = keep({ large, more: large, price: 12.5 })
    expect(kept.arguments.length).toBeLessThan(16_000)
    expect([kept.shortened, JSON.parse(kept.arguments).price]).toEqual([true, 12.5])
  }
})
