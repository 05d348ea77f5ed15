import { isDeepStrictEqual } from "node:util"
import * as Predicate from "effect/Predicate"
import type { JsonObject } from "../../domain/catalog.ts"
import type { EntryConfig } from "../../domain/entry.ts"
import { mapFields } from "../../domain/variables.ts"

/** An entry as one version of its listing made it. */
interface Version {
  readonly config: EntryConfig
  readonly pin?: string | undefined
}

export interface Merged {
  readonly config: JsonObject
  /** The fields that both the user and the new version changed. They stay as the user has them. */
  readonly conflicts: ReadonlyArray<string>
}

const isMap = (value: unknown): value is JsonObject | undefined => value === undefined || Predicate.isObject(value)
const fieldOf = (map: JsonObject | undefined, key: string): unknown =>
  map && Object.hasOwn(map, key) ? map[key] : undefined

/** Takes into the user's entry what has changed from the installed version to the next. */
export function mergeUpdate(installed: Version, own: EntryConfig, next: Version): Merged {
  const conflicts: Array<string> = []
  const { pin: from } = installed
  const { pin: to } = next
  const repinned = (config: EntryConfig): JsonObject =>
    from && to ? mapFields(config, (text) => text.replaceAll(from, () => to)) : config

  function mergeMaps(
    base: JsonObject | undefined,
    mine: JsonObject | undefined,
    theirs: JsonObject | undefined,
    prefix: string,
  ): JsonObject {
    const merged = Object.keys({ ...mine, ...theirs }).map(
      (key) => [key, mergeField(fieldOf(base, key), fieldOf(mine, key), fieldOf(theirs, key), prefix + key)] as const,
    )
    return Object.fromEntries(merged.filter(([, value]) => value !== undefined))
  }

  function mergeField(base: unknown, mine: unknown, theirs: unknown, path: string): unknown {
    if (isDeepStrictEqual(mine, base)) return theirs
    if (isDeepStrictEqual(theirs, base) || isDeepStrictEqual(theirs, mine)) return mine
    if (isMap(base) && isMap(mine) && isMap(theirs)) return mergeMaps(base, mine, theirs, `${path}.`)
    // Arguments that the user has only added at the end stay there.
    if (
      Array.isArray(base) &&
      Array.isArray(mine) &&
      Array.isArray(theirs) &&
      isDeepStrictEqual(mine.slice(0, base.length), base)
    )
      return [...theirs, ...mine.slice(base.length)]
    conflicts.push(path)
    return mine
  }

  const config = mergeMaps(repinned(installed.config), repinned(own), next.config, "")
  return { config, conflicts }
}
