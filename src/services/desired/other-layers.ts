import * as Effect from "effect/Effect"
import type { Declarations } from "../../domain/entry.ts"
import type { FileError } from "../../domain/errors.ts"
import { LIMITS } from "../../domain/limits.ts"
import { readConfig } from "../config/read.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { type ConfigLayer, listProfiles, localFolder, localLayer, profileLayers } from "./layers.ts"
import { problemOf } from "./sources.ts"

// The layers that the project at hand does not have, for a change that reaches beyond it.

export const everyProfilesLayers: Effect.Effect<
  ReadonlyArray<ConfigLayer>,
  FileError,
  Environment | Files
> = Effect.gen(function* () {
  const { home } = yield* Environment
  return (yield* listProfiles).flatMap((profile) => profileLayers(home, profile))
})

export const everyLocalLayer: Effect.Effect<ReadonlyArray<ConfigLayer>, FileError, Environment | Files> = Effect.gen(
  function* () {
    const { home } = yield* Environment
    return (yield* (yield* Files).list(localFolder(home))).map((folder) => localLayer(home, folder))
  },
)

/** Reads a config file once. One that cannot be used gives its problem. */
export const readLayer = (
  layer: ConfigLayer,
): Effect.Effect<Declarations & { readonly layer: ConfigLayer }, never, Files> =>
  Effect.mapError(
    Files.use((files) => files.read(layer.file, LIMITS.configBytes)),
    problemOf,
  ).pipe(
    Effect.flatMap((text = "") => readConfig({ file: layer.file, text, adjusts: layer.scope === "local" })),
    Effect.catch((problem) => Effect.succeed({ entries: [], problems: [problem] })),
    Effect.map((declared) => ({ ...declared, layer })),
  )
