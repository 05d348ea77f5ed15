import type { NonEmptyReadonlyArray } from "effect/Array"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import { JsonObject } from "../../domain/catalog.ts"
import { EntryConfig, isEnabled, StringMap, switchedOn } from "../../domain/entry.ts"
import type { PendingApproval } from "../../domain/overview.ts"
import { MASK, maskSecrets } from "../../domain/secrets.ts"
import { variablesOf } from "../../domain/variables.ts"
import { digest } from "../digest.ts"
import { Files } from "../ports/files.ts"
import { Redactor } from "../secrets/redactor.ts"
import { format, stateFile } from "../storage/state-file.ts"
import { repositoryOf } from "./repository.ts"
import type { Declared } from "./server.ts"

const Approval = Schema.Struct({
  name: Schema.String,
  hash: Schema.String,
  /** The entry as it was approved, masked, to show what a later one changes. */
  shown: JsonObject,
  /** Format 2. The repository of the worktree in which it was given. */
  repository: Schema.optionalKey(Schema.String),
  /** Format 2. See `maskedFields`. */
  masked: Schema.optionalKey(StringMap),
})
export type Approval = typeof Approval.Type

/** By canonical project path, then by layer and name. */
const Approvals = Schema.Record(Schema.String, Schema.Record(Schema.String, Approval))
export type Approvals = typeof Approvals.Type

/** Where an approval is given. It holds in every worktree of the repository. */
export interface TrustedPlace {
  readonly root: string
  readonly repository: string
}

const holdsIn = ({ root, repository }: TrustedPlace, givenIn: string, approval: Approval): boolean =>
  givenIn === root || (approval.repository ?? givenIn) === repository

/** By slot, the project's own first. Worktrees on different branches may each have approved another version. */
export type Granted = ReadonlyMap<string, NonEmptyReadonlyArray<Approval>>

export function grantedIn(approvals: Approvals, place: TrustedPlace): Granted {
  const granted = new Map<string, NonEmptyReadonlyArray<Approval>>()
  for (const [givenIn, held] of Object.entries(approvals)) {
    for (const [slot, approval] of Object.entries(held)) {
      if (!holdsIn(place, givenIn, approval)) continue
      const others = granted.get(slot)
      granted.set(slot, others && givenIn !== place.root ? [...others, approval] : [approval, ...(others ?? [])])
    }
  }
  return granted
}

export type Subject = Pick<Declared, "layer" | "name" | "config">
export const slotOf = ({ layer, name }: Omit<Subject, "config">): string => `${layer.source}/${name}`

/** What is approved is the entry as its file has it. One that the local scope switches on is approved as on. */
export const subjectOf = ({ layer, name, config, written }: Declared): Subject => ({
  layer,
  name,
  config: isEnabled(config) && !isEnabled(written) ? switchedOn(written) : written,
})

function hashOf(config: EntryConfig): string {
  const { disabled, enabled, ...rest } = config
  return digest({ ...rest, disabled: disabled === true, enabled: enabled !== false })
}

/** An approval also covers the same entry switched off, but never the reverse. */
export const isApproved = (granted: Granted, entry: Subject): boolean =>
  granted
    .get(slotOf(entry))
    ?.some(({ hash }) => hash === hashOf(entry.config) || hash === hashOf(switchedOn(entry.config))) === true

const flatten = (value: JsonObject, prefix = ""): Array<[string, string]> =>
  Object.entries(value).flatMap(([key, child]) =>
    Predicate.isObject(child) ? flatten(child, `${prefix}${key}.`) : [[prefix + key, JSON.stringify(child)]],
  )

/** A hash of each field that is masked, which says that it changed and not to what. */
function maskedFields(config: EntryConfig, inVault: ReadonlyArray<string>): StringMap {
  const shown = new Map(flatten(maskSecrets(config, inVault)))
  return Object.fromEntries(
    flatten(config).flatMap(([field, value]) => (shown.get(field) === value ? [] : [[field, digest([field, value])]])),
  )
}

const isEntry = Schema.is(EntryConfig)

export function pendingApproval(
  { config }: Subject,
  earlier: Approval | undefined,
  inVault: ReadonlyArray<string>,
): PendingApproval {
  const variables = variablesOf(config)
  if (!earlier) return { variables }
  // More may count as a secret now than when it was approved.
  const before = new Map(flatten(isEntry(earlier.shown) ? maskSecrets(earlier.shown, inVault) : earlier.shown))
  const after = new Map(flatten(maskSecrets(config, inVault)))
  const fields = [...new Set([...before.keys(), ...after.keys()])].map((field) => ({
    field,
    before: before.get(field),
    after: after.get(field),
  }))
  const visible = fields.filter((change) => change.before !== change.after)

  const now = maskedFields(config, inVault)
  const wasOpen = flatten(earlier.shown).filter(([, value]) => !value.includes(MASK))
  const then = {
    ...Object.fromEntries(wasOpen.map(([field, value]) => [field, digest([field, value])])),
    ...earlier.masked,
  }
  const alike = fields.filter(
    (change) => change.before === change.after && now[change.field] && now[change.field] !== then[change.field],
  )
  const changed = alike.filter(({ field }) => then[field])
  // An approval of format 1 has no such hashes. If nothing else differs, one of its masked fields does.
  const unknown = visible.length + changed.length === 0 && earlier.hash !== hashOf(config) ? alike : []
  return {
    variables,
    changes: [
      ...visible,
      ...changed.map((change) => ({ ...change, masked: "changed" as const })),
      ...unknown.map((change) => ({
        ...change,
        masked: unknown.length === 1 ? ("changed" as const) : ("perhaps" as const),
      })),
    ],
  }
}

/** Gives the approvals that `drops` picks, and the rest. */
function dropping(approvals: Approvals, drops: (root: string, slot: string, approval: Approval) => boolean) {
  const dropped = Object.entries(approvals).flatMap(([root, held]) =>
    Object.entries(held).flatMap(([slot, approval]) => (drops(root, slot, approval) ? [approval] : [])),
  )
  const kept = Record.map(approvals, (held) => Record.filter(held, (approval) => !dropped.includes(approval)))
  return [dropped, dropped.length > 0 ? Record.filter(kept, (held) => !Record.isEmptyRecord(held)) : approvals] as const
}

const versionOf = (approvals: Approvals): number =>
  Object.values(approvals).some((held) => Object.values(held).some(({ repository, masked }) => repository ?? masked))
    ? 2
    : 1

const make = Effect.gen(function* () {
  const files = yield* Files
  const { vaulted } = yield* Redactor
  const state = yield* stateFile("trust.json", format(Approvals, versionOf), {})
  const placeOf = (root: string): Effect.Effect<TrustedPlace> =>
    Effect.map(repositoryOf(files, root), (repository) => ({ root, repository }))
  return {
    read: state.read,

    grantedIn: (root: string) => Effect.zipWith(state.read, placeOf(root), grantedIn),

    approve: Effect.fnUntraced(function* (root: string, entries: ReadonlyArray<Subject>) {
      const { repository } = yield* placeOf(root)
      const granted = entries.map(({ layer, name, config }) => {
        const masked = maskedFields(config, vaulted())
        const approval: Approval = {
          name,
          hash: hashOf(config),
          shown: maskSecrets(config, vaulted()),
          ...(repository !== root && { repository }),
          ...(!Record.isEmptyRecord(masked) && { masked }),
        }
        return [slotOf({ layer, name }), approval]
      })
      yield* state.update((approvals) =>
        Effect.succeed({ ...approvals, [root]: { ...approvals[root], ...Object.fromEntries(granted) } }),
      )
    }),

    /** For an entry that the user has removed. If it comes back with a pull, it needs approval again. */
    forget: (root: string, entry: Omit<Subject, "config">) =>
      state.modify((approvals) =>
        Effect.succeed(dropping(approvals, (givenIn, slot) => givenIn === root && slot === slotOf(entry))),
      ),

    /** All that hold in the project, unless some are named. Gives the names that lost theirs. */
    revoke: Effect.fnUntraced(function* (root: string, names: ReadonlyArray<string> | undefined) {
      const place = yield* placeOf(root)
      const revoked = yield* state.modify((approvals) =>
        Effect.succeed(
          dropping(
            approvals,
            (givenIn, _slot, approval) => holdsIn(place, givenIn, approval) && (names?.includes(approval.name) ?? true),
          ),
        ),
      )
      return revoked.map(({ name }) => name)
    }),
  }
})

/** Which project entries the user has approved. */
export class TrustStore extends Context.Service<TrustStore, Effect.Success<typeof make>>()("switchboard/TrustStore") {
  static readonly layer = Layer.effect(TrustStore, make)
}
