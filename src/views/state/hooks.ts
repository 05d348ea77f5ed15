import { type Signal } from "@preact/signals"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import { useLayoutEffect, useState } from "preact/hooks"
import type { Call, Failure } from "./api.ts"

export interface Action {
  /** Of the last run. */
  readonly failure: Failure | undefined
  /** Runs to its end even if the view goes away, since the host may already be acting on it. */
  readonly run: <A>(call: Call<A>, onSuccess?: (value: A) => void) => Promise<void>
}

export function useAction(): Action {
  const [failure, setFailure] = useState<Failure>()
  return {
    failure,
    run: (call, onSuccess = () => {}) => {
      setFailure(undefined)
      return Effect.runPromise(Effect.match(call, { onSuccess, onFailure: setFailure }))
    },
  }
}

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

/** The same, for one property of a signal that holds a whole form. */
export const bindKey = <A, Key extends keyof A>(form: Signal<A>, key: Key): Binding<A[Key]> => ({
  value: form.value[key],
  onChange: (value) => bind(form).onChange({ ...form.value, [key]: value }),
})

let ids = 0

/** Preact's own ids repeat from one root to the next, and a page has several roots. */
export const useUniqueId = (): string => useState(() => `mcp-switchboard-${++ids}`)[0]
