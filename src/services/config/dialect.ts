/** What the same entry means in different clients. Everything else is told from the entry itself. */
export interface Dialect {
  /** The unit of `timeout`. Where it is unknown, a value under 1000 is seconds. */
  readonly timeoutUnit?: "ms" | "s"
  /** `timeout` limits the start as well as a call. */
  readonly timeoutCoversStart?: boolean
  /** What a URL with no type speaks. By default HTTP is tried, then SSE. */
  readonly bareUrl?: "sse"
  /** `$NAME` and `%NAME%` are variables too. */
  readonly shellVariables?: boolean
  /** A variable that is not set reads as empty, and the server starts. */
  readonly optionalVariables?: boolean
  /** The entries of one name in the user's file and the project's are one server. */
  readonly mergesEntries?: boolean
  /** An entry may have options alone, as in the local scope. */
  readonly adjusts?: boolean
}

export const DIALECTS = {
  milliseconds: { timeoutUnit: "ms" },
  seconds: { timeoutUnit: "s" },
  cline: { timeoutUnit: "s", bareUrl: "sse" },
  codex: { mergesEntries: true },
  gemini: { timeoutUnit: "ms", shellVariables: true, optionalVariables: true },
  opencode: { timeoutUnit: "ms", timeoutCoversStart: true, optionalVariables: true, mergesEntries: true },
  vscode: { optionalVariables: true },
} as const satisfies Record<string, Dialect>
