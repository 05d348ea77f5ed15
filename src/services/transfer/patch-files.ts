import path from "node:path"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import { LIMITS } from "../../domain/limits.ts"
import type { HostRows } from "./host-rows.ts"
import { mayHaveServers } from "./patch-text.ts"
import { Incidents } from "../background/incidents.ts"
import { listProfiles, profileOf } from "../desired/layers.ts"
import { problemOf } from "../desired/sources.ts"
import { Environment } from "../ports/environment.ts"
import { type FileText, tracked } from "../storage/tracked.ts"

export interface PatchFile extends HostRows {
  readonly file: string
  readonly profile: string | undefined
}

export const PATCH_FILE = "cordis.patch.yml"

const interpret = (file: string) =>
  Effect.fnUntraced(function* (read: FileText): Effect.fn.Return<HostRows> {
    if (Result.isFailure(read)) return { rows: [], problems: [problemOf(read.failure)] }
    const text = read.success
    if (!text || !mayHaveServers(text)) return { rows: [], problems: [] }
    const { readHostRows } = yield* Effect.promise(() => import("./host-rows.ts"))
    return yield* readHostRows(file, text)
  })

const make = Effect.gen(function* () {
  const environment = yield* Environment
  const sources = new Map<string, Effect.Effect<HostRows>>()

  const read = Effect.fnUntraced(function* (profile: string | undefined) {
    const file = path.join(environment.home, ...(profile ? ["profiles", profile] : []), PATCH_FILE)
    const source = sources.get(file) ?? (yield* tracked(file, interpret(file), LIMITS.configBytes))
    sources.set(file, source)
    return { file, profile, ...(yield* source) } satisfies PatchFile
  })

  const incidents = yield* Incidents
  const everyProfile = Effect.catch(listProfiles, ({ file, reason }) => Effect.as(incidents.report(file, reason), []))
  const own = profileOf(environment)
  return {
    /** Of the home and of this process's profile; of every profile if it has none. */
    current: Effect.flatMap(own ? Effect.succeed([own]) : everyProfile, (profiles) =>
      Effect.forEach([undefined, ...profiles], read),
    ),
  }
})

/** The servers that the host runs itself, through `dsh-mcp-client` or `dsh-mcp-manager`, as its patch files say. */
export class PatchFiles extends Context.Service<PatchFiles, Effect.Success<typeof make>>()("switchboard/PatchFiles") {
  static readonly layer = Layer.effect(PatchFiles, make)
}
