import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import type { ApprovalRule } from "../../domain/consent.ts"
import { explain } from "../../domain/explain.ts"
import { nameKey } from "../../domain/names.ts"
import { Incidents } from "../background/incidents.ts"
import { matcherOf, type ServerTool } from "../catalog/server-tools.ts"
import type { Declared } from "../desired/server.ts"
import { targetKeyOf } from "../desired/shadowing.ts"
import { digest } from "../digest.ts"
import { format, stateFile } from "../storage/state-file.ts"

/** The host does not say when a conversation is over for good. */
const LIFETIME_MS = Duration.toMillis("7 days")

const INCIDENT = "grants"

/** The answer "this server in this conversation". */
const ConversationGrant = Schema.Struct({
  conversation: Schema.String,
  /** The id of the server's entry. */
  entry: Schema.String,
  /** The grant holds only while the server resolves to this: see `destinationOf`. */
  destination: Schema.String,
  /** It was given in read-only mode. One from before the user chose that mode does not hold there. */
  coversReadOnlyMode: Schema.Boolean,
  at: Schema.Finite,
})
export type ConversationGrant = typeof ConversationGrant.Type

const Stored = Schema.Struct({
  conversations: Schema.Array(ConversationGrant),
  /**
   * The local scope adjusts whichever entry has a name, and on another branch that may be the user's own production
   * server. So each glob that we add to a `tools.approve` there is listed here, with the targets that it was given for.
   */
  localTargets: Schema.Record(Schema.String, Schema.Array(Schema.String)),
})
type Stored = typeof Stored.Type

const keyOf = (localFile: string, { name }: Declared, glob: string): string => digest([localFile, nameKey(name), glob])
const targetOf = ({ layer, written }: Declared): string => digest([layer.source, targetKeyOf(written)])

const make = Effect.gen(function* () {
  const incidents = yield* Incidents
  const state = yield* stateFile<Stored>("grants.json", format(Stored), { conversations: [], localTargets: {} })
  /** Grants that cannot be read allow nothing. */
  const stored = state.read.pipe(
    Effect.tap(() => incidents.resolve(INCIDENT)),
    Effect.catch((error) => Effect.as(incidents.report(INCIDENT, explain(error).cause), undefined)),
  )
  const unexpired = (grants: ReadonlyArray<ConversationGrant> = []) =>
    Effect.map(Clock.currentTimeMillis, (now) => grants.filter(({ at }) => now - at < LIFETIME_MS))

  /** The server's `tools.approve`, without what was granted for another target. */
  const approvedOf = Effect.fnUntraced(function* (server: Declared) {
    const { config, written, adjustment } = server
    const all = config.tools?.approve ?? []
    if (!adjustment?.options.tools?.approve) return all
    const known = (yield* stored)?.localTargets
    const holds = (glob: string): boolean =>
      known !== undefined && (known[keyOf(adjustment.file, server, glob)]?.includes(targetOf(server)) ?? true)
    return all.filter((glob) => written.tools?.approve?.includes(glob) || holds(glob))
  })

  return {
    conversations: Effect.flatMap(stored, (all) => unexpired(all?.conversations)),
    approvedOf,

    /** Gives each tool's rule, as it holds for the server's present target. */
    rulesOf: (server: Declared): Effect.Effect<(serverTool: ServerTool) => ApprovalRule | undefined> =>
      Effect.map(approvedOf(server), (globs) => {
        const covers = globs.length === (server.config.tools?.approve?.length ?? 0) ? () => true : matcherOf(globs)
        return ({ tool, publicName, rule }) => (rule === "approve" && !covers(tool.name, publicName) ? undefined : rule)
      }),

    /** Replaces the conversation's earlier grant for that entry. */
    add: (grant: Omit<ConversationGrant, "at">) =>
      state.update(
        Effect.fnUntraced(function* (before) {
          const others = (yield* unexpired(before.conversations)).filter(
            ({ conversation, entry }) => conversation !== grant.conversation || entry !== grant.entry,
          )
          return { ...before, conversations: [...others, { ...grant, at: yield* Clock.currentTimeMillis }] }
        }),
      ),

    remove: (isRevoked: (grant: ConversationGrant) => boolean) =>
      state.update((before) => {
        const conversations = before.conversations.filter((grant) => !isRevoked(grant))
        return Effect.succeed(
          conversations.length < before.conversations.length ? { ...before, conversations } : before,
        )
      }),

    /** Notes that these globs of the local scope are for the server's present target. One that is new there starts afresh. */
    bind: (localFile: string, server: Declared, globs: ReadonlyArray<string>) =>
      state.update((before) => {
        const bound = globs.map((glob) => {
          const key = keyOf(localFile, server, glob)
          const earlier = server.adjustment?.options.tools?.approve?.includes(glob)
            ? before.localTargets[key]
            : undefined
          return [key, [...new Set([...(earlier ?? []), targetOf(server)])]] as const
        })
        return Effect.succeed({ ...before, localTargets: { ...before.localTargets, ...Object.fromEntries(bound) } })
      }),
  }
})

/** What config files do not say of the user's grants. It is on disk, so that any process can list and revoke them. */
export class GrantStore extends Context.Service<GrantStore, Effect.Success<typeof make>>()("switchboard/GrantStore") {
  static readonly layer = Layer.effect(GrantStore, make)
}
