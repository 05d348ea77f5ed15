import { isUtf8 } from "node:buffer"
import { isSpecType, type JSONRPCMessage, parseJSONRPCMessage, type RequestId } from "@modelcontextprotocol/client"
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import type { JsonObject } from "../../../domain/catalog.ts"
import { mayHoldInexactNumber, quoteInexactNumbers } from "../../../domain/numbers.ts"
import { normalize } from "./normalize.ts"

/** Stands in for the result of an answer that cannot be read, so that it passes the SDK's transports. */
export const Unreadable = Schema.Struct({ "switchboard/unreadable": Schema.String, isUtf8: Schema.Boolean })

export const isUnreadable = Schema.is(Unreadable)

export interface Parsed {
  readonly message: JSONRPCMessage
  /** The message as JSON, where the server's own text will do. */
  readonly json?: string
}

export const jsonOf = ({ message, json }: Parsed): string => json ?? JSON.stringify(message)

/** More than an error shows, so that a secret at its end is still whole when it is redacted. */
const QUOTED_LENGTH = 16_384

/** The id of an answer that is not valid JSON, at either end of its outermost object. */
const ID = /^\{\s*(?:"jsonrpc":\s*"2.0",\s*)?"id":\s*"?(\d+)|"id":\s*"?(\d+)"?(?:,\s*"jsonrpc":\s*"2.0")?\s*\}$/

const parseJson = (text: string): unknown => Result.getOrUndefined(Result.try(() => JSON.parse(text)))
const validated = (value: unknown) => Result.getOrUndefined(Result.try(() => parseJSONRPCMessage(value)))

function unreadable(id: RequestId, text: string, isUtf8: boolean): Parsed {
  const result: typeof Unreadable.Type = { "switchboard/unreadable": text.slice(0, QUOTED_LENGTH), isUtf8 }
  return { message: { jsonrpc: "2.0", id, result } }
}

/** Only a tool's output and errors keep long numbers as text: in a schema or a progress report they must be numbers. */
function holdsOutput(value: unknown): boolean {
  if (!Predicate.isObject(value)) return Array.isArray(value) && value.some(holdsOutput)
  const { result, error } = value
  const isOutput = ["content", "structuredContent", "result"].some((key) => Predicate.hasProperty(result, key))
  return isOutput || Predicate.hasProperty(error, "data")
}

/** Go writes an error of zero values beside a result. */
const isError = (error: unknown): boolean =>
  Predicate.isObjectOrArray(error) ? Object.values(error).some(Boolean) : Boolean(error)

/** The fields that the SDK allows in a message of this kind. It refuses any other. */
function envelopeOf(given: JsonObject, requestId: RequestId | undefined): JsonObject {
  const { id, method, params, result, error } = given
  if (isError(error)) return { jsonrpc: "2.0", id: id ?? requestId, error }
  if (method && result === undefined) return { jsonrpc: "2.0", ...(id !== undefined && { id }), method, params }
  return { jsonrpc: "2.0", id: id ?? requestId, result: result ?? {} }
}

/** Without `jsonrpc` it may be any record that a server prints, unless it has the id of the request in hand. */
const isMessage = (value: unknown, requestId: RequestId | undefined): value is JsonObject =>
  Predicate.isObject(value) &&
  ("jsonrpc" in value
    ? ["method", "result", "error"].some((key) => key in value)
    : "result" in value && requestId !== undefined && value["id"] === requestId)

function read(value: unknown, json: string, requestId: RequestId | undefined, isText: boolean): ReadonlyArray<Parsed> {
  const given = isMessage(value, requestId) ? normalize(value) : undefined
  if (!Predicate.isObject(given)) return []
  const envelope = envelopeOf(given, requestId)
  const message = validated(envelope)
  const { id, method } = envelope
  if (method === undefined && isSpecType.RequestId(id) && !(message && isText)) return [unreadable(id, json, isText)]
  if (!message || !isText) return []
  const isAsGiven = given === value && id === given["id"] && validated(value) !== undefined
  return [isAsGiven ? { message, json } : { message }]
}

/**
 * The messages in a line, an event or a body, in the form that the SDK accepts. None if it is something else.
 * `requestId` is the request that an HTTP body answers.
 */
export function parseMessages(bytes: Buffer, requestId?: RequestId): ReadonlyArray<Parsed> {
  const isText = isUtf8(bytes)
  let json = bytes.toString().trim()
  let value = parseJson(json)
  if (value === undefined || (holdsOutput(value) && mayHoldInexactNumber(json))) {
    json = quoteInexactNumbers(json)
    value = parseJson(json)
  }
  if (Array.isArray(value))
    return value.flatMap((item) => read(item, json, requestId, isText)).map(({ message }) => ({ message }))
  if (value !== undefined) return read(value, json, requestId, isText)
  const [, first, last] =
    /^\{.*"(?:result|error)"/s.test(json) && json.includes('"jsonrpc"') ? (ID.exec(json) ?? []) : []
  const id = first ?? last
  return id === undefined ? [] : [unreadable(Number(id), bytes.toString(), isText)]
}
