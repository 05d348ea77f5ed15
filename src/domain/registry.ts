import * as Schema from "effect/Schema"
import { Reason } from "./reason.ts"
import { InProject } from "./requests.ts"

const optional = Schema.optional

export const WayKind = Schema.Literals(["npm", "pypi", "bundle", "remote", "oci", "other"])
export type WayKind = typeof WayKind.Type

/** One way to run a listed server: one of its packages, or one of its remotes. */
export const Way = Schema.Struct({
  /** Its kind, numbered from the second of that kind on: `remote`, `remote-2`. */
  id: Schema.String,
  kind: WayKind,
  /** The program and the package, or the address. */
  runs: Schema.String,
  /** Why it cannot run on this machine. */
  obstacle: optional(Reason),
})
export type Way = typeof Way.Type

/** What a publisher says of a server. None of it is verified, except that the registry gave them the namespace. */
export const Listing = Schema.Struct({
  name: Schema.String,
  /** The namespace: the part of the name before its slash. */
  publisher: Schema.String,
  title: optional(Schema.String),
  description: Schema.String,
  version: Schema.String,
  deprecated: Schema.Boolean,
  /** Why it is deprecated. */
  statusMessage: optional(Schema.String),
  /** An HTTP address of its source code. */
  source: optional(Schema.String),
  /** The preferred one first. */
  ways: Schema.Array(Way),
  /** The name of the server that was installed from it. */
  installedAs: optional(Schema.String),
})
export type Listing = typeof Listing.Type

/** The state of the local copy of a registry. */
export const Copy = Schema.Struct({
  listings: Schema.Int,
  /** How many listings were left out because they are malformed. */
  skipped: Schema.Int,
  /** When it last caught up with the registry. Absent until the first download has ended. */
  asOf: optional(Schema.String),
  /** While a download runs: how many listings it has brought. */
  received: optional(Schema.Int),
  /** Why the last download stopped short. */
  failure: optional(Reason),
})
export type Copy = typeof Copy.Type

export const Found = Schema.Struct({
  registry: Schema.String,
  listings: Schema.Array(Listing),
  /** How many match, those past the limit too. */
  total: Schema.Int,
  copy: Copy,
})
export type Found = typeof Found.Type

export const RegistryInfo = Schema.Struct({
  /** Absent if the registry is switched off. */
  address: optional(Schema.String),
  hasCopy: Schema.Boolean,
})
export type RegistryInfo = typeof RegistryInfo.Type

export const MOST_RESULTS = 200

/** With `offline`, no download starts, though one that is under way goes on. */
export const Find = Schema.Struct({
  ...InProject.fields,
  query: Schema.String,
  limit: optional(Schema.Int.check(Schema.isGreaterThanOrEqualTo(1))),
  offline: optional(Schema.Boolean),
})
export type Find = typeof Find.Type
