import { signal } from "@preact/signals"
import type { ServerView } from "../../domain/overview.ts"

type Saved = Pick<ServerView, "name" | "file">

export interface Filter {
  readonly query: string
  readonly state?: ServerView["state"] | undefined
}

export const serverFilter = signal<Filter>({ query: "" })

/** The server that was just saved, until the list has shown it. */
export const toReveal = signal<Saved>()

/** Has the list turn and scroll to a server, as soon as both are there. */
export function reveal({ name, file }: Saved): void {
  serverFilter.value = { query: "" }
  toReveal.value = { name, file }
}
