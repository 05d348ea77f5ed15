import * as Schema from "effect/Schema"
import { EntryConfig, Strings } from "./entry.ts"
import { ActionError } from "./errors.ts"
import { type Localized, say } from "./localized.ts"
import { Change, ConfigScope } from "./overview.ts"
import { Reason } from "./reason.ts"
import { Input, Recipe, Typed } from "./recipe.ts"
import { Listing } from "./registry.ts"
import { Destination, InProject, SomeServers } from "./requests.ts"

const optional = Schema.optional
const Name = Schema.NonEmptyString

/** The folder that an entry's bundle was unpacked into. */
export const bundleFolderOf = (config: EntryConfig): string | undefined =>
  "cwd" in config && /[\\/]mcp-switchboard[\\/]bundles[\\/][\da-f]+$/.test(config.cwd ?? "") ? config.cwd : undefined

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
  scope: ConfigScope,
  /** Some layer or connection has that name already. */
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

/** All the servers that came from a registry, unless some are named. `download` is as for a plan. */
export const CheckReleases = Schema.Struct({ ...SomeServers.fields, download: optional(Schema.Boolean) })
export type CheckReleases = typeof CheckReleases.Type

/** What an update would make of an entry. */
export const UpdatePlan = Schema.Struct({
  before: EntryConfig,
  /** The user's own changes are in it, and `<NAME>` stands for each of `inputs`. Both entries are masked. */
  after: EntryConfig,
  /** What the new version requires that the old one did not. */
  inputs: Schema.Array(Input),
  revision: Schema.String,
})
export type UpdatePlan = typeof UpdatePlan.Type

/** What its registry now says of an installed server. */
export const Release = Schema.Struct({
  name: Schema.String,
  listing: Schema.String,
  installed: Schema.String,
  /** The latest version, if that is newer. */
  newer: optional(Schema.String),
  /** Absent while a newer bundle has yet to be downloaded. */
  plan: optional(UpdatePlan),
  warnings: Schema.Array(Reason),
  error: optional(ActionError),
})
export type Release = typeof Release.Type

export const ApplyRelease = Schema.Struct({
  ...InProject.fields,
  name: Name,
  values: optional(Typed),
  /** That of the plan which the user was shown. */
  revision: optional(Schema.String),
})
export type ApplyRelease = typeof ApplyRelease.Type

export function releaseSummary({ listing, installed, newer, error }: Release): Localized {
  if (newer)
    return say(
      `${listing} has version ${newer}; ${installed} is installed.`,
      `${listing} 有新版本 ${newer}，当前为 ${installed}。`,
    )
  return error
    ? say(`${listing} ${installed} could not be checked.`, `未能检查 ${listing} ${installed} 的更新。`)
    : say(`${listing} ${installed} is up to date.`, `${listing} ${installed} 已是最新。`)
}
