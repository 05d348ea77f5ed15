import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import { AlreadyExists, invalid, NotFound } from "../../domain/errors.ts"
import type { StoredSecret } from "../../domain/secret-views.ts"
import { secretReason } from "../../domain/reasons/secret.ts"
import type { InProject, RemoveUnused, SecretRef, SetSecret } from "../../domain/requests.ts"
import { isVariableName, variablesOf } from "../../domain/variables.ts"
import { speaksForProject } from "../desired/layers.ts"
import { repositoryOf } from "../desired/repository.ts"
import { Files } from "../ports/files.ts"
import { snapshotOf } from "../projects/lookup.ts"
import { Projects } from "../projects/projects.ts"
import { suggest } from "../search/suggest.ts"
import { type Contents, everySecret, type Owner, secretsOf, Vault, withSecrets } from "../secrets/vault.ts"
import { findUnused } from "./unused-secrets.ts"

const projectOf = Effect.fnUntraced(function* ({ cwd }: InProject) {
  return yield* repositoryOf(yield* Files, yield* (yield* Projects).rootOf(cwd))
})

const has = (contents: Contents, owner: Owner, name: string): boolean => Object.hasOwn(secretsOf(contents, owner), name)

const stored = (name: string, project: Owner): StoredSecret =>
  project ? { name, scope: "project", project } : { name, scope: "user" }

/** The names that an entry of this project can read: its own secrets and the user's. */
export const secrets = Effect.fnUntraced(function* (request: InProject = {}) {
  const contents = yield* (yield* Vault).read
  return Object.keys({ ...contents.secrets, ...secretsOf(contents, yield* projectOf(request)) }).sort()
})

/** The user's and every project's. */
export const storedSecrets = () =>
  Effect.map(
    Vault.use(({ read }) => read),
    (contents) =>
      everySecret(contents)
        .map(({ name, owner }) => stored(name, owner))
        .sort((a, b) => a.name.localeCompare(b.name)),
  )

export const setSecret = Effect.fnUntraced(function* ({ name: typed, value, scope, replace = true, cwd }: SetSecret) {
  const [name, secret] = [typed.trim(), value.trim()]
  if (!/^[\p{L}\d_][\p{L}\d_. -]{0,127}$/u.test(name)) return yield* invalid(secretReason("badName"))
  if (secret === "") return yield* invalid(secretReason("emptyValue"))
  const project = yield* projectOf({ cwd })
  const { servers } = yield* snapshotOf({ cwd })
  const readers = servers.map(({ server }) => server).filter(({ config }) => variablesOf(config).includes(name))
  const isNeededHere = readers.some(
    ({ layer, shadowedBy }) => speaksForProject(layer) && layer.scope !== "user" && !shadowedBy,
  )

  return yield* (yield* Vault).modify(
    Effect.fnUntraced(function* (contents) {
      const isProjects = scope ? scope === "project" : isNeededHere || has(contents, project, name)
      const owner = isProjects ? project : undefined
      const exists = has(contents, owner, name)
      // Any other name is for an `${input:id}` of another client's.
      if (!isVariableName(name) && !exists && readers.length === 0) return yield* invalid(secretReason("badName"))
      if (exists && !replace) return yield* new AlreadyExists({ taken: name, where: owner ?? (yield* Vault).file })
      return [
        stored(name, owner),
        withSecrets(contents, owner, { ...secretsOf(contents, owner), [name]: secret }),
      ] as const
    }),
  )
})

/** The project's if it has one of that name, else the user's. */
export const removeSecret = Effect.fnUntraced(function* ({ name, scope, cwd }: SecretRef) {
  const project = yield* projectOf({ cwd })
  return yield* (yield* Vault).modify(
    Effect.fnUntraced(function* (contents) {
      const owner = (scope ? scope === "project" : has(contents, project, name)) ? project : undefined
      const own = secretsOf(contents, owner)
      if (has(contents, owner, name))
        return [stored(name, owner), withSecrets(contents, owner, Record.remove(own, name))] as const
      return yield* new NotFound({ kind: "secret", wanted: name, suggestions: suggest(name, Object.keys(own)) })
    }),
  )
})

export const unused = (request: InProject) => findUnused(request)

/** Removes those of the `ids` that nothing uses even now, and gives them. */
export const removeUnused = Effect.fnUntraced(function* ({ ids, ...request }: RemoveUnused) {
  const gone = (yield* findUnused(request)).filter(({ id }) => ids.includes(id))
  const without = (contents: Contents, { id, kind, name, project }: (typeof gone)[number]): Contents =>
    kind === "login"
      ? { ...contents, logins: Record.remove(contents.logins, id) }
      : withSecrets(contents, project, Record.remove(secretsOf(contents, project), name))
  yield* (yield* Vault).update((contents) => Effect.succeed(gone.reduce(without, contents)))
  return gone
})
