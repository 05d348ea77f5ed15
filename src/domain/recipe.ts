import * as Schema from "effect/Schema"
import { Strings } from "./entry.ts"

// A recipe is an entry with blanks in it. Listings and bundles are both read into one.

const optional = Schema.optional

/** Something that the user is asked for. */
export const Input = Schema.Struct({
  name: Schema.String,
  description: optional(Schema.String),
  format: Schema.Literals(["string", "number", "boolean", "path"]),
  required: Schema.Boolean,
  secret: Schema.Boolean,
  /** It takes several values. */
  repeated: Schema.Boolean,
  default: Strings,
  choices: optional(Strings),
  example: optional(Schema.String),
  min: optional(Schema.Finite),
  max: optional(Schema.Finite),
})
export type Input = typeof Input.Type

const Template = Schema.Array(Schema.Union([Schema.String, Schema.Struct({ input: Schema.String })]))
export type Template = typeof Template.Type
const Templates = Schema.Record(Schema.String, Template)
export type Templates = typeof Templates.Type

/** Words of a command line that stand together, once for each value of their inputs. */
const Argument = Schema.Struct({
  words: Schema.Array(Template),
  /** They are left out unless this has a value too. */
  needs: optional(Template),
  /** They are left out unless this input is `true`. */
  onlyIf: optional(Schema.String),
  /** The words to use if they are left out. */
  otherwise: optional(Strings),
})
export type Argument = typeof Argument.Type

export const Recipe = Schema.Struct({
  inputs: Schema.Array(Input),
  target: Schema.Union([
    Schema.Struct({
      command: Schema.String,
      args: Schema.Array(Argument),
      env: Templates,
      cwd: optional(Schema.String),
    }),
    Schema.Struct({ type: Schema.Literals(["http", "sse"]), url: Template, headers: Templates }),
  ]),
  description: Schema.String,
  /** The text in the entry that fixes the version: a package with its version, or a bundle's folder. */
  pin: optional(Schema.String),
})
export type Recipe = typeof Recipe.Type

/** What was given for the inputs, by name. */
export const Typed = Schema.Record(Schema.String, Schema.Union([Schema.String, Strings]))
export type Typed = typeof Typed.Type
