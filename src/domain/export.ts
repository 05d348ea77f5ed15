import * as Schema from "effect/Schema"
import { JsonObject } from "./catalog.ts"
import { Reason } from "./reason.ts"
import { SomeServers } from "./requests.ts"
import { CLIENT_IDS } from "./client-ids.ts"

/** Without a client, the file is in our own spelling. */
export const ExportFile = Schema.Struct({ ...SomeServers.fields, client: Schema.optional(Schema.Literals(CLIENT_IDS)) })
export type ExportFile = typeof ExportFile.Type

export const Exported = Schema.Struct({
  /** The usual name of the client's file. */
  file: Schema.String,
  /** The whole file, as JSON or TOML. */
  text: Schema.String,
  document: JsonObject,
  servers: Schema.Array(Schema.String),
  /** What was left out, what the client cannot be told, and what is left to do. */
  notes: Schema.Array(Schema.Struct({ server: Schema.optional(Schema.String), message: Reason })),
})
export type Exported = typeof Exported.Type
