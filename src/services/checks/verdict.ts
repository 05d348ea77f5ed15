import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { Reason } from "../../domain/reason.ts"
import { connectionReason } from "../../domain/reasons/connection.ts"
import type { CheckResult } from "../../domain/status.ts"
import { REST_BYTES, type RestAnswer } from "../ports/rest.ts"

const parseJson = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Unknown))

const isNo = (value: unknown): boolean => value === false || value === 0 || value === "false"

const isFilled = (value: unknown): boolean =>
  Predicate.isObjectOrArray(value) ? Object.keys(value).length > 0 : Boolean(value)

const isFailureWord = (value: unknown): boolean =>
  Predicate.isString(value) && /^(?:error|fail(?:ed|ure)?|down|offline|disconnected|unhealthy|失败|错误)$/i.test(value)

/** Success is 0, 1 or an HTTP status of 2xx. A stock's code, such as "000001", is none of these. */
const isFailureCode = (value: unknown): boolean =>
  Predicate.isNumber(value)
    ? value !== 0 && value !== 1 && (value < 200 || value > 299)
    : Predicate.isString(value) && /^(?:-\d+|[45]\d\d)$/.test(value)

/** The fields in which APIs report a failure while they answer 200. */
const SIGNS: ReadonlyArray<readonly [field: RegExp, isFailure: (value: unknown) => boolean]> = [
  [/^(?:is_?)?(?:success|ok|connected|healthy)$/i, isNo],
  [/^err(?:ors?)?$/i, isFilled],
  [/^(?:status|state|result)$/i, (value) => value === false || isFailureWord(value) || isFailureCode(value)],
  [/^(?:status_?)?code$/i, isFailureCode],
  [/^err(?:or)?_?(?:code|no)$/i, (value) => isFilled(value) && value !== "0"],
]

function failureIn(answer: unknown): Reason | undefined {
  if (answer === false || answer === null) return connectionReason("checkFailed", String(answer))
  if (!Predicate.isObject(answer)) return undefined
  const { data } = answer
  // Inside `data`, a code or a status is that of a stock or an order.
  const fields = [
    ...Object.entries(answer),
    ...Object.entries(Predicate.isObject(data) ? data : {}).filter(
      ([field]) => !/^(?:code|status|state)$/i.test(field),
    ),
  ]
  const failed = fields.filter(([field, value]) =>
    SIGNS.some(([name, isFailure]) => name.test(field) && isFailure(value)),
  )
  if (failed.some(([field]) => field === "connected")) return connectionReason("checkOffline")
  return failed[0] && connectionReason("checkFailed", failed[0][0])
}

function faultOf({ status, body }: RestAnswer, needsJson: boolean): Reason | undefined {
  if (status === 401 || status === 403) return connectionReason("checkUnauthorized", status)
  if (status < 200 || status > 299) return connectionReason("checkStatus", status)
  if (body === undefined) return connectionReason("checkTooLarge", `${REST_BYTES / 2 ** 20} MiB`)
  const json = parseJson(body)
  if (Option.isSome(json)) return failureIn(json.value)
  if (/^\s*<(?:!doctype html|!--|html|head|body|script|meta|form)/i.test(body)) return connectionReason("checkWebPage")
  return needsJson ? connectionReason("checkNotJson") : undefined
}

/** Nothing of the body is kept: it may hold positions. Without `needsJson`, a plain "OK" will do. */
export function verdictOf(answer: RestAnswer, needsJson: boolean): CheckResult {
  if (answer.status === 404) return { state: "unconfigured", error: connectionReason("checkNotThere") }
  const error = faultOf(answer, needsJson)
  return error ? { state: "disconnected", error } : { state: "connected" }
}
