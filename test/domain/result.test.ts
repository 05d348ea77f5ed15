import { expect, it } from "vitest"
import { partsOf } from "../../src/domain/result.ts"

const text = (value) => ({ type: "text", text: value })
const shown = (result) => partsOf(result).map((part) => (part.kind === "text" ? part.text : part))

it.each([
  ["its JSON, however laid out", [text('{ "b": 2,\n"a": [1] }')], { a: [1], b: 2 }],
  ["its JSON after a sentence", [text('Found: {"a":1}')], { a: 1 }],
  ["a wrapped text", [text("Hello")], { result: "Hello" }],
  ["a wrapped number", [text("42")], { result: 42 }],
  ["a wrapped list", [text('[{"a":1}]')], { rows: [{ a: 1 }] }],
  ["a wrapped list with a block for each item", [text('{"a":1}'), text('{"a":2}')], { result: [{ a: 1 }, { a: 2 }] }],
])("does not repeat structured content when the text holds %s", (_title, content, structuredContent) => {
  expect(shown({ content, structuredContent })).toEqual(content.map((block) => block.text))
})

it.each([
  [[text("15 rows")], { count: 5 }],
  [[text('{"a":1}')], { a: 1, b: 2 }],
  [[], { a: 1 }],
  [undefined, { a: 1 }],
])("adds structured content to %j", (content, structuredContent) => {
  expect(shown({ content, structuredContent }).at(-1)).toBe(JSON.stringify(structuredContent))
})

it("drops nothing of a block, known or not", () => {
  const content = [
    { type: "resource", resource: { uri: "a://b", mimeType: "text/plain", text: "Body" } },
    { type: "resource_link", uri: "a://c", name: "c", description: "About c" },
    { type: "image", mimeType: "image/JPG", data: "data:image/jpeg;base64,aGV\nsbG8" },
    { type: "image", mimeType: "image/svg+xml", data: "aGVsbG8=" },
    { type: "audio", mimeType: "audio/wav", data: "not base64!" },
    { type: "table", rows: [1] },
    text({ a: 1 }),
  ]
  expect(shown({ content })).toEqual([
    "Resource a://b, text/plain:\nBody",
    "Resource link: c (a://c): About c",
    { kind: "image", mimeType: "image/jpeg", data: "aGVsbG8=" },
    { kind: "file", mimeType: "image/svg+xml", data: "aGVsbG8=" },
    JSON.stringify(content[4]),
    '{"type":"table","rows":[1]}',
    '{"a":1}',
  ])
})
