import { type Signal } from "@preact/signals"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import { useLayoutEffect, useState } from "preact/hooks"
import { Action } from "./action.ts"
import type { Call, Failure } from "./api.ts"

export const useAction = <A = unknown>(): Action<A> => useState(() => new Action<A>())[0]

export interface Query<A> {
  /** The last answer, also while a newer one is awaited. */
  readonly value?: A
  readonly failure?: Failure
  readonly reload: () => void
}

/** Asks when the view appears and when an input changes; with `everyMs`, also repeatedly while the tab shows. */
export function useQuery<A>(ask: () => Call<A>, inputs: ReadonlyArray<unknown>, everyMs?: number): Query<A> {
  const [answer, setAnswer] = useState<Omit<Query<A>, "reload">>({})
  const [round, setRound] = useState(0)
  useLayoutEffect(() => {
    const once = Effect.match(ask(), {
      onSuccess: (value) => setAnswer({ value }),
      onFailure: (failure) => setAnswer({ failure }),
    })
    if (everyMs === undefined) return Effect.runCallback(once)
    const whileShown = Effect.suspend(() => (document.hidden ? Effect.void : once))
    return Effect.runCallback(Effect.repeat(whileShown, Schedule.spaced(everyMs)))
  }, [...inputs, round])
  function reload(): void {
    setAnswer(({ value }) => ({ value }))
    setRound((count) => count + 1)
  }
  return { ...answer, reload }
}

export interface Binding<A> {
  readonly value: A
  readonly onChange: (value: A) => void
}

/** The props that tie a field to a signal. */
export const bind = <A>(state: Signal<A>): Binding<A> => ({
  value: state.value,
  onChange: (value) => {
    state.value = value
  },
})

/** One property of a bound value. */
export const part = <A, Key extends keyof A>(whole: Binding<A>, key: Key): Binding<A[Key]> => ({
  value: whole.value[key],
  onChange: (value) => whole.onChange({ ...whole.value, [key]: value }),
})

/** The same as `bind`, for one property of a signal that holds a whole form. */
export const bindKey = <A, Key extends keyof A>(form: Signal<A>, key: Key): Binding<A[Key]> => ({
  value: form.value[key],
  onChange: (value) => part(bind(form), key).onChange(value),
})

let ids = 0

/** Preact's own ids repeat from one root to the next, and a page has several roots. */
export const useUniqueId = (): string => useState(() => `mcp-switchboard-${++ids}`)[0]
