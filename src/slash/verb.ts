import type * as Effect from "effect/Effect"
import type { ActionError } from "../domain/errors.ts"
import type { Localized } from "../domain/localized.ts"
import type { Management } from "../services/management/management.ts"

export interface Invocation {
  readonly management: Management["Service"]
  readonly cwd: string | undefined
  /** The word after the verb. It is empty only if the verb can do without. */
  readonly name: string
  readonly rest: ReadonlyArray<string>
}

export interface Outcome {
  readonly text: Localized
  readonly hasFailed?: boolean
  /** To send to the model. */
  readonly prompt?: string
}

/** What `/mcp <verb>` does. */
export type Run = (invocation: Invocation) => Effect.Effect<Outcome, ActionError>

export const linesOf = (lines: ReadonlyArray<Localized | string>, ifNone?: Localized): Localized => {
  if (ifNone && lines.length === 0) return ifNone
  const inLanguage = (locale: keyof Localized): string =>
    lines.map((line) => (typeof line === "string" ? line : line[locale])).join("\n")
  return { en: inLanguage("en"), zh: inLanguage("zh") }
}
