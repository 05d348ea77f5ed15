import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import { type Entry, type EntryConfig, transportOf } from "../../domain/entry.ts"
import { AlreadyExists, invalid } from "../../domain/errors.ts"
import { keepingName, nameKey, validName } from "../../domain/names.ts"
import { entryReason } from "../../domain/reasons/entry.ts"
import { renameReason } from "../../domain/reasons/rename.ts"
import { ownGlobs } from "../config/globs.ts"
import { isForOneProject } from "../desired/layers.ts"
import { everyLocalLayer, readLayer } from "../desired/other-layers.ts"
import { Resolver } from "../desired/resolver.ts"
import { declare, reviewKeyOf, type Server } from "../desired/server.ts"
import { TrustStore } from "../desired/trust-store.ts"
import type { Snapshot } from "../projects/snapshot.ts"
import { takenNames } from "../projects/taken-names.ts"
import { AcceptedStore } from "../review/accepted-store.ts"
import { loginKey, Vault } from "../secrets/vault.ts"

// Besides the entry, what hangs on a server's name: rules over full tool names, masks and adjustments in projects, its
// login, and the tools that the user has accepted.

/** Refuses a name that another entry has, and a change of name that would lift a mask. */
export const checkNewName = Effect.fnUntraced(function* (snapshot: Snapshot, server: Server, typed: string) {
  if (!typed.trim()) return yield* invalid(renameReason("blank"))
  const clash = (yield* takenNames(snapshot, server.layer))({ name: validName(typed), config: {} })
  if (clash) return yield* new AlreadyExists({ taken: clash.taken, where: clash.where })
  const alike = snapshot.servers.find(
    (other) => other.server.id !== server.id && nameKey(other.server.name) === nameKey(validName(typed)),
  )
  if (alike) return yield* new AlreadyExists({ taken: alike.server.name, where: alike.server.layer.file })

  const locals = isForOneProject(server.layer) ? [] : yield* Effect.forEach(yield* everyLocalLayer, readLayer)
  const adjusts = ({ name, config }: Entry): boolean =>
    nameKey(name) === nameKey(server.name) && transportOf(config) === "none"
  const adjusting = new Set([
    ...locals.flatMap(({ entries, layer }) => (entries.some(adjusts) ? [layer.file] : [])),
    ...(server.adjustment ? [server.adjustment.file] : []),
  ])
  if (adjusting.size > 0) return yield* invalid(entryReason("adjustedIn", server.name, [...adjusting]))

  // A project's mask is among its approvals, which is how those of other projects are known.
  const approvals = server.layer.scope === "project" ? {} : yield* (yield* TrustStore).read
  const masking = Record.filter(approvals, (granted) =>
    Object.values(granted).some((each) => each.name === server.name && each.shown["disabled"] === true),
  )
  const { shadowedBy } = server
  const places = shadowedBy?.config.disabled ? [shadowedBy.layer.file] : Object.keys(masking)
  if (places.length > 0) return yield* invalid(renameReason("switchedOffIn", server.name, places))
})

/** The entry for its new name. A rule over full tool names would stop matching, so it gets the tools' own names. */
export const underNewName = Effect.fnUntraced(function* <C extends EntryConfig>(config: C, from: string, to: string) {
  const { tools, subagents, description } = config
  const globs = [...Object.values(tools ?? {}), typeof subagents === "object" ? subagents : []].flat()
  const hashed = globs.find((glob) => /^mcp__.*_[\da-f]{12}$/.test(glob))
  if (hashed) return yield* invalid(renameReason("hashedRule", hashed))
  const own = (list: ReadonlyArray<string> = []): ReadonlyArray<string> => list.flatMap((glob) => ownGlobs(from, glob))
  const isOldName = description !== undefined && description !== from && validName(description) === from
  return keepingName(to, {
    ...config,
    ...(isOldName && { description: to }),
    ...(tools && { tools: Object.fromEntries(Object.entries(tools).map(([rule, list]) => [rule, own(list)])) }),
    ...(typeof subagents === "object" && { subagents: own(subagents) }),
  })
})

/** To run before the file is saved, or the first listing under the new name would count as accepted. */
export const keepAcceptedTools = (server: Server, to: string) =>
  AcceptedStore.use(({ copy }) =>
    copy(reviewKeyOf(server), reviewKeyOf(declare(server.layer, { ...server, name: to }))),
  )

/** An entry whose variables cannot be expanded has no address, and so no login that could be found. */
const addressOf = (server: Server, root: string) =>
  Resolver.use(({ resolve }) => resolve(server, root)).pipe(
    Effect.map(({ launch }) => (launch.kind === "remote" ? launch.url : undefined)),
    Effect.orElseSucceed(() => undefined),
  )

/**
 * Gives the step that moves a server's login to its new name, once the file is saved. It is moved and not copied,
 * because a refresh token may be used only once. It stays with its address, so a changed URL never receives it.
 */
export const planLoginMove = Effect.fnUntraced(function* (server: Server, to: string, root: string) {
  const vault = yield* Vault
  const url = "url" in server.config ? yield* addressOf(server, root) : undefined
  if (!url) return Effect.void
  const [oldKey, newKey] = [loginKey(server.name, url), loginKey(to, url)]
  const { logins } = yield* vault.read
  if (logins[newKey]?.["tokens"]) return yield* invalid(renameReason("loginInTheWay", to))
  if (!logins[oldKey]) return Effect.void
  return vault.update(({ logins: { [oldKey]: login, ...others }, ...rest }) =>
    Effect.succeed({ ...rest, logins: login ? { ...others, [newKey]: login } : others }),
  )
})
