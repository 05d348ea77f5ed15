import { type Client, ProtocolError, type RequestOptions } from "@modelcontextprotocol/client"
import * as Predicate from "effect/Predicate"
import type { JsonObject } from "../../domain/catalog.ts"
import { ProtocolFault } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { listingTooLong } from "./failures.ts"
import { anyResult } from "./messages/results.ts"

const keyOf = (item: unknown): unknown =>
  Predicate.isObject(item) && (item["uri"] ?? item["uriTemplate"] ?? item["name"])

/** In JSON-RPC, or with an HTTP status alone. */
const isRefusal = (error: unknown): boolean => error instanceof ProtocolError || error instanceof ProtocolFault

/**
 * The items in `field` of every page. An empty cursor is a cursor by the specification, but some servers mean the end
 * by it. Those then refuse it or begin again, and either ends the listing.
 */
export async function allPages(
  client: Client,
  method: string,
  field: string,
  options: RequestOptions,
): Promise<Array<unknown>> {
  let items: Array<unknown> = []
  let bytes = 0
  let cursor: unknown
  for (let page = 0; page < LIMITS.pagesPerListing; page++) {
    const request = cursor === undefined ? { method } : { method, params: { cursor } }
    const result = await client.request(request, anyResult, options).catch((error: unknown): JsonObject => {
      if (cursor === "" && isRefusal(error)) return {}
      throw error
    })
    const found = result[field] ?? []
    if (!Array.isArray(found)) throw new ProtocolFault({ detail: `the result of ${method} holds no list` })
    const known = new Set(cursor === "" ? items.map(keyOf) : [])
    if (cursor === "" && found.every((item) => known.has(keyOf(item)))) return items
    items = items.concat(found)
    if (items.length > LIMITS.toolsPerServer) break
    cursor = result["nextCursor"]
    if (!cursor && cursor !== "") return items
    bytes += JSON.stringify(found).length
    if (bytes > LIMITS.messageBytes) break
  }
  throw listingTooLong(method)
}
