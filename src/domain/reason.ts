import * as Schema from "effect/Schema"
import { Localized } from "./localized.ts"

/** Why something failed or was refused, in both languages. Code that must tell reasons apart reads `code`. */
export const Reason = Schema.Struct({
  ...Localized.fields,
  /** `<feature>.<name>`, for a reason from a catalogue. */
  code: Schema.optionalKey(Schema.String),
  /** The field of the request or the entry that is at fault, as a path such as `url` or `env.LOG`. */
  field: Schema.optionalKey(Schema.String),
  /** What the user can do about it. */
  next: Schema.optionalKey(Localized),
})
export type Reason = typeof Reason.Type

/** One feature's wording. A service names a reason and gives its values; the catalogue has the words. */
export const catalogue =
  <Values extends Record<string, ReadonlyArray<unknown>>>(
    feature: string,
    wording: { readonly [Name in keyof Values]: (...values: Values[Name]) => Reason },
  ) =>
  <Name extends keyof Values & string>(name: Name, ...values: Values[Name]): Reason => ({
    code: `${feature}.${name}`,
    ...wording[name](...values),
  })
