import type { EntryConfig } from "../../domain/entry.ts"
import { normalName } from "../../domain/names.ts"
import { digest } from "../digest.ts"
import { memoize } from "../memoize.ts"
import type { Declared } from "./server.ts"

function targetOf(config: EntryConfig): unknown {
  if ("url" in config) return [config.url, config.headers ?? {}, config.oauth ?? {}]
  if (!("command" in config)) return undefined
  const { command, args = [], env = {}, envFile, cwd } = config
  return [command, args, env, envFile, cwd || "."]
}

/** Equal for entries that run or reach the same thing, as typed. */
export function targetKeyOf(config: EntryConfig): string | undefined {
  const target = targetOf(config)
  return target ? `target ${digest(target)}` : undefined
}

const keysOf = memoize(({ name, declaredName, config }: Declared): ReadonlyArray<string> => {
  const normal = normalName(declaredName)
  const target = targetKeyOf(config)
  return [`name ${name}`, ...(normal ? [`normal ${normal}`] : []), ...(target ? [target] : [])]
})

/** For each entry that loses, the entry of a higher layer that it loses to. Within one layer nothing shadows. */
export function findShadows(
  entries: ReadonlyArray<Declared>,
  mayShadow: (entry: Declared) => boolean,
): ReadonlyMap<Declared, Declared> {
  const holders = new Map<string, Declared>()
  const shadows = new Map<Declared, Declared>()
  for (const entry of entries) {
    const keys = keysOf(entry)
    const winner = keys
      .map((key) => holders.get(key))
      .find((holder) => holder && holder.layer.file !== entry.layer.file)
    if (winner) shadows.set(entry, winner)
    // One that loses by its target keeps its name, or a lower entry with another target would answer to it.
    const held = !mayShadow(entry) ? [] : winner ? keys.filter((key) => !key.startsWith("target ")) : keys
    for (const key of held) holders.set(key, holders.get(key) ?? entry)
  }
  return shadows
}
