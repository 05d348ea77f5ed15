import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { describe, describeIncident, describeProblem, describeReason } from "../domain/explain.ts"
import { type Locale, say } from "../domain/localized.ts"
import type { ConnectionView, Overview, ServerView } from "../domain/overview.ts"
import { checkNameOf, QMT } from "../domain/qmt.ts"
import { reviewReason } from "../domain/reasons/review.ts"
import { revealed } from "../domain/revealed.ts"
import { BUSY, type CheckResult, STATE_NAMES } from "../domain/status.ts"
import type { Invocation, Outcome, Run } from "./verb.ts"

const PATIENCE_SECONDS = 5

const NO_SERVERS = say("No MCP servers yet. Add one in Settings.", "还没有 MCP 服务，可在设置中添加。")
const SILENT = say(`no answer within ${PATIENCE_SECONDS} s`, `${PATIENCE_SECONDS} 秒内没有响应`)

function checkLine(check: string, { state, busy, error }: CheckResult, locale: Locale): ReadonlyArray<string> {
  if (state === "unconfigured" || state === "disabled") return []
  const verdict = {
    connected: busy ? BUSY : say("OK", "正常"),
    connecting: busy ? BUSY : SILENT,
    disconnected: say(`failing${error ? ` · ${error.en}` : ""}`, `异常${error ? ` · ${error.zh}` : ""}`),
  }[state]
  return [
    `  ${state === "disconnected" ? "✗" : state === "connected" ? "✓" : "?"} ${checkNameOf(check)[locale]}: ${verdict[locale]}`,
  ]
}

function serverLines(
  server: ServerView,
  connection: ConnectionView | undefined,
  isSilent: boolean,
  locale: Locale,
): ReadonlyArray<string> {
  const { name, declaredName, state, toolCount, toolChanges, error } = server
  const { active, missingHalf, results = {} } = connection ?? {}
  const cause = error && (missingHalf ? describeReason(missingHalf, locale) : describe(error, locale))
  const detail = cause ?? say(`${toolCount} ${toolCount === 1 ? "tool" : "tools"}`, `${toolCount} 个工具`)[locale]
  const title = declaredName ? `${name} (${revealed(declaredName)})` : name
  const condition = isSilent && !error ? SILENT : STATE_NAMES[state]
  return [
    `${title}${active ? ` → ${active}` : ""}: ${condition[locale]} · ${detail}`,
    ...(toolChanges ? [`  ! ${describeReason(reviewReason("changed", name, toolChanges), locale)}`] : []),
    ...Object.entries(results).flatMap(([check, result]) => checkLine(check, result, locale)),
  ]
}

function statusText(
  { servers, connections, problems, incidents }: Overview,
  silent: ReadonlyArray<string>,
  locale: Locale,
): string {
  const connectionOf = (server: ServerView) => connections.find(({ name }) => name === server.name)
  const lines = [
    ...servers.flatMap((server) =>
      server.shadowedBy ? [] : serverLines(server, connectionOf(server), silent.includes(server.name), locale),
    ),
    ...problems.map((problem) => describeProblem(problem, locale)),
    ...incidents.map((incident) => describeIncident(incident, locale)),
  ]
  return lines.join("\n") || NO_SERVERS[locale]
}

/** Checks a bridge now. Gives whether one that was not connected has left that unanswered. */
function staysSilent({ management: { running }, cwd }: Invocation, { name, state }: ServerView) {
  const request = { cwd, names: [name] }
  const patiently = Effect.timeoutOption(`${PATIENCE_SECONDS} seconds`)
  const connect = state === "idle" || state === "untested" ? running.test(request) : Effect.succeed([])
  return Effect.zipWith(patiently(connect), patiently(running.refresh(request)), Option.isNone, { concurrent: true })
}

/** A bridge runs elsewhere, so being idle says nothing of it: each is asked first. Other servers are not started. */
export const status: Run = Effect.fnUntraced(function* (invocation) {
  const overview = invocation.management.inspection.overview({ cwd: invocation.cwd })
  const bridges = (yield* overview).servers.filter(
    ({ name, source, ownsName, enabled }) => ownsName && enabled && (source === "connection" || name === QMT),
  )
  const silent = yield* Effect.filter(bridges, (bridge) => staysSilent(invocation, bridge), {
    concurrency: "unbounded",
  })
  const [now, names] = [yield* overview, silent.map(({ name }) => name)]
  return { text: say(statusText(now, names, "en"), statusText(now, names, "zh")) } satisfies Outcome
})
