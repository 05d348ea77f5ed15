import * as Effect from "effect/Effect"
import { NotFound } from "../domain/errors.ts"
import { validName } from "../domain/names.ts"
import type { ServerView } from "../domain/overview.ts"
import type { Destination, ServerRef } from "../domain/requests.ts"
import type { Management } from "../services/management/management.ts"

/** `--scope` and `--format`, as they narrow where a command looks. */
type Origin = Pick<Destination, "scope" | "format">

export const isFrom =
  ({ scope, format }: Origin) =>
  (server: ServerView): boolean =>
    (!scope || server.scope === scope) && (!format || server.file.endsWith(`.${format}`))

export const serverRef = Effect.fnUntraced(function* (
  management: Management["Service"],
  { name, scope, format }: Origin & { readonly name: string },
): Effect.fn.Return<ServerRef, NotFound> {
  if (!format) return { name, scope }
  const { servers } = yield* management.inspection.overview({})
  const entries = servers.filter(isFrom({ scope, format })).filter((server) => server.name === validName(name))
  const found = entries.find(({ ownsName }) => ownsName) ?? entries[0]
  return found ? { name, file: found.file } : yield* new NotFound({ kind: "server", wanted: name, suggestions: [] })
})
