import * as Schema from "effect/Schema"

// The registry's API v0.1 and its `server.json`, as far as we read them. Publishers leave out or empty much that the
// schema requires, so only what we cannot do without is required here.

const maybe = <S extends Schema.Top>(schema: S) => Schema.optional(Schema.NullOr(schema))
const text = maybe(Schema.String)
const flag = maybe(Schema.Boolean)
const list = <S extends Schema.Top>(schema: S) => maybe(Schema.Array(schema))

/** As the registry has it, except that a name cannot pass for a flag or a relative path. */
export const LISTING_NAME = /^(?=.{3,200}$)[a-zA-Z0-9][a-zA-Z0-9.-]*\/[a-zA-Z0-9._-]+$/

const inputFields = {
  description: text,
  format: text,
  value: text,
  default: text,
  placeholder: text,
  choices: list(Schema.String),
  isRequired: flag,
  isSecret: flag,
}
const variables = maybe(Schema.Record(Schema.String, Schema.Struct(inputFields)))

/** An argument, an environment variable, a header, or a `{variable}` in one of those. */
const ListedInput = Schema.Struct({
  ...inputFields,
  variables,
  type: text,
  name: text,
  valueHint: text,
  isRepeated: flag,
})
export type ListedInput = typeof ListedInput.Type

const PackageSummary = Schema.Struct({
  registryType: Schema.String,
  identifier: Schema.String,
  version: text,
  fileSha256: text,
  transport: maybe(Schema.Struct({ type: text })),
})
const Package = Schema.Struct({
  ...PackageSummary.fields,
  registryBaseUrl: text,
  runtimeHint: text,
  runtimeArguments: list(ListedInput),
  packageArguments: list(ListedInput),
  environmentVariables: list(ListedInput),
})
export type Package = typeof Package.Type

const RemoteSummary = Schema.Struct({ type: Schema.String, url: Schema.String })
const Remote = Schema.Struct({ ...RemoteSummary.fields, headers: list(ListedInput), variables })
export type Remote = typeof Remote.Type

export const OFFICIAL = "io.modelcontextprotocol.registry/official"

const published = <P extends Schema.Top, R extends Schema.Top>(item: P, remote: R) =>
  Schema.Struct({
    server: Schema.Struct({
      name: Schema.String.check(Schema.isPattern(LISTING_NAME)),
      version: Schema.NonEmptyString,
      title: text,
      description: text,
      repository: maybe(Schema.Struct({ url: text })),
      packages: list(item),
      remotes: list(remote),
    }),
    _meta: maybe(
      Schema.Struct({ [OFFICIAL]: maybe(Schema.Struct({ status: text, statusMessage: text, isLatest: flag })) }),
    ),
  })

/** One version of a server. */
export const Published = published(Package, Remote)
export type Published = typeof Published.Type

/** The same without its inputs, as the local copy keeps it. */
export const Summary = published(PackageSummary, RemoteSummary)

export const Page = Schema.Struct({
  servers: Schema.NullOr(Schema.Array(Schema.Unknown)),
  metadata: maybe(Schema.Struct({ nextCursor: text })),
})
