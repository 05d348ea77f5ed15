import type { ServerError } from "./errors.ts"

/** How programs say that a port, a profile or a database is another process's. */
const TAKEN =
  /EADDRINUSE|already (?:in use|running|locked|allocated)|port \S+ is in use|only one usage of each socket|(?:is|file|already) locked|(?:acquire|obtain|set|get) (?:an? |the )?(?:\w+ )?lock|lock ?file|another (?:instance|process)|(?:端口|地址).{0,12}(?:占用|使用)/i

/** The line in which a server says that something it needs is taken. */
export const conflictIn = (text: string): string | undefined => text.split("\n").find((line) => TAKEN.test(line))

export const conflictOf = (error: ServerError): string | undefined =>
  conflictIn(error._tag === "Exited" ? error.lastLines.join("\n") : "detail" in error ? error.detail : "")
