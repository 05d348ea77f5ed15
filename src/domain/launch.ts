import type { OAuthSettings, StringMap } from "./entry.ts"

// What an entry comes to once its variables are expanded. A launch holds secrets: it is never shown or stored.

export interface ProcessLaunch {
  readonly kind: "process"
  readonly command: string
  readonly args: ReadonlyArray<string>
  /** The entry's own variables, which go on top of the scrubbed environment. */
  readonly env: StringMap
  readonly cwd: string
  /** A user's entry with no `cwd` of its own. It works in a project that nobody has approved, and runs nothing of it. */
  readonly isGuest?: boolean
}

/** A server that we ship and run as a child process: a Python plugin, or search over a folder. */
export interface BundledLaunch {
  readonly kind: "plugin" | "docs"
  readonly folder: string
  /** A hash of a plugin's code, so that an edit restarts it. */
  readonly code?: string
}

/** Literal text, or a placeholder that is filled in for each request. */
export type HeaderPart = string | { readonly fill: "uuid" | "session" }

export interface RemoteLaunch {
  readonly kind: "remote"
  /** Without one, Streamable HTTP is tried, then SSE. */
  readonly type: "http" | "sse" | undefined
  readonly url: string
  readonly headers: Readonly<Record<string, ReadonlyArray<HeaderPart>>>
  readonly oauth: OAuthSettings | false
}

export type Launch = ProcessLaunch | BundledLaunch | RemoteLaunch
