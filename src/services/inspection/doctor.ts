import path from "node:path"
import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { StringMap } from "../../domain/entry.ts"
import type { SwitchboardError } from "../../domain/errors.ts"
import { explain, placeOf } from "../../domain/explain.ts"
import { say } from "../../domain/localized.ts"
import type { Finding, HostRow, TestResult } from "../../domain/overview.ts"
import type { InProject } from "../../domain/requests.ts"
import { maskSecrets } from "../../domain/secrets.ts"
import type { Server } from "../desired/server.ts"
import { Environment } from "../ports/environment.ts"
import { Files } from "../ports/files.ts"
import { snapshotOf } from "../projects/lookup.ts"
import { overviewOf } from "./overview.ts"
import { listProfiles } from "../transfer/patch-files.ts"
import { test } from "../running/actions.ts"

const OURS = "dsh-mcp-switchboard"
const OLDER = "dsh-project-mcp-manager"

const decodeManifest = Schema.decodeUnknownOption(Schema.fromJsonString(Schema.Struct({ dependencies: StringMap })))

const ok = (subject: string, en: string, zh: string): Finding => ({ level: "ok", subject, message: say(en, zh) })

const warning = (subject: string, en: [message: string, fix: string], zh: [message: string, fix: string]): Finding => ({
  level: "warning",
  subject,
  message: say(en[0], zh[0]),
  fix: say(en[1], zh[1]),
})

function failure(subject: string, error: SwitchboardError): Finding {
  const { cause, next } = explain(error)
  return { level: error._tag === "Untrusted" ? "warning" : "error", subject, message: cause, fix: next }
}

const stateFolder = Effect.gen(function* () {
  const files = yield* Files
  const { stateDir, pid } = yield* Environment
  const trial = path.join(stateDir, `doctor-${pid}`)
  return yield* files.write(trial, "").pipe(
    Effect.ensuring(files.remove(trial)),
    Effect.match({
      onSuccess: () => ok(stateDir, "It is writable.", "可以写入。"),
      onFailure: (error) => failure(stateDir, error),
    }),
  )
})

const installations = Effect.gen(function* () {
  const files = yield* Files
  const { home } = yield* Environment
  const findings: Array<Finding> = []
  for (const profile of yield* listProfiles) {
    const text = yield* Effect.orElseSucceed(
      files.read(path.join(home, "profiles", profile, "package.json")),
      () => undefined,
    )
    const installed = Option.getOrUndefined(decodeManifest(text))?.dependencies ?? {}
    if (!(OURS in installed)) continue
    const removal = `\`dsh plugin --profile ${profile} remove ${OLDER}\``
    findings.push(
      OLDER in installed
        ? warning(
            profile,
            [`${OLDER} is installed too, and runs the same files.`, `Run ${removal}.`],
            [`同时安装了 ${OLDER}，它会运行同一批配置。`, `请运行 ${removal}。`],
          )
        : ok(profile, "The plugin is installed in this profile.", "此 profile 已安装本插件。"),
    )
  }
  const command = "`dsh plugin --profile web add <package>`"
  return findings.length > 0
    ? findings
    : [
        warning(
          home,
          ["No profile has the plugin.", `Install it with ${command}.`],
          ["没有任何 profile 安装了本插件。", `请用 ${command} 安装。`],
        ),
      ]
})

function ofTest({ name, error, tools, withheld }: TestResult): ReadonlyArray<Finding> {
  if (error) return [failure(name, error)]
  return [
    ok(name, `It answers, with ${tools.length} tools.`, `可以连接，有 ${tools.length} 个工具。`),
    ...withheld.map(({ name: tool, reason }) =>
      warning(
        name,
        [`The tool ${tool} is withheld: ${reason.en}.`, "The server has to correct it."],
        [`工具 ${tool} 未被采用：${reason.zh}。`, "需要由该服务修正。"],
      ),
    ),
  ]
}

function ofEntry({ name, config, layer }: Server): ReadonlyArray<Finding> {
  if (layer.scope !== "project" || isDeepStrictEqual(maskSecrets(config), config)) return []
  const fix = "`dsh-mcp secret set NAME`"
  return [
    warning(
      name,
      [
        `${layer.file} seems to hold a credential, which may get committed.`,
        `Store it with ${fix}, and write \${NAME} there.`,
      ],
      [`${layer.file} 中似乎含有凭据，可能会被提交。`, `请用 ${fix} 保存，并在文件中写 \${NAME}。`],
    ),
  ]
}

function ofHostRow({ name, file, hidden, migratable }: HostRow): ReadonlyArray<Finding> {
  if (migratable)
    return [
      warning(
        name,
        [`dsh-skill-mcp-panel still declares it in ${file}.`, "Run `dsh-mcp migrate`."],
        [`dsh-skill-mcp-panel 仍在 ${file} 中声明它。`, "请运行 `dsh-mcp migrate`。"],
      ),
    ]
  return hidden
    ? [
        warning(
          name,
          [`A row in ${file} has the same name, so its tools are hidden.`, "Remove that row."],
          [`${file} 中有同名的行，其工具已被隐藏。`, "请删除那一行。"],
        ),
      ]
    : []
}

export const doctor = Effect.fnUntraced(function* (request: InProject) {
  const snapshot = yield* snapshotOf(request)
  const { problems, incidents, hostRows } = yield* overviewOf(snapshot)
  const fix = say("Correct the file. A running host picks that up by itself.", "请修正该文件，运行中的宿主会自动加载。")
  return [
    yield* stateFolder,
    ...(yield* installations),
    ...incidents.map(({ subject, reason }): Finding => ({
      level: "error",
      subject,
      message: reason,
      fix: reason.next,
    })),
    ...problems.map((problem): Finding => ({
      level: "error",
      subject: placeOf(problem),
      message: problem.message,
      fix: problem.message.next ?? fix,
    })),
    ...hostRows.flatMap(ofHostRow),
    ...snapshot.servers.flatMap(({ server }) => ofEntry(server)),
    ...(yield* test(request)).flatMap(ofTest),
  ]
})
