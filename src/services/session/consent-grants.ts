import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { format, stateFile } from "../storage/state-file.ts"

/** The host does not say when a conversation is over for good. */
const LIFETIME_MS = Duration.toMillis("7 days")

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

const make = Effect.gen(function* () {
  const state = yield* stateFile("grants.json", format(Schema.Array(ConversationGrant)), [])
  const unexpired = (grants: ReadonlyArray<ConversationGrant>) =>
    Effect.map(Clock.currentTimeMillis, (now) => grants.filter(({ at }) => now - at < LIFETIME_MS))

  return {
    all: Effect.flatMap(state.read, unexpired),

    /** Replaces the conversation's earlier grant for that entry. */
    add: Effect.fnUntraced(function* (grant: Omit<ConversationGrant, "at">) {
      const at = yield* Clock.currentTimeMillis
      const isOther = ({ conversation, entry }: ConversationGrant): boolean =>
        conversation !== grant.conversation || entry !== grant.entry
      yield* state.update((grants) =>
        Effect.map(unexpired(grants), (kept) => [...kept.filter(isOther), { ...grant, at }]),
      )
    }),

    remove: (isRevoked: (grant: ConversationGrant) => boolean) =>
      state.update((grants) =>
        Effect.succeed(grants.some(isRevoked) ? grants.filter((grant) => !isRevoked(grant)) : grants),
      ),
  }
})

/** The answers "this server in this conversation". They are on disk, so that any process can list and revoke them. */
export class ConversationGrants extends Context.Service<ConversationGrants, Effect.Success<typeof make>>()(
  "switchboard/ConversationGrants",
) {
  static readonly layer = Layer.effect(ConversationGrants, make)
}
