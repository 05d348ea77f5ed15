import type { FetchLike } from "@modelcontextprotocol/client"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import { JsonObject } from "../../../domain/catalog.ts"

const decodeObject = Schema.decodeUnknownOption(Schema.fromJsonString(JsonObject))

const fieldsOf = (text: string): JsonObject | undefined =>
  /^(?:\w+=[^&\s]*&)*(?:access_token|error)=/.test(text)
    ? Object.fromEntries(new URLSearchParams(text.trim()))
    : Option.getOrUndefined(decodeObject(text))

/** Drops null and empty fields, which stand for absent: an empty refresh token would replace the good one. */
function standardized(fields: JsonObject): JsonObject {
  const { access_token, scope } = fields
  return {
    ...(access_token !== undefined && { token_type: "Bearer" }),
    ...Record.filter(fields, (value) => value !== null && value !== ""),
    ...(Array.isArray(scope) && { scope: scope.join(" ") }),
  }
}

/** Puts what providers really answer into the standard's form, which alone the SDK reads. */
export const withStandardResponses =
  (fetchFn: FetchLike): FetchLike =>
  async (url, init) => {
    const response = await fetchFn(url, init)
    const { ok, status } = response
    if (!ok && status !== 400 && status !== 401) return response
    const text = await response.clone().text()
    const fields = fieldsOf(text)
    // A site that answers every address with its page has no metadata at this one.
    if (ok && !fields) return init?.method === "POST" ? response : new Response(null, { status: 404 })
    if (ok && fields) return Response.json(standardized(fields), { status })
    const refusal = Predicate.isString(fields?.["error"])
      ? standardized(fields)
      : { error: "invalid_request", error_description: `HTTP ${status} ${text}` }
    return Response.json(refusal, { status })
  }
