import * as Effect from "effect/Effect"
import type { EntryConfig } from "../../domain/entry.ts"
import { describeReason } from "../../domain/explain.ts"
import { type Release, releaseSummary, type UpdatePlan } from "../../domain/install.ts"
import { targetOf } from "../../domain/summary.ts"
import type { Management } from "../../services/management/management.ts"
import { errorJson, errorLines, type Failure, usageError } from "../failure.ts"
import { withInstalls } from "../installs.ts"
import { testJson } from "../json.ts"
import { changeNotes, done, entryFields, FAILED, OK, testLines, WARNING } from "../present.ts"
import { agrees } from "../terminal/input.ts"
import { locale, t } from "../terminal/locale.ts"
import { printTo, withProgress } from "../terminal/output.ts"
import { bold, fields, indented, type Lines, styled } from "../terminal/text.ts"
import { gather, settingsOf } from "./inputs.ts"
import { canAsk, screen, warningLines } from "./listings.ts"

interface Updating {
  readonly names: ReadonlyArray<string> | undefined
  readonly set: ReadonlyArray<string>
  readonly yes: boolean
}

/** The entry as it would be, with what goes and what comes marked. */
function changeLines({ before, after }: UpdatePlan): Lines {
  const textsOf = (entry: EntryConfig) =>
    new Map(entryFields(targetOf(entry), entry).map(([label, texts]) => [label, [texts ?? []].flat()]))
  const [old, next] = [textsOf(before), textsOf(after)]
  return fields(
    Array.from(new Set([...next.keys(), ...old.keys()]), (label) => {
      const [was = [], will = []] = [old.get(label), next.get(label)]
      const going = was.filter((text) => !will.includes(text)).map((text) => styled("red", `- ${text}`))
      return [
        label,
        [...going, ...will.map((text) => (was.includes(text) ? `  ${text}` : styled("green", `+ ${text}`)))],
      ]
    }),
  )
}

function releaseLines(release: Release): Lines {
  const { name, newer, plan, warnings, error } = release
  const details = [...(plan ? changeLines(plan) : []), ...warningLines(warnings), ...(error ? errorLines(error) : [])]
  return [
    [error ? FAILED : newer ? WARNING : OK, " ", bold(name), "  ", releaseSummary(release)[locale]],
    ...indented(details),
  ]
}

/** Shows one server's release, and applies it if the user says so. */
const offer = Effect.fnUntraced(function* (
  release: Release,
  { set, yes }: Updating,
  management: Management["Service"],
) {
  const { name, newer, plan, error } = release
  yield* printTo(screen, releaseLines(release))
  if (!newer || error) return { outcome: error ? "failed" : "current", error }
  if (!plan || !(yes || (canAsk && (yield* agrees(t(`Update ${name}?`, `更新 ${name}？`)))))) {
    const command = `\`dsh-mcp update ${name} --yes\``
    yield* printTo(screen, indented([t(`Apply it with ${command}.`, `可用 ${command} 更新。`)]))
    return { outcome: "available" }
  }
  const values = yield* gather(plan.inputs, yield* settingsOf(set), yes ? [] : plan.inputs)
  const updated = yield* management.releases.applyRelease(
    { name, values: Object.fromEntries(values), revision: plan.revision },
    "user",
  )
  yield* printTo(screen, [
    done(t(`Updated ${name} to ${newer}.`, `已将 ${name} 更新到 ${newer}。`)),
    ...indented(changeNotes(updated)),
  ])
  const { state } = yield* management.inspection.get({ name })
  const [test] =
    state !== "disabled"
      ? yield* management.running
          .test({ names: [name] })
          .pipe(withInstalls(t("Testing", "正在测试"), management, [name]))
      : []
  if (test) yield* printTo(screen, testLines(test))
  return { outcome: "updated", error: test?.error, test: test && testJson(test) }
})

/** The part of `update` for servers that came from a registry. One failure costs only that server. */
export const updateInstalled = Effect.fnUntraced(function* (request: Updating, management: Management["Service"]) {
  const { names, set, yes } = request
  if (set.length > 0 && names?.length !== 1)
    return yield* usageError("--set needs the name of one server.", "使用 --set 时需要指定一个服务。")
  const all = yield* management.releases
    .releases({ names, download: yes || canAsk })
    .pipe(withProgress(t("Checking", "正在检查")))
  const failed = (error: Failure) =>
    Effect.as(printTo(screen, indented(errorLines(error))), { outcome: "failed", error })
  return yield* Effect.forEach(all, (release) =>
    Effect.map(Effect.catch(offer(release, request, management), failed), ({ error, ...outcome }) => ({
      ...release,
      ...outcome,
      warnings: release.warnings.map((warning) => describeReason(warning, locale)),
      error: error && errorJson(error),
    })),
  )
})
