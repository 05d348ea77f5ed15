import * as Schema from "effect/Schema"
import { Strings } from "./entry.ts"
import { Change } from "./overview.ts"
import { Reason } from "./reason.ts"
import { Recipe, Typed } from "./recipe.ts"
import { Listing } from "./registry.ts"
import { Destination } from "./requests.ts"

const { optional } = Schema
const Name = Schema.NonEmptyString

/** The scope is the user's by default. */
export const PlanInstall = Schema.Struct({
  ...Destination.fields,
  /** A listing's name, which may end in `@version`; or a bundle's file, with the hash that it should have. */
  from: Schema.Union([Schema.Struct({ listing: Name }), Schema.Struct({ file: Name, sha256: optional(Name) })]),
  /** The id of a way to run it. By default, the first that can run here. */
  via: optional(Name),
  /** By default, the last part of the listing's name. */
  name: optional(Name),
  /** Allows a listed bundle to be downloaded, which is the only way to learn its inputs. */
  download: optional(Schema.Boolean),
})
export type PlanInstall = typeof PlanInstall.Type

export const InstallPlan = Schema.Struct({
  listing: Listing,
  via: Schema.String,
  /** What the server would be called, and the file that it would go to. */
  name: Schema.String,
  file: Schema.String,
  /** That file has a server of that name already. */
  taken: Schema.Boolean,
  /** Absent while a bundle has yet to be downloaded. */
  recipe: optional(Recipe),
  /** A bundle's hash. */
  sha256: optional(Schema.String),
  warnings: Schema.Array(Reason),
  /** Differs whenever the recipe does. */
  revision: Schema.String,
})
export type InstallPlan = typeof InstallPlan.Type

export const Install = Schema.Struct({
  ...PlanInstall.fields,
  values: optional(Typed),
  /** That of the plan which the user was shown. */
  revision: optional(Schema.String),
  /** A required secret that has no value is left for the user to set afterwards. */
  secretsLater: optional(Schema.Boolean),
})
export type Install = typeof Install.Type

export const Installed = Schema.Struct({
  ...Change.fields,
  version: Schema.String,
  /** The secrets that the user has yet to set. */
  unset: Strings,
})
export type Installed = typeof Installed.Type
