import * as Result from "effect/Result"
import type { EntryConfig } from "./entry.ts"
import { invalid, type InvalidInput } from "./errors.ts"
import { secretReason } from "./reasons/secret.ts"
import type { Marks } from "./requests.ts"
import { labelled } from "./secret-fields.ts"
import { picks } from "./secrets.ts"
import { fieldsIn, hasPlaceholder } from "./variables.ts"

/** The literal values that a selector picks; undefined if it picks nothing. */
export function valuesPicked(config: EntryConfig, selector: string): ReadonlyArray<string> | undefined {
  const fields = fieldsIn(config)
  const picked = fields.filter(({ text, field }) => picks(selector, text, field))
  if (picked.length === 0)
    return selector !== "" && fields.some(({ text }) => text.includes(selector)) ? [selector] : undefined
  return picked
    .map(({ text, field }) => text.slice(labelled(text, field).label.length))
    .filter((value) => value !== "" && !hasPlaceholder(value))
}

export interface Marked<C> {
  readonly config: C
  /** The values to vault, whatever they look like. */
  readonly secrets: ReadonlyArray<string>
}

/** A mark that picks nothing is refused, since the value that it was meant for would be misplaced. */
export function applyMarks<C extends EntryConfig>(
  config: C,
  { secret = [], plain = [] }: Marks,
): Result.Result<Marked<C>, InvalidInput> {
  const lost = [...secret, ...plain].findIndex((selector) => !valuesPicked(config, selector))
  if (lost >= 0)
    return Result.fail(invalid(secretReason("markPicksNothing", lost < secret.length ? "secret" : "plain")))
  const secrets = secret.flatMap((selector) => valuesPicked(config, selector) ?? [])
  const picksSecret = (selector: string): boolean =>
    valuesPicked(config, selector)?.some((value) => secrets.includes(value)) === true
  if (plain.some(picksSecret)) return Result.fail(invalid(secretReason("markedBothWays")))
  const notSecret = [...new Set([...(config.notSecret ?? []).filter((selector) => !picksSecret(selector)), ...plain])]
  const marked: C & { notSecret?: ReadonlyArray<string> } = { ...config, notSecret }
  if (notSecret.length === 0) delete marked.notSecret
  return Result.succeed({ config: marked, secrets })
}
