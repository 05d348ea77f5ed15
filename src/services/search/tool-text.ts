import type { Tool } from "../../domain/catalog.ts"
import type { Field } from "./vocabulary.ts"

const MAX_CHARACTERS = 4000
const MAX_DEPTH = 6
/** A full stop, a blank line, or a heading such as `Args:`. */
const SENTENCE_END = /[.!?](?=\s)|[。！？]|\n\s*\n|\n[ \t]*[A-Z][\w ]{0,20}:\s*\n|$/

/** The names, descriptions and choices of a schema's parameters, nested ones too. */
function collectParameters(schema: unknown, depth: number, found: Array<string>): Array<string> {
  if (typeof schema !== "object" || schema === null || depth > MAX_DEPTH) return found
  for (const [key, value] of Object.entries(schema)) {
    if (key === "description" && typeof value === "string") found.push(value)
    else if (key === "enum" && Array.isArray(value))
      found.push(value.filter((choice) => typeof choice === "string").join(" "))
    else {
      if (key === "properties" && value) found.push(Object.keys(value).join(" "))
      collectParameters(value, depth + 1, found)
    }
  }
  return found
}

/** A description's first sentence says what the tool does; the rest is mostly how to call it. */
export function splitDescription(tool: Tool): { summary: string; details: string } {
  const description = tool.description.slice(0, MAX_CHARACTERS).trim()
  const end = description.search(SENTENCE_END)
  return { summary: description.slice(0, end), details: description.slice(end) }
}

/** The few words that say most about a tool. */
export const mainFieldsOf = (tool: Tool, server: string): ReadonlyArray<Field> => [
  { text: tool.name, weight: 2, averageLength: 3 },
  { text: `${tool.annotations?.title ?? ""}\n${splitDescription(tool).summary}`, weight: 1.2, averageLength: 10 },
  { text: server, weight: 1, averageLength: 2 },
]

export function fieldsOf(tool: Tool, server: string, serverDescription = ""): ReadonlyArray<Field> {
  const parameters = collectParameters(tool.inputSchema, 0, []).join("\n")
  return [
    ...mainFieldsOf(tool, server),
    { text: serverDescription.slice(0, 300), weight: 0.3, averageLength: 15 },
    { text: splitDescription(tool).details, weight: 0.35, averageLength: 25, minor: true },
    { text: parameters.slice(0, MAX_CHARACTERS), weight: 0.3, averageLength: 25, minor: true },
  ]
}
