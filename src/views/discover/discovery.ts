import { type Signal, signal } from "@preact/signals"
import type { Installed, PlanInstall, Release } from "../../domain/install.ts"
import type { ConfigScope, TestResult } from "../../domain/overview.ts"
import type { Found } from "../../domain/registry.ts"
import { Action } from "../state/action.ts"
import type { Failure } from "../state/api.ts"

// What the Discover tab holds. It outlives the tab's views, so that nothing typed or begun is lost to a change of tab.

export interface Search {
  readonly query: string
  readonly limit: number
  /** The rows on the screen. They change only when the user asks, so that none moves under the pointer. */
  readonly shown: Found
  readonly latest: Found
}

export interface InstallFields {
  readonly via?: string
  readonly download?: boolean
  readonly name?: string
  readonly scope: ConfigScope
}

export interface Outcome {
  readonly installed: Installed
  readonly test?: TestResult
  readonly failure?: Failure
}

/** One install, from its form to its test. */
export interface Draft {
  readonly title: string
  readonly from: PlanInstall["from"]
  readonly fields: Signal<InstallFields>
  /** By input. Several values stand on a line each. */
  readonly typed: Signal<Readonly<Record<string, string>>>
  readonly action: Action
  /** Once it is saved. */
  readonly outcome: Signal<Outcome | undefined>
}

export class Discovery {
  readonly query = signal("")
  readonly search = signal<Search>()
  readonly bundle = signal({ file: "", sha256: "" })
  readonly draft = signal<Draft>()
  readonly releases = signal<{ readonly cwd: string; readonly all: ReadonlyArray<Release> }>()
  readonly #typedForUpdates = new Map<string, Draft["typed"]>()
  readonly #drafts = new Map<string, Draft>()
  #focusWanted: string | undefined

  /** Goes on with an earlier form for the same thing, unless that was installed. */
  open(title: string, from: PlanInstall["from"]): void {
    const key = JSON.stringify(from)
    const earlier = this.#drafts.get(key)
    const draft: Draft =
      earlier && !earlier.outcome.value
        ? earlier
        : { title, from, fields: signal({ scope: "user" }), typed: signal({}), action: new Action(), outcome: signal() }
    this.#drafts.set(key, draft)
    this.#focusWanted = "heading"
    this.draft.value = draft
  }

  close(): void {
    const { from } = this.draft.value ?? {}
    this.#focusWanted = from && "listing" in from ? from.listing : "search"
    this.draft.value = undefined
  }

  typedForUpdate(server: string): Draft["typed"] {
    const typed = this.#typedForUpdates.get(server) ?? signal({})
    this.#typedForUpdates.set(server, typed)
    return typed
  }

  /** Moves the focus to where the user has just gone, and leaves it alone when the tab merely shows again. */
  placeFocus(within: HTMLElement | null): void {
    const place = this.#focusWanted && within?.querySelector(`[data-place="${CSS.escape(this.#focusWanted)}"]`)
    const target = place && (place.querySelector("button, input") ?? place)
    this.#focusWanted = undefined
    if (target instanceof HTMLElement) target.focus()
  }
}
