import * as Effect from "effect/Effect"
import { invalid, type InvalidInput } from "../../domain/errors.ts"
import { historyReason } from "../../domain/reasons/history.ts"

const UNIT_MS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 }

const AGE = /^(\d+(?:\.\d+)?) ?([smhdw])$/i
const DATE = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[T ](\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i

const twoDigits = (value: number | string): string => String(value).padStart(2, "0")

/** As `2026-01-31`, in local time. */
export const dayOf = (date: Date): string =>
  `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`

/** As `2026-01-31 09:05:00`, in local time. */
export const localTimeOf = (date: Date): string =>
  `${dayOf(date)} ${[date.getHours(), date.getMinutes(), date.getSeconds()].map(twoDigits).join(":")}`

/** Reads an age or a date, which is local unless it has a zone. A day alone stands for its `edge`. */
export function timeOf(typed: string, now: number, edge: "start" | "end"): Effect.Effect<number, InvalidInput> {
  const text = typed.normalize("NFKC").trim()
  const [, amount, unit = ""] = AGE.exec(text) ?? []
  if (amount) return Effect.succeed(now - Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? 0))
  const [, year = "", month = "", day = "", hour, rest = "", zone = ""] = DATE.exec(text) ?? []
  const date = `${year}-${twoDigits(month)}-${twoDigits(day)}`
  const clock = hour ? twoDigits(hour) + rest + zone : edge === "start" ? "00:00" : "23:59:59.999"
  const time = Date.parse(`${date}T${clock}`)
  // The parser would take 30 February for a day in March.
  const isReal = !Number.isNaN(time) && dayOf(new Date(`${date}T12:00`)) === date
  return isReal ? Effect.succeed(time) : invalid(historyReason("badTime", typed))
}
