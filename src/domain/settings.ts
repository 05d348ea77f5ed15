import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"

export const Exposure = Schema.Literals(["auto", "load", "all"])
export type Exposure = typeof Exposure.Type

const count = (byDefault: number) =>
  Schema.Int.check(Schema.isGreaterThanOrEqualTo(1)).pipe(Schema.withDecodingDefaultKey(Effect.succeed(byDefault)))

/** The `config` of the plugin's row in the host. */
export const PluginSettings = Schema.Struct({
  exposure: Exposure.pipe(Schema.withDecodingDefaultKey(Effect.succeed("auto"))),
  budgetBytes: Schema.optional(Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))),
  maxInstancesPerServer: count(8),
  maxInstances: count(64),
  manageTool: Schema.Boolean.pipe(Schema.withDecodingDefaultKey(Effect.succeed(true))),
  registry: Schema.optional(Schema.NullOr(Schema.String)),
  qmtBaseUrl: Schema.optional(Schema.NullOr(Schema.String)),
})
export type PluginSettings = typeof PluginSettings.Type

export const Settings = Context.Reference<PluginSettings>("switchboard/Settings", {
  defaultValue: () => Schema.decodeSync(PluginSettings)({}),
})

/** A host keeps servers running. A command does only what it was asked, and reads the hosts' status. */
export const Role = Context.Reference<"host" | "command">("switchboard/Role", { defaultValue: () => "command" })
