import { Exited, RunsOnlyOnce, type ServerError } from "../../domain/errors.ts"
import { conflictAdvice } from "../../domain/reasons/conflict.ts"
import type { UpstreamSpec } from "../desired/server.ts"

/** How programs say that a port, a profile or a database is another process's. */
const TAKEN =
  /EADDRINUSE|already (?:in use|running|locked|allocated)|port \S+ is in use|only one usage of each socket|(?:is|file|already) locked|(?:acquire|obtain|set|get) (?:an? |the )?(?:\w+ )?lock|lock ?file|another (?:instance|process)|(?:端口|地址).{0,12}(?:占用|使用)/i

/** The line in which a server says that something it needs is taken. */
export const conflictIn = (text: string): string | undefined => text.split("\n").find((line) => TAKEN.test(line))

export const conflictOf = (error: ServerError): string | undefined =>
  conflictIn(error._tag === "Exited" ? error.lastLines.join("\n") : "detail" in error ? error.detail : "")

/** Another instance of the entry holds what this one needs. With `share: "all"` there are two only if their settings differ. */
export const heldBySibling = ({ server, share }: UpstreamSpec, detail: string): RunsOnlyOnce =>
  new RunsOnlyOnce({ server, detail, advice: conflictAdvice(share === "all" ? "sharedSibling" : "sibling") })

/** No instance of this process holds it. A host's may, if this is a command. */
export function heldElsewhere(error: ServerError): ServerError {
  if (error._tag !== "Exited") return error
  const { code, signal, lastLines } = error
  return new Exited({ code, signal, lastLines, advice: conflictAdvice("unknown") })
}
