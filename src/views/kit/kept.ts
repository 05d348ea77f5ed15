import { type Signal, signal } from "@preact/signals"

export interface Kept<A> extends Signal<A> {
  /** Whoever next asks for its key starts afresh. */
  readonly forget: () => void
}

/**
 * Holds what the user has typed outside the views, which go with every change of tab, filter or page, and when
 * Settings closes. It lasts until it is forgotten or the page is reloaded, and is never stored.
 */
export function keeper<A>(): (key: ReadonlyArray<unknown>, initial: () => A) => Kept<A> {
  const held = new Map<string, Kept<A>>()
  return (key, initial) => {
    const id = JSON.stringify(key)
    const kept = held.get(id) ?? Object.assign(signal(initial()), { forget: () => void held.delete(id) })
    held.set(id, kept)
    return kept
  }
}

const texts = keeper<string>()

export const keptText = (...key: ReadonlyArray<unknown>): Kept<string> => texts(key, () => "")
