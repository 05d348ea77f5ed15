import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import { JsonObject } from "../../domain/catalog.ts"
import type { EntryConfig } from "../../domain/entry.ts"
import type { PendingApproval } from "../../domain/overview.ts"
import { maskSecrets } from "../../domain/secrets.ts"
import { variablesOf } from "../../domain/variables.ts"
import { digest } from "../digest.ts"
import { format, stateFile } from "../storage/state-file.ts"
import type { Declared } from "./server.ts"

const Approval = Schema.Struct({
  name: Schema.String,
  hash: Schema.String,
  /** The entry as it was approved, masked, to show what a later one changes. */
  shown: JsonObject,
})

export type Approval = typeof Approval.Type

/** By canonical project path, then by layer and name. */
const Approvals = Schema.Record(Schema.String, Schema.Record(Schema.String, Approval))
export type Approvals = typeof Approvals.Type

export type Subject = Pick<Declared, "layer" | "name" | "config">
export const slotOf = ({ layer, name }: Omit<Subject, "config">): string => `${layer.source}/${name}`

function hashOf(config: EntryConfig): string {
  const { disabled, enabled, ...rest } = config
  return digest({ ...rest, disabled: disabled === true, enabled: enabled !== false })
}

/** An approval also covers the same entry switched off, but never the reverse. */
export function isApproved(approvals: Approvals, root: string, entry: Subject): boolean {
  const hash = approvals[root]?.[slotOf(entry)]?.hash
  const { disabled: _disabled, enabled: _enabled, ...switchedOn } = entry.config
  return hash === hashOf(entry.config) || hash === digest({ ...switchedOn, disabled: false, enabled: true })
}

const flatten = (value: JsonObject, prefix = ""): Array<[string, string]> =>
  Object.entries(value).flatMap(([key, child]) =>
    Predicate.isObject(child) ? flatten(child, `${prefix}${key}.`) : [[prefix + key, JSON.stringify(child)]],
  )

export function pendingApproval(entry: Subject, earlier: Approval | undefined): PendingApproval {
  const variables = variablesOf(entry.config)
  if (!earlier) return { variables }
  const before = new Map(flatten(earlier.shown))
  const after = new Map(flatten(maskSecrets(entry.config)))
  const changes = [...new Set([...before.keys(), ...after.keys()])]
    .map((field) => ({ field, before: before.get(field), after: after.get(field) }))
    .filter((change) => change.before !== change.after)
  return { variables, changes }
}

const withProject = (others: Approvals, root: string, held: Approvals[string]): Approvals =>
  Record.isEmptyRecord(held) ? others : { ...others, [root]: held }

const make = Effect.gen(function* () {
  const state = yield* stateFile("trust.json", format(Approvals), {})
  return {
    read: state.read,

    approve: (root: string, entries: ReadonlyArray<Subject>) =>
      state.update((approvals) => {
        const granted = entries.map((entry) => [
          slotOf(entry),
          { name: entry.name, hash: hashOf(entry.config), shown: maskSecrets(entry.config) },
        ])
        return Effect.succeed({ ...approvals, [root]: { ...approvals[root], ...Object.fromEntries(granted) } })
      }),

    /** For an entry that the user has removed. If it comes back with a pull, it needs approval again. */
    forget: (root: string, entry: Omit<Subject, "config">) =>
      state.update(({ [root]: held = {}, ...others }) =>
        Effect.succeed(withProject(others, root, Record.remove(held, slotOf(entry)))),
      ),

    /** All of the project's approvals, unless some are named. Gives the names that lost theirs. */
    revoke: (root: string, names: ReadonlyArray<string> | undefined) =>
      state.modify(({ [root]: held = {}, ...others }) => {
        const revoked = Object.values(held).flatMap(({ name }) => (!names || names.includes(name) ? [name] : []))
        const kept = Record.filter(held, ({ name }) => !revoked.includes(name))
        return Effect.succeed([revoked, withProject(others, root, kept)])
      }),
  }
})

/** Which project entries the user has approved. */
export class TrustStore extends Context.Service<TrustStore, Effect.Success<typeof make>>()("switchboard/TrustStore") {
  static readonly layer = Layer.effect(TrustStore, make)
}
