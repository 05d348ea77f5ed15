import * as Equal from "effect/Equal"
import * as Record from "effect/Record"
import * as Result from "effect/Result"
import type { Options, ToolRules } from "./entry.ts"

// An entry with no target in the local scope adjusts the options of the entry that has its name.

/** These lists are added to the entry's own, so that its later changes still arrive. `allow` replaces the entry's. */
const ADDED_UP = ["deny", "ask", "approve", "pin"] as const

const without = (list: ReadonlyArray<string> = [], others: ReadonlyArray<string> = []): ReadonlyArray<string> =>
  list.filter((item) => !others.includes(item))

export function adjusted<C extends Options>(config: C, adjustment: Options): C {
  const { tools, reconnect } = adjustment
  const lists = ADDED_UP.flatMap((list) => {
    const own = config.tools?.[list] ?? []
    return tools?.[list] ? [[list, [...own, ...without(tools[list], own)]] as const] : []
  })
  return {
    ...config,
    ...adjustment,
    ...(tools && { tools: { ...config.tools, ...tools, ...Object.fromEntries(lists) } }),
    ...(reconnect && { reconnect: { ...config.reconnect, ...reconnect } }),
  }
}

/** Changes options as they are when it is applied, so that what another writer changed meanwhile stays. */
export type Patch = <C extends Options>(options: C) => C

type Values = Readonly<Record<string, unknown>>
type Lists = Pick<ToolRules, (typeof ADDED_UP)[number]>

/** The options that are set as a whole. */
const valuesOf = ({ tools, ...options }: Options): Values => ({ ...options, allow: tools?.allow })

/** An undefined value removes its option. */
const patchOf =
  (values: Values, added: Lists, removed: Lists): Patch =>
  (options) => {
    const lists = ADDED_UP.map((list) => {
      const kept = without(options.tools?.[list], removed[list])
      const items = [...kept, ...without(added[list], kept)]
      return [list, items.length > 0 ? items : undefined] as const
    })
    const { allow, ...others } = { allow: options.tools?.allow, ...values }
    const all: Values = { ...options.tools, allow, ...Object.fromEntries(lists) }
    const rules = Record.filter(all, (list) => list !== undefined)
    const changed = { ...options, ...others, tools: Record.isEmptyRecord(rules) ? undefined : rules }
    for (const [key, value] of Object.entries(changed)) if (value === undefined) Reflect.deleteProperty(changed, key)
    return changed
  }

/** What an adjustment says to take back a switch of the entry's. */
const NEUTRAL: Values = { disabled: false, enabled: true }

export interface Patches {
  readonly entry: Patch
  readonly adjustment: Patch
}

/**
 * Divides a change of options between an entry and its adjustment. What is adjusted already is changed there, and
 * the rest in the entry if `mayWrite`. Fails with the option that only the entry itself could give up.
 */
export function divide(
  written: Options,
  adjustment: Options,
  after: Options,
  mayWrite: boolean,
): Result.Result<Patches, string> {
  const before = adjusted(written, adjustment)
  const [own, local, was, now] = [valuesOf(written), valuesOf(adjustment), valuesOf(before), valuesOf(after)]
  const inEntry: Record<string, unknown> = {}
  const inAdjustment: Record<string, unknown> = {}
  for (const key of Object.keys({ ...was, ...now }).filter((each) => !Equal.equals(was[each], now[each]))) {
    const wanted = now[key] ?? NEUTRAL[key]
    if (mayWrite && local[key] === undefined) inEntry[key] = now[key]
    else if (Equal.equals(wanted, own[key] ?? NEUTRAL[key])) inAdjustment[key] = undefined
    else if (wanted === undefined) return Result.fail(key === "allow" ? "tools.allow" : key)
    else inAdjustment[key] = wanted
  }

  const difference = (a: Options, b: Options): Lists =>
    Object.fromEntries(ADDED_UP.map((list) => [list, without(a.tools?.[list], b.tools?.[list])]))
  const [added, removed] = [difference(after, before), difference(before, after)]
  // `ask` wins over `approve`, so an approval that stays in the entry does no harm.
  const stuck = ADDED_UP.find((list) =>
    removed[list]?.some((item) => written.tools?.[list]?.includes(item) && !(list === "approve" && added.ask?.length)),
  )
  if (stuck && !mayWrite) return Result.fail(`tools.${stuck}`)
  return Result.succeed({
    entry: mayWrite ? patchOf(inEntry, added, removed) : (options) => options,
    adjustment: patchOf(inAdjustment, mayWrite ? {} : added, removed),
  })
}
