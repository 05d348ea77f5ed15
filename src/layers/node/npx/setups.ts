import path from "node:path"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { isCredentialName } from "../../../domain/secrets.ts"
import { cacheFolder } from "../../../services/cache/cache-folder.ts"
import { digest } from "../../../services/digest.ts"
import { type Place, readByNpm } from "../../../services/packages/variables.ts"
import { Redactor } from "../../../services/secrets/redactor.ts"
import { statOf } from "./disk.ts"
import { type Npm, Setup, stampOf, survey } from "./survey.ts"

const FORGET_AFTER_MS = 90 * 24 * 3_600_000

/** What has been learnt of npm's settings, kept apart by all that they can depend on. */
export const makeSetups = Effect.gen(function* () {
  const stored = yield* cacheFolder("npm", Setup)
  const { redact } = yield* Redactor
  const known = new Map<string, Setup>()
  const surveys = new Map<string, Semaphore.Semaphore>()

  const holdsSecret = ({ added, registries }: Setup): boolean =>
    Object.entries({ ...added, ...registries }).some(
      ([name, value]) => value !== "" && (isCredentialName(name) || redact(value) !== value),
    )

  return Effect.fnUntraced(function* (npm: Npm, node: string, { localPrefix }: Place) {
    const npmrc = path.join(localPrefix, ".npmrc")
    const programs = [npm.program, node].map((file) => [file, statOf(file)?.size, statOf(file)?.mtimeMs])
    const key = digest([programs, npm.flags, readByNpm(npm.variables), statOf(npmrc) && npmrc])

    const recall = Effect.gen(function* () {
      const setup = known.get(key) ?? (yield* stored.get(key))
      return setup && stampOf(setup.files, npm.variables) === setup.stamp ? setup : undefined
    })
    const learn = Effect.gen(function* () {
      const setup = yield* Effect.tryPromise(() => survey(npm, npmrc))
      known.set(key, setup)
      if (!holdsSecret(setup)) yield* stored.set(key, setup)
      yield* stored.prune((yield* Clock.currentTimeMillis) - FORGET_AFTER_MS)
      return setup
    })

    const oneAtATime = surveys.get(key) ?? Semaphore.makeUnsafe(1)
    surveys.set(key, oneAtATime)
    const recallOrLearn = Effect.flatMap(recall, (setup) => (setup ? Effect.succeed(setup) : learn))
    return {
      setup: yield* oneAtATime.withPermit(recallOrLearn),
      forget: Effect.andThen(
        Effect.sync(() => known.delete(key)),
        stored.remove(key),
      ),
    }
  })
})
