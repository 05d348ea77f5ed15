import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { FileError } from "../../domain/errors.ts"
import type { Reason } from "../../domain/reason.ts"
import { reviewReason } from "../../domain/reasons/review.ts"
import { Incidents } from "../background/incidents.ts"
import type { UpstreamSpec } from "../desired/server.ts"
import { mayPass } from "../storage/tracked.ts"
import {
  type Accepted,
  afterAccepting,
  afterListing,
  firstAccepted,
  isSettled,
  judge,
  type Judgement,
} from "./accepted.ts"
import { AcceptedStore } from "./accepted-store.ts"
import { compare, type Listing } from "./compare.ts"

export interface Verdict extends Judgement {
  /** Why the record cannot be read. */
  readonly fault?: Reason
  /** Names the record's file as it is now, if the listing is no change in any project. It spares reading that again. */
  readonly receipt?: string | undefined
}

export const UNCHANGED: Verdict = { inForce: new Map(), changes: [] }

/** Any tool may have been destructive when the user last saw it. */
function withoutRecord(listing: Listing, { file, reason }: FileError): Verdict {
  const inForce = new Map(listing.tools.map(({ name }) => [name, "destructive"] as const))
  const changes = compare({ ...listing, tools: [], optional: [] }, listing, inForce)
  return { inForce, changes, fault: reviewReason("unreadable", file, reason) }
}

/** Only a damaged or lost record is replaced: not one of a later release, nor one that may be readable in a moment. */
const isBeyondUse = (error: FileError): boolean => !mayPass(error) && error.reason.code !== "file.newerFormat"

/** 0.1.0 cached no titles, so one that the server gives now is no change. */
function withTitles(cached: Listing, listing: Listing): Listing {
  const titles = new Map(listing.tools.map(({ name, title }) => [name, title]))
  const tools = cached.tools.map((tool) => {
    const title = titles.get(tool.name)
    return title === undefined ? tool : { title, ...tool }
  })
  return { ...cached, tools }
}

export interface Reviewer {
  /** Differs whenever the verdict on a listing may differ. */
  readonly stamp: Effect.Effect<string | undefined>
  /** `receipt` is that of an earlier verdict on the same listing. */
  readonly verdictOn: (listing: Listing, receipt?: string) => Effect.Effect<Verdict>
  /** Takes note of a fresh listing. Without a record, the `cached` one is what the user has been using. */
  readonly note: (listing: Listing, cached: Listing | undefined) => Effect.Effect<void>
  /** `isAsShown` gets the verdict as it is under the lock, and may refuse. */
  readonly accept: <E>(
    listing: Listing,
    isAsShown: (verdict: Verdict) => Effect.Effect<void, E>,
  ) => Effect.Effect<void, E | FileError>
}

const NOT_REVIEWED: Reviewer = {
  stamp: Effect.undefined,
  verdictOn: () => Effect.succeed(UNCHANGED),
  note: () => Effect.void,
  accept: (_listing, isAsShown) => isAsShown(UNCHANGED),
}

/** Holds one upstream's listings against what the user has accepted. */
export const makeReviewer = Effect.fnUntraced(function* ({ reviewKey, catalogKey }: UpstreamSpec) {
  if (reviewKey === undefined) return NOT_REVIEWED
  const store = yield* AcceptedStore
  const incidents = yield* Incidents
  const keys = { reviewKey, catalogKey }
  /** What could not be saved holds in this process, until the file changes. */
  let unsaved: { readonly accepted: Accepted; readonly over: string | undefined } | undefined
  let failedReads = 0

  const receiptNow = Effect.map(store.stat(keys), (info) => info && `${reviewKey} ${info.size} ${info.modifiedAt}`)

  const read = Effect.flatMap(receiptNow, (now) =>
    unsaved && unsaved.over === now ? Effect.succeed(unsaved.accepted) : store.read(keys),
  )

  const verdictFrom = (record: Result.Result<Accepted | undefined, FileError>, listing: Listing): Verdict =>
    Result.match(record, {
      onFailure: (error) => withoutRecord(listing, error),
      onSuccess: (accepted) => (accepted ? judge(accepted, listing) : UNCHANGED),
    })

  return {
    // A read that the system refused is tried again, though the file stays the same.
    stamp: Effect.map(store.stat(keys), (info) => `${info?.stamp} ${failedReads}`),

    verdictOn: Effect.fnUntraced(function* (listing, earlier) {
      const receipt = yield* receiptNow
      if (receipt && receipt === earlier) return { ...UNCHANGED, receipt }
      const record = yield* Effect.result(read)
      if (Result.isFailure(record) && mayPass(record.failure)) failedReads++
      const accepted = Result.getOrUndefined(record)
      if (accepted && isSettled(accepted, listing)) return { ...UNCHANGED, receipt }
      return verdictFrom(record, listing)
    }),

    note: Effect.fnUntraced(function* (listing, cached) {
      const record = yield* Effect.result(read)
      // The verdict says so, and the record stays as it is until the user accepts.
      if (Result.isFailure(record)) return
      const next = (accepted: Accepted | undefined): Accepted =>
        afterListing(accepted ?? firstAccepted(cached ? withTitles(cached, listing) : listing), listing)
      const wanted = next(record.success)
      const over = yield* receiptNow
      if (wanted === record.success && over && !unsaved) return yield* store.noteLaunch(keys)
      const saved = yield* Effect.result(store.save(keys, Effect.map(read, next)))
      unsaved = Result.isFailure(saved) ? { accepted: wanted, over } : undefined
      if (Result.isFailure(saved))
        return yield* incidents.report(store.folder, reviewReason("notSaved", saved.failure.reason))
      yield* Effect.andThen(store.noteLaunch(keys), incidents.resolve(store.folder))
    }),

    accept: Effect.fnUntraced(function* (listing, isAsShown) {
      const next = Effect.gen(function* () {
        const record = yield* Effect.result(read)
        if (Result.isFailure(record) && !isBeyondUse(record.failure)) return yield* record.failure
        yield* isAsShown(verdictFrom(record, listing))
        const accepted = Result.getOrUndefined(record)
        return accepted ? afterAccepting(accepted, listing) : firstAccepted(listing)
      })
      yield* store.save(keys, next)
      unsaved = undefined
      yield* store.noteLaunch(keys)
    }),
  } satisfies Reviewer
})
