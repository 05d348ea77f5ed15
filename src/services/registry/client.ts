import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schedule from "effect/Schedule"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { invalid } from "../../domain/errors.ts"
import { registryReason } from "../../domain/reasons/registry.ts"
import type { Registry } from "./address.ts"
import { download, failedAt, MiB } from "./download.ts"
import type { Change } from "./listing-index.ts"
import { oneLine } from "./prose.ts"
import { LISTING_NAME, OFFICIAL, Page, Published, Summary } from "./server-json.ts"

const ANSWER_BYTES = 8 * MiB
/** The most that the official registry gives. */
const PAGE_SIZE = 100

const RETRIES = Schedule.exponential("500 millis").pipe(Schedule.upTo({ times: 3, duration: "30 seconds" }))

const getJson = Effect.fnUntraced(
  function* <A, I>(url: URL, schema: Schema.Codec<A, I>) {
    const { header, body } = yield* download(url, ANSWER_BYTES)
    const text = yield* Stream.mkString(Stream.decodeText(body))
    const decoding = Schema.decodeUnknownEffect(Schema.fromJsonString(schema))(text)
    const json = yield* Effect.mapError(decoding, () => failedAt(url, registryReason("notARegistry")))
    // `updated_since` goes by the registry's clock, which ours may be ahead of.
    return { json, time: Date.parse(header("date") ?? "") || (yield* Clock.currentTimeMillis) }
  },
  Effect.scoped,
  Effect.retry({ schedule: RETRIES, while: ({ transient }) => transient }),
)

const decodeSummary = Schema.decodeUnknownOption(Summary)

function changeOf(summary: Published): ReadonlyArray<Change> {
  const { name } = summary.server
  const { status, isLatest } = summary._meta?.[OFFICIAL] ?? {}
  if (isLatest === false) return []
  return [status === "deleted" ? { name } : { name, json: JSON.stringify(summary) }]
}

interface PageQuery {
  readonly cursor?: string | undefined
  readonly updated_since?: string | undefined
  /** Matches a part of the name. */
  readonly search?: string
}

/** One page of the latest versions. A malformed listing costs only itself. */
export const fetchPage = Effect.fnUntraced(function* ({ api }: Registry, query: PageQuery) {
  const url = new URL(`servers?version=latest&limit=${PAGE_SIZE}`, api)
  for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value)
  const { json, time } = yield* getJson(url, Page)
  const items = json.servers ?? []
  const summaries = items.flatMap((item) => Option.toArray(decodeSummary(item)))
  return {
    changes: summaries.flatMap(changeOf),
    skipped: items.length - summaries.length,
    cursor: json.metadata?.nextCursor || undefined,
    time,
  }
})

/** `wanted` is a name, which may end in `@version`. */
export const fetchListing = Effect.fnUntraced(function* ({ api, address }: Registry, wanted: string) {
  const [, name = "", version = "latest"] = /^([^@]*)(?:@(?!\.+$)(.+))?$/s.exec(wanted.trim()) ?? []
  if (!LISTING_NAME.test(name)) return yield* invalid(registryReason("notAName", wanted))
  const url = new URL(`servers/${encodeURIComponent(name)}/versions/${encodeURIComponent(version.toWellFormed())}`, api)
  const { json } = yield* Effect.mapError(getJson(url, Schema.Unknown), (error) =>
    error.status === 404 ? invalid(registryReason("notListed", wanted, address)) : error,
  )
  const listing = yield* Effect.mapError(Schema.decodeUnknownEffect(Published)(json), ({ message }) =>
    invalid(registryReason("malformed", name, oneLine(message))),
  )
  const isWanted = listing.server.name === name && (version === "latest" || listing.server.version === version)
  if (!isWanted) return yield* invalid(registryReason("notListed", wanted, address))
  if (listing._meta?.[OFFICIAL]?.status === "deleted") return yield* invalid(registryReason("deleted", name))
  return listing
})
