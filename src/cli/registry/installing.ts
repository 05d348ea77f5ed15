import * as Effect from "effect/Effect"
import { invalid } from "../../domain/errors.ts"
import { describeReason } from "../../domain/explain.ts"
import type { InstallPlan, PlanInstall } from "../../domain/install.ts"
import type { Change, TestResult } from "../../domain/overview.ts"
import { preview } from "../../domain/fill-recipe.ts"
import type { EntryConfig } from "../../domain/entry.ts"
import { targetOf } from "../../domain/summary.ts"
import { installReason } from "../../domain/reasons/install.ts"
import type { Management } from "../../services/management/management.ts"
import type { InstallInput } from "../commands/install.ts"
import { logIn } from "../commands/login.ts"
import { usageError } from "../failure.ts"
import { withInstalls } from "../installs.ts"
import { testJson } from "../json.ts"
import { changeNotes, done, entryFields, shortPath, testLines } from "../present.ts"
import { agrees, confirm } from "../terminal/input.ts"
import { locale, t } from "../terminal/locale.ts"
import { printTo, type Report, withProgress } from "../terminal/output.ts"
import { fields, indented, type Lines, sections } from "../terminal/text.ts"
import { gather, requireAll, settingsOf } from "./inputs.ts"
import { canAsk, listingJson, listingLines, NO_ENDORSEMENT, screen, warningLines, wayText } from "./listings.ts"

const BUNDLE_FILE = /\.(?:mcpb|dxt)$|^(?:\.{1,2}|~)?[\\/]|^[a-z]:[\\/]/i

function previewLines({ listing, via, name, file, sha256, warnings }: InstallPlan, entry: EntryConfig): Lines {
  const others = listing.ways.filter(({ id }) => id !== via).map((way) => `--via ${way.id}: ${wayText(way)}`)
  return sections(
    fields([
      [t("Name", "名称"), name],
      ...entryFields(targetOf(entry), entry),
      ["SHA-256", sha256],
      [t("Saved in", "保存到"), shortPath(file)],
      [t("Other ways", "其他方式"), others],
    ]),
    [...warningLines(warnings), NO_ENDORSEMENT],
  )
}

const needsLogin = ({ error }: TestResult): boolean => error?._tag === "Unauthorized" && error.canLogIn

/** Undefined if another entry answers to the name here. */
const testAndLogIn = Effect.fnUntraced(function* (
  { name, shadowedBy }: Change,
  isAsking: boolean,
  management: Management["Service"],
) {
  if (shadowedBy) return undefined
  const [test] = yield* management.running
    .test({ names: [name] })
    .pipe(withInstalls(t(`Testing ${name}`, `正在测试 ${name}`), management, [name]))
  const offer = t(`${name} needs a login. Log in now?`, `${name} 需要登录。现在登录吗？`)
  return test && needsLogin(test) && isAsking && (yield* agrees(offer)) ? yield* logIn(name, false, management) : test
})

export const installServer = Effect.fnUntraced(function* (given: InstallInput, management: Management["Service"]) {
  const { source, sha256, via, name, scope, dryRun, yes } = given
  const isFile = BUNDLE_FILE.test(source)
  if (sha256 && !isFile)
    return yield* usageError(
      "--sha256 is for a file. A listing has its own hash.",
      "--sha256 只适用于文件，目录条目自带哈希值。",
    )
  const settings = yield* settingsOf(given.set)
  const request: PlanInstall = {
    from: isFile ? { file: source, sha256 } : { listing: source },
    via,
    name,
    scope,
    download: true,
  }
  const plan = yield* management.install.plan(request).pipe(withProgress(t(`Reading ${source}`, `正在读取 ${source}`)))
  const { listing, recipe, revision } = plan
  if (!recipe) return yield* invalid(installReason("changed", listing.name))
  if (plan.taken) return yield* invalid(installReason("taken", plan.name))

  const isAsking = !yes && !dryRun && canAsk
  yield* printTo(screen, [...listingLines(listing, false), ""])
  const values = yield* gather(recipe.inputs, settings, isAsking ? recipe.inputs : [])
  const entry = preview(recipe, values)
  const json = {
    listing: listingJson(listing),
    via: plan.via,
    entry,
    warnings: plan.warnings.map((each) => describeReason(each, locale)),
  }
  if (dryRun) {
    const inputs = recipe.inputs.map((input) => `${input.name}  ${input.description ?? ""}`.trim())
    const text = sections(previewLines(plan, entry), fields([[t("Inputs", "设置项"), inputs]]))
    return { json: { ...json, name: plan.name, file: plan.file, inputs: recipe.inputs }, text } satisfies Report
  }
  yield* requireAll(recipe, values)
  yield* confirm(
    [...(isAsking && recipe.inputs.length > 0 ? [""] : []), ...previewLines(plan, entry)],
    t("Install it?", "确认安装？"),
    yes,
  )

  const installed = yield* management.install.install(
    { ...request, via: plan.via, values: Object.fromEntries(values), revision },
    "user",
  )
  const what = `${installed.name} ${installed.version}`
  yield* printTo(screen, [done(t(`Installed ${what}.`, `已安装 ${what}。`)), ...indented(changeNotes(installed))])
  const test = yield* testAndLogIn(installed, isAsking, management)
  return {
    json: { ...json, ...installed, test: test && testJson(test) },
    text: test ? testLines(test) : [],
    failed: test && !test.ok && !needsLogin(test),
  } satisfies Report
})
