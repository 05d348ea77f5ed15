import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import { findEndpoint } from "../../../domain/connection.ts"
import { type ActionError, type ConfirmationNeeded, NotFound } from "../../../domain/errors.ts"
import { describeReason, explain } from "../../../domain/explain.ts"
import type { Change, ConnectionView } from "../../../domain/overview.ts"
import type { Management } from "../../../services/management/management.ts"
import type { NotConfirmed } from "../../failure.ts"
import { operand } from "../../parameters.ts"
import { done, vaultedLines } from "../../present.ts"
import { confirm } from "../../terminal/input.ts"
import { locale, t } from "../../terminal/locale.ts"
import type { Report } from "../../terminal/output.ts"
import { indented } from "../../terminal/text.ts"

export const name = operand("name", t("The connection, which is its server's name", "连接名称，也是它的服务名称"))
export const label = operand("label", t("The endpoint's label", "端点的标签"))

export const findConnection = Effect.fnUntraced(function* (management: Management["Service"], wanted: string) {
  const { connections } = yield* management.inspection.overview({})
  const found = connections.find((connection) => connection.name === wanted)
  const suggestions = connections.map((connection) => connection.name)
  return found ?? (yield* new NotFound({ kind: "connection", wanted, suggestions }))
})

/** Shows where calls would go, and asks. */
export const askOnto = (needed: ConfirmationNeeded, yes: boolean): Effect.Effect<void, NotConfirmed> =>
  yes
    ? Effect.void
    : confirm([explain(needed).cause[locale]], t(`Go on to ${needed.label}?`, `确定使用“${needed.label}”？`), false)

/** Makes a change, and asks first if it turns out to send calls to a `confirm` endpoint. */
export const asking = (
  yes: boolean,
  change: (confirmed: string | undefined) => Effect.Effect<void, ActionError>,
): Effect.Effect<void, ActionError | NotConfirmed> =>
  Effect.catchTag(change(undefined), "ConfirmationNeeded", (needed) =>
    Effect.andThen(askOnto(needed, yes), change(needed.label)),
  )

export const resultsJson = (results: ConnectionView["results"]): object =>
  Record.map(results, (result) => ({ ...result, error: result.error?.[locale] }))

export const connectionJson = ({
  switchId: _switchId,
  endpoints,
  results,
  missingHalf,
  ...rest
}: ConnectionView): object => ({
  ...rest,
  endpoints: endpoints.map(({ headers, ...endpoint }) => ({ ...endpoint, headerKeys: Object.keys(headers) })),
  results: resultsJson(results),
  missingHalf: missingHalf && describeReason(missingHalf, locale),
})

/** Every change ends by saying where calls go now, since that may be a live account. */
export const changed = Effect.fnUntraced(function* (
  management: Management["Service"],
  connectionName: string,
  message: string,
  change: Pick<Change, "vaulted" | "kept"> = { vaulted: [] },
): Effect.fn.Return<Report> {
  const { connections } = yield* management.inspection.overview({})
  const connection = connections.find((each) => each.name === connectionName)
  const active = connection && findEndpoint(connection, connection.active)
  const target = active && `${active.label} (${active.baseUrl})`
  return {
    json: connection ? connectionJson(connection) : { name: connectionName, endpoints: [] },
    text: [
      done(message),
      ...indented([
        ...vaultedLines(change),
        ...(target ? [t(`Calls go to ${target}.`, `调用将发往 ${target}。`)] : []),
      ]),
    ],
  }
})
