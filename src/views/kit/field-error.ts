import { createContext } from "preact"
import { useContext, useLayoutEffect } from "preact/hooks"
import type { Explanation } from "../../domain/explain.ts"

/** A form's failure that is about one of its fields. */
export interface FieldError extends Explanation {
  /** A path, such as `url` or `env.LOG`. */
  readonly field: string
  /** Is new with each failure. */
  readonly failure: object
  /** Tells the form that a field shows it. */
  readonly claim: () => void
}

/** Absent outside a form. */
export const FormContext = createContext<{ readonly error?: FieldError | undefined } | undefined>(undefined)

const isWithin = (path: string, name: string): boolean =>
  path === name || path.startsWith(`${name}.`) || path.startsWith(`${name}[`)

/** The error for the field of these names, which then comes into view and gets the focus. `id` is its element's. */
export function useFieldError(id: string, names: string | ReadonlyArray<string>): FieldError | undefined {
  const { error } = useContext(FormContext) ?? {}
  const own = error && [names].flat().some((name) => isWithin(error.field, name)) ? error : undefined
  useLayoutEffect(() => {
    if (!own) return
    own.claim()
    const element = document.getElementById(id)
    element?.closest("details")?.setAttribute("open", "")
    ;(element?.querySelector<HTMLElement>(".input") ?? element)?.focus()
  }, [own?.failure])
  return own
}
